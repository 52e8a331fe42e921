// Positions as the API writes them. The scan for a finished line of freestyle is the only rule in
// the page. Under other rules, a position `isUnruled` until the service has given its ruling.

import { EMPTY, isFreestyle, OTHER, shapeOf } from "./squares.js";

const IN_PLAY = { status: "playing", winner: null, winning_cells: [] };
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

export const isOver = (position) => position.status !== "playing";
export const isPosition = (reply) =>
  Array.isArray(reply?.winning_cells) && reply.board?.length === reply.width * reply.height;

/** The service's `ruling`, if it is about this position. */
export const ruled = (position, ruling) =>
  position.isUnruled && ruling?.board === position.board ? ruling : position;

export function emptyPosition(shape, first = "X") {
  const board = EMPTY.repeat(shape.width * shape.height);
  return { ...shapeOf(shape), ...IN_PLAY, board, to_move: first };
}

/** The position after the side to move marks a free square. */
export function withMove(position, index) {
  const mover = position.to_move;
  const board = position.board.slice(0, index) + mover + position.board.slice(index + 1);
  const next = { ...shapeOf(position), ...IN_PLAY, board, to_move: null };
  if (!isFreestyle(position)) return { ...next, to_move: OTHER[mover], isUnruled: true };
  const cells = linesThrough(next, index);
  if (cells.length > 0) return { ...next, status: "won", winner: mover, winning_cells: cells };
  return board.includes(EMPTY) ? { ...next, to_move: OTHER[mover] } : { ...next, status: "draw" };
}

/** The position after a game's first `count` moves. */
export function positionOf({ shape, first, moves, ruling }, count = moves.length) {
  return ruled(moves.slice(0, count).reduce(withMove, emptyPosition(shape, first)), ruling);
}

/** Of moves from a link or from storage: those before the first that cannot be played. */
export function legalMoves({ shape, first, moves }) {
  let position = emptyPosition(shape, first);
  for (const [count, index] of moves.entries()) {
    const isFree = Number.isInteger(index) && position.board[index] === EMPTY;
    if (isOver(position) || !isFree) return moves.slice(0, count);
    position = withMove(position, index);
  }
  return moves;
}

/** The squares, in order, of each run of `k` or more equal marks through a square. */
function linesThrough({ width, k, board }, index) {
  const beyond = (down, right) => {
    const run = [];
    let [row, column] = [Math.floor(index / width) + down, (index % width) + right];
    while (column >= 0 && column < width && board[row * width + column] === board[index]) {
      run.push(row * width + column);
      [row, column] = [row + down, column + right];
    }
    return run;
  };
  const others = DIRECTIONS.flatMap(([down, right]) => {
    const run = [...beyond(down, right), ...beyond(-down, -right)];
    return run.length + 1 >= k ? run : [];
  });
  return others.length > 0 ? [index, ...others].sort((a, b) => a - b) : [];
}
