// A game on this screen: against the computer, or between two players.

import { fetchAnalysis, fetchMove, ServiceError } from "./api.js";
import { cancelErrand, pause, runErrand } from "./errand.js";
import { countGame, refreshScore } from "./score.js";
import { codeOf, EMPTY, IN_PLAY, isClassic, OTHER, positionAfter, readShape } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, keysUnder, load, randomId, save } from "./storage.js";
import { describeMove, ending } from "./words.js";

const GAME = "ttt.game";
const LEFT = "ttt.unjudged.";
const PAUSE_MS = 400; // an instant reply would go unnoticed
const THINKING_MS = 1000;
const ASK_AGAIN_MS = 5000;

const positionOf = (game, moves = game.moves) => positionAfter(game.shape, game.first, moves);
const isOver = (game) => game.outcome.status !== "playing";
const isComputersTurn = (game) =>
  Boolean(game.strength) && !isOver(game) && positionOf(game).to_move === "O";

/** Brings back the game in progress, or starts one. */
export function restoreGame() {
  const saved = readGame(GAME);
  if (saved) {
    const mode = saved.strength ? "computer" : "two-players";
    const { difficulty = state.settings.difficulty, level = state.settings.level } =
      saved.strength ?? {};
    update({
      settings: { ...state.settings, shape: saved.shape, mode, difficulty, level: `${level}` },
    });
  }
  update({ game: saved ?? freshGame("O") });
  refreshScore();
  countLeftGames();
}

/** `lastOpener` is for Alternate. */
export function newGame(lastOpener = state.game.first) {
  const { game } = state;
  // Its last move may have won, and the service has not said so yet.
  if (game.strength && game.judged < game.moves.length) save(LEFT + game.id, stored(game));
  save(GAME, null);
  update({ game: freshGame(lastOpener), view: "play", aim: null, remark: "" });
  refreshScore();
  carryOn();
  countLeftGames();
}

/** Has each new move judged, and then lets the computer play, if it is its turn. */
export function carryOn() {
  if (state.game.judged === state.game.moves.length && !isComputersTurn(state.game))
    return cancelErrand();
  runErrand(
    async (signal) => {
      const paused = pause(PAUSE_MS);
      while (state.game.judged < state.game.moves.length) {
        const moves = state.game.moves.slice(0, state.game.judged + 1);
        const outcome = await fetchAnalysis(positionOf(state.game, moves), signal);
        // Two players need not wait for it, so there may be a move after the end.
        const kept = outcome.status === "playing" ? state.game.moves : moves;
        change({ moves: kept, judged: moves.length, outcome });
      }
      if (!isComputersTurn(state.game)) return;
      const asked = fetchMove(positionOf(state.game), state.game.strength, signal);
      const [outcome] = await Promise.all([asked, paused]);
      const moves = [...state.game.moves, outcome.move.index];
      if (!signal.aborted) change({ moves, judged: moves.length, outcome, reply: outcome.move });
    },
    isClassic(state.game.shape) ? 0 : THINKING_MS,
  );
}

export function choose(index) {
  const { game } = state;
  if (positionOf(game).board[index] !== EMPTY) return update({ remark: "That square is taken" });
  change({ moves: [...game.moves, index], reply: null, hint: null });
  if (game.judged === game.moves.length) carryOn();
}

function undo() {
  const { game } = state;
  const moves = game.moves.slice(0, game.strength && !isComputersTurn(game) ? -2 : -1);
  const judged = Math.min(game.judged, moves.length);
  change({ moves, judged, outcome: IN_PLAY, reply: null, hint: null });
  carryOn();
}

function hint() {
  runErrand(async (signal) => {
    const { moves } = await fetchAnalysis(positionOf(state.game), signal, THINKING_MS);
    change({ hint: moves?.[0] });
  }, THINKING_MS);
}

export const actions = { new: () => newGame(), hint, undo };

export function scene({ game, failure, waiting }) {
  const position = positionOf(game);
  const [over, thinking] = [isOver(game), isComputersTurn(game)];
  const canUndo = game.moves.length > (game.strength && game.first === "O" ? 1 : 0);
  const canHint = !thinking && game.judged === game.moves.length;
  return {
    position: { ...game.outcome, ...position },
    game,
    last: game.moves[game.moves.length - 1],
    stars: game.hint ? [game.hint.index] : [],
    locked: over || thinking || (failure !== null && !canHint),
    status: failure && !canHint ? "Game paused" : statusOf(game),
    mark: over ? game.outcome.winner : position.to_move,
    note: failure ? "Your moves are kept" : noteOn(game),
    words: game.hint?.comment ?? (waiting && canHint ? "Looking for a good move…" : ""),
    actions: over
      ? { new: "primary", review: true, ...(!game.strength && { undo: true }) }
      : { new: true, hint: canHint, undo: canUndo },
  };
}

function statusOf(game) {
  const { status, winner } = game.outcome;
  if (status === "draw") return "It's a draw";
  if (!game.strength) return winner ? `${winner} wins` : `${positionOf(game).to_move} to move`;
  if (winner) return winner === "X" ? "You win" : "Computer wins";
  return isComputersTurn(game) ? "Computer thinking" : "Your turn (X)";
}

function noteOn(game) {
  if (isOver(game)) return ending(game.shape, game.outcome);
  if (game.reply) return describeMove(game.shape, game.reply);
  if (game.moves.length > 0 || isComputersTurn(game)) return "";
  return isClassic(game.shape) ? "Pick a square" : `${game.shape.k} in a row wins`;
}

function change(changes) {
  const wasOver = isOver(state.game);
  amend("game", changes);
  const { game } = state;
  save(GAME, isOver(game) || game.moves.length === 0 ? null : stored(game));
  if (game.strength && isOver(game) && !wasOver) countGame(game, game.outcome.winner);
}

function freshGame(lastOpener) {
  const { mode, shape, difficulty, level, first } = state.settings;
  const strength = isClassic(shape) ? { difficulty } : { level: Number(level) };
  const opener = { you: "X", computer: "O", alternate: OTHER[lastOpener] }[first];
  const sides = mode === "computer" ? { strength, first: opener } : { strength: null, first: "X" };
  return {
    id: randomId(),
    shape,
    ...sides,
    moves: [],
    judged: 0,
    outcome: IN_PLAY,
  };
}

function stored({ id, shape, strength, first, moves, judged }) {
  return { id, board: codeOf(shape), strength, first, moves, judged };
}

function readGame(key) {
  const { id, board, strength, first, moves, judged } = load(key) ?? {};
  const shape = readShape(board);
  const isSquare = (move) => isCount(move) && move < shape.width * shape.height;
  const isSound = shape && first in OTHER && Array.isArray(moves) && moves.every(isSquare);
  if (!(isSound && isCount(judged) && judged <= moves.length)) return null;
  return { id, shape, strength, first, moves, judged, outcome: IN_PLAY };
}

let askAgain = null;

async function countLeftGames() {
  clearTimeout(askAgain);
  for (const key of keysUnder(LEFT)) {
    try {
      const game = readGame(key);
      const outcome = game && (await fetchAnalysis(positionOf(game)));
      if (outcome && outcome.status !== "playing") countGame(game, outcome.winner);
      save(key, null);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      clearTimeout(askAgain);
      askAgain = setTimeout(countLeftGames, ASK_AGAIN_MS);
      return;
    }
  }
}
