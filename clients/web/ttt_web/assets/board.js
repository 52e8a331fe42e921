// The nine squares, and the keyboard's cursor among them.

import { EMPTY } from "./api.js";
import { columnOf, rowOf, squareLabel } from "./words.js";

const CENTRE = 4;

const board = document.getElementById("board");
const template = document.getElementById("square").content.firstElementChild;
const squares = Array.from({ length: 9 }, () => template.cloneNode(true));
let cursor = CENTRE;

export function setUpBoard(onChoose) {
  squares.forEach((square, index) => {
    square.querySelector(".number").textContent = index + 1;
    square.addEventListener("click", () => onChoose(index));
    square.addEventListener("focus", () => setCursor(index));
  });
  setCursor(CENTRE);
  board.append(...squares);
}

export function drawBoard({ position, lastMove, locked, waiting }) {
  board.dataset.toMove = position.to_move ?? "";
  board.dataset.status = position.status;
  board.setAttribute("aria-busy", waiting);
  squares.forEach((square, index) => {
    const mark = position.board[index];
    const winning = position.winning_cells.includes(index);
    square.dataset.mark = mark;
    square.classList.toggle("winning", winning);
    square.classList.toggle("last", index === lastMove?.index);
    square.setAttribute("aria-label", squareLabel(index, mark, winning));
    // Not `disabled`, which would drop the keyboard's focus.
    square.setAttribute("aria-disabled", locked || mark !== EMPTY);
  });
}

/** The first press only brings the cursor into view. */
export function moveCursor(down, right) {
  if (board.contains(document.activeElement)) {
    const onBoard = (value) => Math.min(Math.max(value, 0), 2);
    setCursor(onBoard(rowOf(cursor) + down) * 3 + onBoard(columnOf(cursor) + right));
  }
  focusBoard();
}

export function focusBoard(index = cursor) {
  squares[index].focus();
}

// The board is one stop for the Tab key.
function setCursor(index) {
  cursor = index;
  for (const square of squares) square.tabIndex = square === squares[index] ? 0 : -1;
}
