// Boards and their squares, which count from 0, row by row.

export const EMPTY = ".";
export const OTHER = { X: "O", O: "X" };
export const CLASSIC = { width: 3, height: 3, k: 3 };

export const codeOf = ({ width, height, k }) => `${width}x${height}:${k}`;
export const shapeOf = ({ width, height, k }) => ({ width, height, k });
export const isClassic = (shape) => codeOf(shape) === codeOf(CLASSIC);
export const isMark = (value) => value === "X" || value === "O";

/** Null unless it is a board that can be played. */
export function readShape(code) {
  const [width, height, k] = /^(\d+)x(\d+):(\d+)$/.exec(code)?.slice(1).map(Number) ?? [];
  const fits = [width, height, k].every((size) => size >= 3 && size <= 19);
  return fits && k <= Math.max(width, height) ? { width, height, k } : null;
}

export function nameOf({ width }, index) {
  return String.fromCharCode(97 + (index % width)) + (Math.floor(index / width) + 1);
}

/** -1 if the board has no such square. */
export function squareNamed(shape, name) {
  const squares = Array.from({ length: shape.width * shape.height });
  return squares.findIndex((_, index) => nameOf(shape, index) === name);
}
