// A game on this screen: against the computer, or between two players.

import { fetchHint, fetchMove, THINKING_MS } from "./api.js";
import { isBegun, loadGame, saveGame } from "./games.js";
import { isOver, positionOf } from "./position.js";
import { countGame, refreshScore } from "./score.js";
import { changeSettings, settingsOf, strengthName } from "./settings.js";
import { OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { randomId } from "./storage.js";
import { cancelTask, pause, runTask } from "./task.js";
import { ending } from "./words.js";

const PAUSE_MS = 400; // an instant reply would go unnoticed

const yourSide = (game) => (game.strength ? "X" : null);
const isComputersTurn = (game) => Boolean(game.strength) && positionOf(game).to_move === "O";

/** Brings back the game in progress, or starts one. */
export function restoreGame() {
  const saved = loadGame();
  if (saved) update({ settings: { ...state.settings, ...settingsOf(saved) } });
  update({ game: saved ?? freshGame(state.settings.last_opener) });
  refreshScore();
}

export function open() {
  update({ view: "play" });
  letComputerMove();
}

/** `lastOpener` is for Alternate. Undo brings back the game that this one replaces. */
export function newGame(lastOpener = state.game.first) {
  const { game } = state;
  const replaced = isBegun(game) ? { ...game, replaced: null } : game.replaced;
  setGame({ ...freshGame(lastOpener), replaced });
}

export function choose(index) {
  finishMove({ ...state.game, id: randomId(), reply: null }, index);
}

function letComputerMove() {
  const { game } = state;
  if (!isComputersTurn(game)) return cancelTask();
  runTask(async (signal) => {
    const asked = fetchMove(positionOf(game), game.strength, signal);
    const [reply] = await Promise.all([asked, pause(PAUSE_MS)]);
    if (!signal.aborted) finishMove({ ...game, reply }, reply.index);
  }, THINKING_MS);
}

function finishMove(before, index) {
  const game = { ...before, moves: [...before.moves, index], hint: null };
  if (game.strength && isOver(positionOf(game))) {
    countGame(game);
    changeSettings({ last_opener: game.first });
  }
  setGame(game);
}

function undo() {
  const { game } = state;
  if (isBegun(game)) {
    const moves = game.moves.slice(0, game.strength && !isComputersTurn(game) ? -2 : -1);
    setGame({ ...game, id: randomId(), moves, reply: null, hint: null });
  } else {
    changeSettings(settingsOf(game.replaced));
    setGame(game.replaced);
  }
}

function hint() {
  const { game } = state;
  runTask(async (signal) => {
    amend("game", { hint: await fetchHint(positionOf(game), yourSide(game), signal) });
  }, THINKING_MS);
}

function setGame(game) {
  saveGame(game, state.game);
  update({ game, aim: null, remark: "" });
  refreshScore();
  letComputerMove();
}

function freshGame(lastOpener) {
  const { mode, shape, difficulty, level, first } = state.settings;
  const game = { id: randomId(), shape, strength: null, first: "X", moves: [] };
  if (mode !== "computer") return game;
  const name = strengthName(shape);
  return {
    ...game,
    strength: { [name]: { difficulty, level: Number(level) }[name] },
    first: { you: "X", computer: "O", alternate: OTHER[lastOpener] }[first],
  };
}

export const actions = { new: () => newGame(), hint, undo };

export function scene({ game, score, failure, waiting }) {
  const position = positionOf(game);
  const thinking = isComputersTurn(game);
  const isPaused = thinking && failure !== null;
  return {
    position,
    game,
    last: game.moves.at(-1),
    you: yourSide(game),
    picture: game.hint ? hintPicture(game.hint) : {},
    locked: isOver(position) || thinking,
    status: isPaused ? "Game paused" : statusOf(game, position),
    mark: position.winner ?? position.to_move,
    note: isPaused ? "Your moves are kept" : noteOn(game, position),
    words: waiting && !thinking ? "Looking for a good move…" : game.hint?.comment,
    tally: { Won: score.won, Lost: score.lost, Draw: score.draw },
    actions: isOver(position)
      ? { new: "primary", review: true, ...(!game.strength && { undo: true }) }
      : { new: true, hint: !thinking, undo: isBegun(game) || Boolean(game.replaced) },
  };
}

const hintPicture = (hint) => ({
  stars: [hint.index],
  starsAre: "Hint",
  about: hint,
  side: hint.player,
});

function statusOf(game, { status, winner, to_move: mover }) {
  if (status === "draw") return "It's a draw";
  if (!game.strength) return winner ? `${winner} wins` : `${mover} to move`;
  if (winner) return winner === "X" ? "You win" : "Computer wins";
  return mover === "O" ? "Computer thinking" : "Your turn (X)";
}

function noteOn(game, position) {
  if (isOver(position)) return ending(position);
  if (game.hint) return ""; // its legend goes there
  if (!isBegun(game) && game.replaced && !isOver(positionOf(game.replaced)))
    return "Undo brings back your last game";
  if (game.reply) return game.reply.comment;
  if (game.moves.length > 0 || isComputersTurn(game)) return "";
  return `Pick a square: ${game.shape.k} in a row wins`;
}
