// What the page says of squares and boards. The coach's own words come from the service.

import { EMPTY, isClassic, isFreestyle, nameOf } from "./squares.js";
import { aboutRules } from "./vocabulary.js";

export function placeOf(shape, index) {
  if (!isClassic(shape)) return nameOf(shape, index);
  return `row ${Math.floor(index / 3) + 1}, column ${(index % 3) + 1}`;
}

export function squareLabel(shape, index, mark, remarks) {
  const place = (isClassic(shape) ? `Square ${index + 1}, ` : "") + placeOf(shape, index);
  return `${place}: ${[mark === EMPTY ? "empty" : mark, ...remarks].filter(Boolean).join(", ")}`;
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const sizeName = ({ width, height, k }) => `${width}×${height}, ${k} in a row`;

/** What it takes to win, such as "5 in a row" or "renju". */
const lineName = (shape) => (isFreestyle(shape) ? `${shape.k} in a row` : aboutRules(shape).name);

export const boardName = (shape) => `${shape.width}×${shape.height}, ${lineName(shape)}`;

/** Such as "5 in a row", with the rules unless they are freestyle. */
export const lineOf = (shape) =>
  `${shape.k} in a row${isFreestyle(shape) ? "" : ` (${aboutRules(shape).name})`}`;

export const goalOf = (shape) => `${lineOf(shape)} wins`;

/** Two players on one screen have no service to say it. */
export function ending(position) {
  if (!position.winner)
    return position.board.includes(EMPTY) ? "No move is left" : "The board is full";
  const name = directionOf(position, position.winning_cells);
  return `${position.winner} completes ${name ? `a ${name}` : "two lines"}`;
}

/** Undefined when the squares are those of more than one line. */
function directionOf({ width }, cells) {
  const share = (measure) =>
    new Set(cells.map((index) => measure(Math.floor(index / width), index % width))).size === 1;
  if (share((row) => row)) return "row";
  if (share((_, column) => column)) return "column";
  if (share((row, column) => row - column) || share((row, column) => row + column))
    return "diagonal";
}
