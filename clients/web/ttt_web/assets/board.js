// The squares, and the keyboard's cursor among them.

import { codeOf, EMPTY, isClassic, nameOf, OTHER } from "./squares.js";
import { squareLabel } from "./words.js";

const FINGERTIP = 40; // pixels
const LEAST_SIDE_FOR_STONES = 8;

const [frame, board, letters, numbers] = ["frame", "board", "letters", "numbers"].map((id) =>
  document.getElementById(id),
);
const template = document.getElementById("square").content.firstElementChild;
let shape = null;
let squares = [];
let cursor = 0;

/** `onChoose` is told the square, and whether it was too small for the finger that chose it. */
export function setUpBoard(onChoose) {
  let isFinger = false;
  board.addEventListener("pointerdown", (event) => {
    isFinger = event.pointerType === "touch";
  });
  board.addEventListener("click", (event) => {
    const square = event.target.closest(".square");
    const isRough = isFinger && event.detail > 0 && square?.offsetWidth < FINGERTIP;
    if (square) onChoose(squares.indexOf(square), isRough);
  });
  board.addEventListener("focusin", (event) => setCursor(squares.indexOf(event.target)));
}

export function drawBoard(scene, aim, waiting) {
  const { position } = scene;
  if (!shape || codeOf(shape) !== codeOf(position)) build(position);
  board.dataset.toMove = position.to_move ?? "";
  board.dataset.status = position.status;
  board.setAttribute("aria-busy", waiting);
  for (const index of squares.keys()) drawSquare(index, scene, index === aim);
}

function drawSquare(index, { position, last, stars = [], line, locked }, aimed) {
  const square = squares[index];
  const face = square.firstElementChild;
  const mark = position.board[index];
  const [winning, starred] = [position.winning_cells.includes(index), stars.includes(index)];
  const number = line ? line.squares.indexOf(index) + 1 : 0;
  const next = number > 0 && (number % 2 ? line.first : OTHER[line.first]);
  square.dataset.mark = mark;
  face.dataset.ghost = next || (aimed ? position.to_move : "");
  face.dataset.number = number || "";
  for (const [name, isOn] of Object.entries({ winning, starred, aimed, last: index === last }))
    face.classList.toggle(name, isOn);
  const remarks = [
    winning && "winning line",
    starred && "starred",
    next && `${next} follows as ${number}`,
  ];
  square.setAttribute("aria-label", squareLabel(shape, index, mark, remarks));
  // Not `disabled`, which would drop the keyboard's focus.
  square.setAttribute("aria-disabled", locked || mark !== EMPTY);
}

/** The first press only brings the cursor into view. */
export function moveCursor(down, right) {
  if (board.contains(document.activeElement)) {
    const within = (value, size) => Math.min(Math.max(value, 0), size - 1);
    const row = within(Math.floor(cursor / shape.width) + down, shape.height);
    setCursor(row * shape.width + within((cursor % shape.width) + right, shape.width));
  }
  focusBoard();
}

export function focusBoard(index = cursor) {
  squares[index].focus({ preventScroll: true });
}

// The board is one stop for the Tab key.
function setCursor(index) {
  if (squares[cursor]) squares[cursor].tabIndex = -1;
  cursor = index;
  squares[cursor].tabIndex = 0;
}

function build(position) {
  const { width, height } = position;
  const hadFocus = board.contains(document.activeElement);
  const spans = (count, textOf) =>
    Array.from({ length: count }, (_, at) =>
      Object.assign(document.createElement("span"), { textContent: textOf(at) }),
    );
  shape = position;
  squares = Array.from({ length: width * height }, (_, index) => {
    const square = template.cloneNode(true);
    square.querySelector(".number").textContent = index + 1;
    return square;
  });
  board.replaceChildren(...squares);
  letters.replaceChildren(...spans(width, (column) => nameOf(shape, column)[0]));
  numbers.replaceChildren(...spans(height, (row) => row + 1));
  const hasStones = Math.max(width, height) >= LEAST_SIDE_FOR_STONES;
  frame.className = isClassic(shape) ? "classic" : hasStones ? "stones" : "tiles";
  frame.classList.toggle("wide", width > height);
  frame.style.setProperty("--columns", width);
  frame.style.setProperty("--rows", height);
  setCursor(Math.floor(height / 2) * width + Math.floor(width / 2));
  if (hadFocus) focusBoard();
}
