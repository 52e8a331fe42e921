// The page's calls to the service, which holds all the rules. Each reply is checked.

import { EMPTY, OTHER, shapeOf, withMark } from "./squares.js";

export const REVIEW_MS = 4000;

const TIMEOUT_SECONDS = 10;
const LONG_SECONDS = 35; // for a puzzle, or for a wait in a room

/** A call that failed. Its message is written for the player. */
export class ServiceError extends Error {
  constructor(cause, status = null, code = null) {
    super(`The service at ${location.host} ${cause}`);
    this.status = status;
    this.code = code;
  }
}

/** Whether the game is won, drawn or still going. Given time, it also finds the best move. */
export async function fetchAnalysis(position, signal, milliseconds = 1) {
  const reply = await call(
    "v1/analysis",
    { ...fieldsOf(position), time_ms: milliseconds },
    { signal },
  );
  return checked(reply, describes(reply, position.board, position.to_move));
}

/** The computer's move, and the position after it. `strength` has a difficulty or a level. */
export async function fetchMove(position, strength, signal) {
  const { board, to_move: mover } = position;
  const reply = await call("v1/move", { ...fieldsOf(position), ...strength }, { signal });
  const index = reply?.move?.index;
  checked(reply, Number.isInteger(index) && Array.isArray(reply.move.reason_cells));
  if (board[index] !== EMPTY) throw new ServiceError("chose a square that is not free.");
  const after = withMark(board, index, mover);
  return checked(reply, reply.move.player === mover && describes(reply, after, OTHER[mover]));
}

export async function fetchReview({ shape, first, moves }, signal) {
  const request = { ...shape, first, moves, time_ms: REVIEW_MS };
  const reply = await call("v1/review", request, { signal, seconds: LONG_SECONDS });
  const isWhole = isPosition(reply) && reply.moves?.length === moves.length;
  return checked(reply, isWhole && reply.moves.every((move) => areLists(move?.better, move?.line)));
}

export async function fetchPuzzle(request, signal) {
  const reply = await call("v1/puzzle", request, { signal, seconds: LONG_SECONDS });
  return checked(reply, isPosition(reply) && areLists(reply.solutions, reply.line));
}

export async function fetchPuzzleMove(position, winIn, move, signal) {
  const request = { ...fieldsOf(position), win_in: winIn, move };
  const reply = await call("v1/puzzle/move", request, { signal, seconds: LONG_SECONDS });
  return checked(reply, isPosition(reply) && areLists(reply.solutions));
}

/** `path` follows `v1/rooms`. With no request, the room is only read. */
export async function fetchRoom(path, key, request, signal) {
  const seconds = path.includes("after=") ? LONG_SECONDS : TIMEOUT_SECONDS;
  const reply = await call(`v1/rooms${path}`, request, { key, signal, seconds });
  return checked(reply, isPosition(reply) && areLists(reply.moves) && reply.players?.X);
}

async function call(path, request, { signal, key, seconds = TIMEOUT_SECONDS }) {
  // Not AbortSignal.timeout or AbortSignal.any, which older phones lack.
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, seconds * 1000);
  signal?.addEventListener("abort", end);
  let response;
  let text;
  try {
    response = await fetch(path, {
      method: request ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      body: request ? JSON.stringify(request) : null,
      signal: ending.signal,
    });
    text = await response.text();
  } catch {
    throw new ServiceError(
      ending.signal.aborted
        ? `did not answer within ${seconds} seconds.`
        : "cannot be reached. Check that it is running.",
    );
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
  if (signal?.aborted) throw new ServiceError("answered too late.");
  const reply = parseOrNull(text);
  if (response.ok) return reply;
  const detail = typeof reply?.detail === "string" ? `: ${reply.detail.slice(0, 200)}` : ".";
  throw new ServiceError(
    `answered with error ${response.status}${detail}`,
    response.status,
    reply?.code,
  );
}

function parseOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function fieldsOf(position) {
  return { ...shapeOf(position), board: position.board, to_move: position.to_move };
}

function areLists(...values) {
  return values.every(Array.isArray);
}

function isPosition(reply) {
  return reply?.board?.length === reply?.width * reply?.height && areLists(reply.winning_cells);
}

function describes(reply, board, toMove) {
  if (reply?.board !== board || !areLists(reply.winning_cells)) return false;
  if (reply.status === "playing") return reply.to_move === toMove;
  if (reply.status === "won") return reply.winner in OTHER;
  return reply.status === "draw";
}

function checked(reply, isSound) {
  if (!isSound) throw new ServiceError("sent a reply that this page cannot read.");
  return reply;
}
