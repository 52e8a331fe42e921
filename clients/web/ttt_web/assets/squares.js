// Boards and their squares, which count from 0, row by row. A shape is a board with its rules.

export const EMPTY = ".";
export const OTHER = { X: "O", O: "X" };
export const FREESTYLE = "freestyle";
export const CLASSIC = { width: 3, height: 3, k: 3, rules: FREESTYLE };
export const RATED_BOARD = { width: 15, height: 15, k: 5 }; // the one that Study offers

export const shapeOf = ({ width, height, k, rules = FREESTYLE }) => ({ width, height, k, rules });
export const isFreestyle = (shape) => shapeOf(shape).rules === FREESTYLE;
export const sizeOf = ({ width, height, k }) => `${width}x${height}:${k}`;
export const codeOf = (shape) => sizeOf(shape) + (isFreestyle(shape) ? "" : `-${shape.rules}`);
export const isClassic = (shape) => sizeOf(shape) === sizeOf(CLASSIC);
export const isRatedBoard = ({ width, height, k }) => k === 5 && Math.min(width, height) >= 13;
export const isMark = (value) => value === "X" || value === "O";

/** Those that a player can choose between on a board. */
export function rulesFor({ width, height, k }) {
  return [FREESTYLE, k < Math.max(width, height) && "exact", k === 5 && "renju"].filter(Boolean);
}

/** A board under those rules, if it can have them, and otherwise under freestyle. */
export const withRules = (shape, rules) => ({
  ...shape,
  rules: rulesFor(shape).includes(rules) ? rules : FREESTYLE,
});

export const allowsSwap2 = ({ width, height, k, rules }) =>
  k === 5 && Math.min(width, height) >= 5 && rules !== "renju";

/** Null unless it is a board that can be played, such as `3x3:3` or `15x15:5-renju`. */
export function readShape(code) {
  const [size, rules = FREESTYLE] = `${code}`.split("-");
  const [width, height, k] = /^(\d+)x(\d+):(\d+)$/.exec(size)?.slice(1).map(Number) ?? [];
  const shape = { width, height, k, rules };
  const fits = [width, height, k].every((side) => side >= 3 && side <= 19);
  return fits && k <= Math.max(width, height) && rulesFor(shape).includes(rules) ? shape : null;
}

export function nameOf({ width }, index) {
  return String.fromCharCode(97 + (index % width)) + (Math.floor(index / width) + 1);
}

/** -1 if the board has no such square. */
export function squareNamed(shape, name) {
  const squares = Array.from({ length: shape.width * shape.height });
  return squares.findIndex((_, index) => nameOf(shape, index) === name);
}
