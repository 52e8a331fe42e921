// The page's two calls to the service, which holds all the rules.

export const EMPTY = ".";

const TIMEOUT_SECONDS = 10;
const MARKS = ["X", "O"];

/** A call that failed. Its message is written for the player. */
export class ServiceError extends Error {
  constructor(cause) {
    super(`The service at ${location.host} ${cause}`);
  }
}

export function withMark(board, index, mark) {
  return board.slice(0, index) + mark + board.slice(index + 1);
}

/** Whether the game is won, drawn or still going. */
export async function fetchPosition(board, toMove) {
  const reply = await post("v1/analysis", { board, to_move: toMove });
  if (!describes(reply, board, toMove)) throw nonsense();
  return reply;
}

/** The computer's move as O, and the position after it. */
export async function fetchMove(board, difficulty) {
  const reply = await post("v1/move", { board, to_move: "O", difficulty });
  const index = reply?.move?.index;
  if (!Number.isInteger(index) || !Array.isArray(reply.move.reason_cells)) throw nonsense();
  if (board[index] !== EMPTY) throw new ServiceError("chose a square that is not free.");
  if (reply.move.player !== "O") throw nonsense();
  if (!describes(reply, withMark(board, index, "O"), "X")) throw nonsense();
  return reply;
}

async function post(path, request) {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const headers = { "Content-Type": "application/json" };
  let response;
  let text;
  try {
    response = await fetch(path, {
      method: "POST",
      headers,
      body: JSON.stringify(request),
      signal,
    });
    text = await response.text();
  } catch {
    throw new ServiceError(
      signal.aborted
        ? `did not answer within ${TIMEOUT_SECONDS} seconds.`
        : "cannot be reached. Check that it is running.",
    );
  }
  const reply = parseOrNull(text);
  if (response.ok) return reply;
  const detail = typeof reply?.detail === "string" ? `: ${reply.detail.slice(0, 200)}` : ".";
  throw new ServiceError(`answered with error ${response.status}${detail}`);
}

function parseOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function describes(reply, board, toMove) {
  if (reply?.board !== board || !Array.isArray(reply.winning_cells)) return false;
  if (reply.status === "playing") return reply.to_move === toMove;
  if (reply.status === "won") return MARKS.includes(reply.winner);
  return reply.status === "draw";
}

function nonsense() {
  return new ServiceError("sent a reply that this page cannot read.");
}
