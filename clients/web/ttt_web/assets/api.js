// The page's calls to the service. Each reply is checked.

import { isPosition, legalMoves, withMove } from "./position.js";
import { EMPTY, shapeOf } from "./squares.js";

export const THINKING_MS = 1000;
export const REVIEW_MS = 4000;

const TIMEOUT_SECONDS = 10;
const LONG_SECONDS = 35; // for a puzzle, or for a wait in a room

/** A call that failed. Its message is written for the player. */
export class ServiceError extends Error {
  constructor(cause, { status = null, code = null, detail = null } = {}) {
    super(`The service at ${location.host} ${cause}`);
    this.status = status;
    this.code = code;
    /** The service's own sentence, if it understood the call and said no. */
    this.refusal = detail && status < 500 ? detail[0].toUpperCase() + detail.slice(1) : null;
  }
}

/** For a call that nothing waits on. A fault of the page's own is still thrown. */
export function ignoreFailure(error) {
  if (!(error instanceof ServiceError)) throw error;
}

/** How the game stands, and what is forbidden. */
export async function fetchPosition(position, signal) {
  const reply = await call("v1/position", fieldsOf(position), { signal });
  return checked(reply, isPosition(reply) && reply.board === position.board);
}

/** The best move. Its comment calls the side `you`, if there is one, "you". */
export async function fetchHint(position, you, signal) {
  const request = { ...fieldsOf(position), you, time_ms: THINKING_MS };
  const best = (await call("v1/analysis", request, { signal }))?.moves?.[0];
  return checked(best, position.board[best?.index] === EMPTY);
}

/** The computer's `move`, and the position after it. `strength` has a difficulty or a level. */
export async function fetchMove(position, strength, signal) {
  const reply = await call("v1/move", { ...fieldsOf(position), ...strength }, { signal });
  const move = reply?.move;
  checked(move, Number.isInteger(move?.index));
  if (position.board[move.index] !== EMPTY)
    throw new ServiceError("chose a square that is not free.");
  const after = withMove(position, move.index);
  const agrees = after.isUnruled
    ? isPosition(reply) && reply.board === after.board
    : ["board", "to_move", "status"].every((field) => reply[field] === after[field]);
  return checked(reply, agrees && move.player === position.to_move);
}

/** The computer's step of swap2: the `moves` that it lays, or the side that it `takes`. */
export async function fetchSwap2({ shape, first, moves }, signal) {
  const request = { ...shape, first, moves, time_ms: THINKING_MS };
  const reply = await call("v1/swap2", request, { signal });
  checked(reply, areLists(reply?.moves));
  if (reply.takes) return checked(reply, ["first", "second"].includes(reply.takes));
  const all = [...moves, ...reply.moves];
  const isStep = reply.moves.length > 0 && [3, 5].includes(all.length);
  return checked(reply, isStep && legalMoves({ shape, first, moves: all }).length === all.length);
}

export async function fetchReview({ shape, first, moves }, you, signal) {
  const request = { ...shape, first, moves, you, time_ms: REVIEW_MS };
  const reply = await call("v1/review", request, { signal, seconds: LONG_SECONDS });
  checked(reply, isPosition(reply) && areLists(reply.moves, reply.key_moments) && reply.summary);
  const isWhole = reply.moves.length === moves.length;
  return checked(
    reply,
    isWhole && reply.moves.every((move) => areLists(move?.better, move?.steps)),
  );
}

/** Whether `move` is better than the reviewed move that was `played` in this position. */
export async function fetchTry(position, move, played, signal) {
  const { chance, best_chance } = played;
  const request = { ...fieldsOf(position), move, chance, best_chance, time_ms: THINKING_MS };
  const reply = await call("v1/review/move", request, { signal });
  return checked(reply, reply?.move && areLists(reply.steps));
}

export async function fetchVocabulary({ k, rules }, signal) {
  const reply = await call(`v1/vocabulary?k=${k}&rules=${rules}`, null, { signal });
  checked(reply, areLists(reply?.terms, reply?.rules));
  return checked(
    reply,
    reply.terms.every((term) => areLists(term?.diagram)),
  );
}

/** The game in a file's text, or in what was pasted. */
export async function fetchReading(request, signal) {
  const reply = await call("v1/game/read", request, { signal });
  return checked(reply, areLists(reply?.moves, reply?.notes));
}

/** A game as the `text` of a file. */
export async function fetchWriting(request, signal) {
  const reply = await call("v1/game/write", request, { signal });
  return checked(reply, typeof reply?.text === "string");
}

export const sendRecord = (key, record) => call("v1/games", record, { key });

/** A page of the key's `games`, and the cursor of the `next`. */
export async function fetchRecords(key, query, signal) {
  const path = `v1/games?${new URLSearchParams({ include: "all", ...query })}`;
  const reply = await call(path, null, { key, signal });
  return checked(reply, areLists(reply?.games));
}

export async function fetchProgress(key, rules, signal) {
  const reply = await call(`v1/progress?rules=${rules}&today=${today()}`, null, { key, signal });
  return checked(reply, reply?.next && areLists(reply.trend, reply.themes, reply.lessons));
}

export const fetchTask = (key, request, signal) => study("task", key, request, signal);
export const fetchTaskTry = (key, request) => study("try", key, request);

async function study(path, key, request, signal) {
  const options = { key, signal, seconds: LONG_SECONDS };
  const reply = await call(`v1/study/${path}`, { ...request, today: today() }, options);
  return checked(reply, isPosition(reply) && areLists(reply.solutions, reply.steps));
}

/** The player's own date, which may not be the service's. */
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toJSON().slice(0, 10);
}

/** `path` follows `v1/rooms`. With no request, the room is only read. */
export async function fetchRoom(path, key, request, signal) {
  const seconds = path.includes("after=") ? LONG_SECONDS : TIMEOUT_SECONDS;
  const reply = await call(`v1/rooms${path}`, request, { key, signal, seconds });
  return checked(reply, isPosition(reply) && areLists(reply.moves) && reply.players?.X);
}

export async function fetchRoomGames(code, key) {
  const games = (await call(`v1/rooms/${code}/games`, null, { key }))?.games;
  return checked(games, areLists(games));
}

/** The call outlives the page. If it is lost, the service notices the silence instead. */
export function sayLeaving(code, key) {
  call(`v1/rooms/${code}/leave`, {}, { key, keepalive: true }).catch(ignoreFailure);
}

/** Rows of `0` and `1`. */
export async function fetchQr(text) {
  const rows = (await call("qr", { text }, {}))?.rows;
  return checked(rows, areLists(rows));
}

async function call(path, request, { signal, key, keepalive, seconds = TIMEOUT_SECONDS }) {
  // Not AbortSignal.timeout or AbortSignal.any, which older phones lack.
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, seconds * 1000);
  if (signal?.aborted) end();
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
      cache: "no-store", // or Chromium queues a wait behind the same one from another tab
      keepalive,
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
  const { status } = response;
  const detail = typeof reply?.detail === "string" ? reply.detail.slice(0, 300) : null;
  const cause = `answered with error ${status}${detail ? `: ${detail}` : "."}`;
  throw new ServiceError(cause, { status, code: reply?.code, detail });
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

function checked(reply, isSound) {
  if (!isSound) throw new ServiceError("sent a reply that this page cannot read.");
  return reply;
}
