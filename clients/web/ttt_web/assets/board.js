// The squares, and the keyboard's cursor among them.

import { element, make } from "./dom.js";
import { drawFace, newSquare, STYLES, styleOf } from "./faces.js";
import { EMPTY, nameOf, sizeOf } from "./squares.js";
import { squareLabel } from "./words.js";

const FINGERTIP = 40; // pixels

const [frame, board, letters, numbers] = ["frame", "board", "letters", "numbers"].map(element);
let shape = null;
let isTurned = false; // row 1 is at the bottom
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

export function drawBoard(scene, signs, { aim, waiting, turned }) {
  const { position } = scene;
  if (!shape || sizeOf(shape) !== sizeOf(position) || turned !== isTurned) build(position, turned);
  board.dataset.toMove = scene.nextTryBy ?? position.to_move ?? "";
  board.dataset.status = position.status;
  board.setAttribute("aria-busy", waiting);
  for (const index of squares.keys()) drawSquare(index, scene, signs, index === aim);
}

function drawSquare(index, { position, picture, last, pending, locked }, signs, isAimed) {
  const square = squares[index];
  const mark = position.board[index];
  const own = signs.filter((sign) => sign.squares.includes(index));
  const winning = position.winning_cells.includes(index);
  const line = picture?.imagined ?? [];
  const step = line.findIndex((move) => move.index === index) + 1;
  const imagined = line[step - 1]?.player;
  drawFace(square, {
    winning,
    last: index === last,
    aimed: isAimed && (position.forbidden?.includes(index) ? "forbidden" : position.to_move),
    pending: index === pending && position.to_move,
    badge: step === line.length && step,
    ...Object.assign({}, ...own.map((sign) => sign.look)),
    mark,
    imagined,
  });
  const remarks = [
    winning && "winning line",
    index === pending && "being sent",
    ...own.map((sign) => sign.name.toLowerCase()),
    imagined && `${imagined} at step ${step}`,
  ];
  square.setAttribute("aria-label", squareLabel(shape, index, mark, remarks));
  // Not `disabled`, which would drop the keyboard's focus.
  square.setAttribute("aria-disabled", locked || mark !== EMPTY);
}

export const isBoardShown = () => board.getClientRects().length > 0;

/** The first press only brings the cursor into view. */
export function moveCursor(down, right) {
  if (board.contains(document.activeElement)) {
    const within = (value, size) => Math.min(Math.max(value, 0), size - 1);
    const row = within(Math.floor(cursor / shape.width) + (isTurned ? -down : down), shape.height);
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

function build(position, turned) {
  const { width, height } = position;
  const hadFocus = board.contains(document.activeElement);
  const rows = [...Array(height).keys()];
  if (turned) rows.reverse();
  [shape, isTurned] = [position, turned];
  squares = Array.from({ length: width * height }, (_, index) => {
    const square = newSquare();
    square.querySelector(".number").textContent = index + 1;
    return square;
  });
  board.replaceChildren(...rows.flatMap((row) => squares.slice(row * width, (row + 1) * width)));
  letters.replaceChildren(
    ...[...Array(width).keys()].map((column) => make("span", {}, nameOf(shape, column)[0])),
  );
  numbers.replaceChildren(...rows.map((row) => make("span", {}, row + 1)));
  frame.classList.remove(...STYLES);
  frame.classList.add(styleOf(shape));
  frame.classList.toggle("wide", width > height);
  frame.style.setProperty("--columns", width);
  frame.style.setProperty("--rows", height);
  setCursor(Math.floor(height / 2) * width + Math.floor(width / 2));
  if (hadFocus) focusBoard();
}
