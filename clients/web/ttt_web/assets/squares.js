// Boards as the API writes them: one character for each square, row by row. No rules are here.

export const EMPTY = ".";
export const OTHER = { X: "O", O: "X" };
export const CLASSIC = { width: 3, height: 3, k: 3 };
export const IN_PLAY = { status: "playing", winner: null, winning_cells: [] };

export const codeOf = ({ width, height, k }) => `${width}x${height}:${k}`;
export const shapeOf = ({ width, height, k }) => ({ width, height, k });
export const isClassic = (shape) => codeOf(shape) === codeOf(CLASSIC);

/** Null unless it is a board that can be played. */
export function readShape(code) {
  const [width, height, k] = /^(\d+)x(\d+):(\d+)$/.exec(code)?.slice(1).map(Number) ?? [];
  const fits = [width, height, k].every((size) => size >= 3 && size <= 19);
  return fits && k <= Math.max(width, height) ? { width, height, k } : null;
}

export function nameOf({ width }, index) {
  return String.fromCharCode(97 + (index % width)) + (Math.floor(index / width) + 1);
}

export function withMark(board, index, mark) {
  return board.slice(0, index) + mark + board.slice(index + 1);
}

/** The board and the turn after `moves`. */
export function positionAfter(shape, first, moves) {
  const cells = Array(shape.width * shape.height).fill(EMPTY);
  const moverOf = (place) => (place % 2 ? OTHER[first] : first);
  moves.forEach((index, place) => {
    cells[index] = moverOf(place);
  });
  return { ...shapeOf(shape), board: cells.join(""), to_move: moverOf(moves.length) };
}
