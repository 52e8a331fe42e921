// A game on this screen: against the computer, or between two players.

import { fetchHint, fetchMove, fetchPosition, fetchSwap2, THINKING_MS } from "./api.js";
import {
  abandon,
  asItStands,
  isAtStake,
  isBegun,
  isFinished,
  loadGame,
  openerOf,
  saveGame,
} from "./games.js";
import { isOver, positionOf } from "./position.js";
import { countGame, refreshScore } from "./score.js";
import { offerLastRoom } from "./seats.js";
import { changeSettings, settingsOf, strengthName } from "./settings.js";
import { allowsSwap2, codeOf, isClassic, OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { randomId } from "./storage.js";
import { chooserIn, fixedMoves, isOpening, openingScene, withSideTaken } from "./swap2.js";
import { cancelTask, pause, runTask } from "./task.js";
import { ending, goalOf } from "./words.js";

const PAUSE_MS = 400; // an instant reply would go unnoticed

const yourSide = (game) => (game.strength ? "X" : null);
const isComputersTurn = (game) =>
  Boolean(game.strength) &&
  !game.resigned &&
  (isOpening(game) ? chooserIn(game) : positionOf(game).to_move) === "O";
// No line can be finished, and nothing is forbidden, while the opening's marks are laid.
const awaitsRuling = (game) =>
  !isOpening(game) && !game.resigned && Boolean(positionOf(game).isUnruled);

/** Brings back the game in progress, or starts one. */
export function restoreGame() {
  const saved = loadGame();
  if (saved) update({ settings: { ...state.settings, ...settingsOf(saved) } });
  update({ game: saved ?? freshGame(state.settings.last_opener) });
  refreshScore();
}

export function open() {
  update({ view: "play" });
  offerLastRoom();
  askService();
}

/** `lastOpener` is for Alternate. Undo brings back the game that this one replaces. */
export function newGame(lastOpener = openerOf(state.game)) {
  const { game } = state;
  const replaced = isBegun(game) ? { ...asItStands(game), replaced: null } : game.replaced;
  setGame({ ...freshGame(lastOpener), replaced });
}

/** A game against that level: the one that is in play, if it is such a game, or else a new one. */
export function playLevel(shape, level) {
  const { game } = state;
  const isOne = codeOf(game.shape) === codeOf(shape) && game.strength?.level === level;
  if (isOne && !isFinished(game)) return;
  changeSettings({ mode: "computer", shape, level: `${level}` });
  newGame("O");
}

export function resign() {
  if (!isFinished(state.game)) advance({ ...goneOn(state.game), resigned: true });
}

/** The game as the player goes on with it: under a new id, and without what was said of it. */
const goneOn = (game) => ({
  ...asItStands(game),
  id: randomId(),
  reply: null,
  hint: null,
  said: null,
});

export function choose(index) {
  advance({ ...goneOn(state.game), moves: [...state.game.moves, index] });
}

/** For whatever the game waits on: a ruling on the last move, or the computer. */
function askService() {
  const { game } = state;
  if (awaitsRuling(game)) {
    runTask(async (signal) => {
      advance({ ...game, ruling: await fetchPosition(positionOf(game), signal) });
    });
  } else if (isComputersTurn(game)) {
    runTask(async (signal) => {
      const answered = (isOpening(game) ? afterSwap2 : afterMove)(game, signal);
      const [next] = await Promise.all([answered, pause(PAUSE_MS)]);
      if (!signal.aborted) advance(next);
    }, THINKING_MS);
  } else cancelTask();
}

async function afterMove(game, signal) {
  const { move, ...ruling } = await fetchMove(positionOf(game), game.strength, signal);
  return { ...game, moves: [...game.moves, move.index], reply: move, ruling };
}

async function afterSwap2(game, signal) {
  const { moves, takes, comment } = await fetchSwap2(game, signal);
  if (takes)
    return withSideTaken(game, takes === "first" ? game.first : OTHER[game.first], comment);
  return { ...game, moves: [...game.moves, ...moves] };
}

function advance(game) {
  if (game.strength && isFinished(game)) {
    countGame(game);
    changeSettings({ last_opener: openerOf(game) });
  }
  setGame(game);
}

/** Null if there is no move of the player's to take back. */
function undone(game) {
  const isAnswered = game.strength && !isOpening(game) && !isComputersTurn(game);
  const count = game.moves.length - (isAnswered ? 2 : 1);
  if (!isBegun(game) || (game.swap2 && count < fixedMoves(game))) return null;
  if (count < game.swap2?.laid) return { ...game, swap2: { ...game.swap2, laid: null } };
  const assisted = game.assisted || !isOpening(game);
  return { ...game, moves: game.moves.slice(0, count), assisted };
}

function undo() {
  const { game } = state;
  if (isBegun(game)) return setGame(goneOn(undone(game)));
  changeSettings(settingsOf(game.replaced));
  setGame(game.replaced);
}

function hint() {
  const { game } = state;
  runTask(async (signal) => {
    const hint = await fetchHint(positionOf(game), yourSide(game), signal);
    amend("game", { hint, assisted: true });
    saveGame(state.game, game);
  }, THINKING_MS);
}

function setGame(next) {
  // To play on is to give up a rated game that this one replaced.
  const isGivenUp = next.replaced && isBegun(next) && isAtStake(next.replaced);
  if (isGivenUp) abandon(next.replaced);
  const game = isGivenUp ? { ...next, replaced: null } : next;
  saveGame(game, state.game);
  update({ game, aim: null, remark: "" });
  refreshScore();
  askService();
}

function freshGame(lastOpener) {
  const { mode, shape, difficulty, level, first, opening } = state.settings;
  const name = strengthName(shape);
  const strength =
    mode === "computer" ? { [name]: { difficulty, level: Number(level) }[name] } : null;
  const opener = strength ? { you: "X", computer: "O", alternate: OTHER[lastOpener] }[first] : "X";
  const swap2 = opening === "swap2" && allowsSwap2(shape) ? { opener, laid: null } : null;
  return { id: randomId(), shape, strength, first: opener, moves: [], swap2 };
}

export const actions = {
  new: () => newGame(),
  hint,
  undo,
  "take-x": () => setGame(withSideTaken(goneOn(state.game), "X")),
  "take-o": () => setGame(withSideTaken(goneOn(state.game), "O")),
};

export function scene(state) {
  const { score, lastRoom } = state;
  const shown = gameScene(state);
  const wayBack = lastRoom && {
    "last-room": {
      label: `Back to your room, ${lastRoom.code}`,
      offer: !lastRoom.isInPlay || "primary",
    },
  };
  return {
    ...shown,
    tally: { Won: score.won, Lost: score.lost, Draw: score.draw },
    warning: score.warning,
    actions: { ...shown.actions, ...wayBack },
  };
}

function gameScene({ game, failure, waiting }) {
  const position = positionOf(game);
  const isHeld = isComputersTurn(game) || awaitsRuling(game);
  const isPaused = isHeld && failure !== null;
  const canUndo = isBegun(game) ? undone(game) !== null : Boolean(game.replaced);
  const shown = {
    position,
    review: { view: "review", game, you: yourSide(game) },
    last: game.moves.at(-1),
    picture: game.hint ? hintPicture(game.hint) : {},
    locked: isFinished(game) || isHeld,
    status: isPaused ? "Game paused" : statusOf(game, position),
    mark: position.winner ?? (game.resigned || isComputersTurn(game) ? "O" : position.to_move),
    note: isPaused ? "Your moves are kept" : noteOn(game, position),
    words: waiting && !isHeld ? "Looking for a good move…" : (game.hint?.comment ?? game.said),
    actions: isFinished(game)
      ? { new: "primary", review: true, ...(!game.strength && { undo: true }) }
      : { new: true, hint: !isHeld, undo: canUndo, ...resigning(game) },
  };
  if (!isOpening(game) || isHeld) return shown;
  const { choices, note, ...opening } = openingScene(game, position);
  const actions = { new: true, ...choices, undo: canUndo };
  return { ...shown, ...opening, note: [note, shown.note].filter(Boolean).join(". "), actions };
}

/** The first screen does without the button. Elsewhere it stays, so that the others do not move. */
function resigning(game) {
  const isFirstScreen = isClassic(game.shape) && !isBegun(game) && !game.replaced;
  return game.strength && !isFirstScreen && { resign: isBegun(game) && !isOpening(game) };
}

const hintPicture = (hint) => ({
  stars: [hint.index],
  starsAre: "Hint",
  about: hint,
  side: hint.player,
});

function statusOf(game, { status, winner, to_move: mover }) {
  if (game.resigned) return "Computer wins";
  if (status === "draw") return "It's a draw";
  if (!game.strength) return winner ? `${winner} wins` : `${mover} to move`;
  if (winner) return winner === "X" ? "You win" : "Computer wins";
  return isComputersTurn(game) ? "Computer thinking" : "Your turn (X)";
}

function noteOn(game, position) {
  if (game.resigned) return "You resigned";
  if (isOver(position)) return ending(position);
  if (game.hint) return ""; // its legend goes there
  if (!isBegun(game) && game.replaced && !isFinished(game.replaced)) {
    const cost = isAtStake(game.replaced) ? ". If you play on, it counts as resigned" : "";
    return `Undo brings back your last game${cost}`;
  }
  if (game.reply) return game.reply.comment;
  if (game.moves.length > 0 || isComputersTurn(game)) return "";
  return `Pick a square: ${goalOf(game.shape)}`;
}
