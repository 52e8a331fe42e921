// Keeps games through a reload, a closed tab and a second tab.
//
// A tab holds its own game in session storage. Each unfinished game is in local storage too, under
// its id, for a later visit. A game takes a new id with each of the player's moves, so two tabs
// that go on from one position have two games, and neither overwrites the other.

import { isOver, legalMoves, positionOf } from "./position.js";
import { countGame } from "./score.js";
import { isStrength } from "./settings.js";
import { codeOf, isMark, readShape } from "./squares.js";
import { local, session } from "./storage.js";

const THIS_TAB = "ttt.tab.game";
const PREFIX = "ttt.game.";
const MOST_KEPT = 20;

/** Whether the player has made a move in it. */
export const isBegun = ({ strength, first, moves }) =>
  moves.length > (strength && first === "O" ? 1 : 0);

/** This tab's game, or else the one that was last played in any tab, or else null. */
export function loadGame() {
  upgradeGames();
  const game = readGame(session.load(THIS_TAB)) ?? keptGames()[0] ?? null;
  if (game) session.save(THIS_TAB, recordOf(game));
  return game;
}

/** `game` takes the place of `before`. */
export function saveGame(game, before) {
  session.save(THIS_TAB, recordOf(game));
  const isKept = !isOver(positionOf(game)) && (isBegun(game) || game.replaced);
  if (isKept) keep(game);
  if (!isKept || before.id !== game.id) local.save(PREFIX + before.id, null);
  for (const { id } of keptGames().slice(MOST_KEPT)) local.remove(PREFIX + id);
}

function keep(game) {
  local.save(PREFIX + game.id, { ...recordOf(game), saved_at_ms: Date.now() });
}

/** The latest first, but a game that was begun before any that was not. */
function keptGames() {
  return local
    .keysUnder(PREFIX)
    .flatMap((key) => local.load(key) ?? [])
    .sort((a, b) => b.saved_at_ms - a.saved_at_ms)
    .flatMap((record) => readGame(record) ?? [])
    .sort((a, b) => isBegun(b) - isBegun(a));
}

function recordOf({ id, shape, strength, first, moves, replaced }) {
  const board = codeOf(shape);
  return { id, board, strength, first, moves, replaced: replaced ? recordOf(replaced) : null };
}

function readGame(record) {
  const { id, board, strength, first, moves, replaced } = record ?? {};
  const shape = readShape(board);
  const isSound = typeof id === "string" && shape && isMark(first) && Array.isArray(moves);
  if (!isSound || (strength && !isStrength(strength, shape))) return null;
  const legal = legalMoves({ shape, first, moves });
  return { id, shape, strength, first, moves: legal, replaced: readGame(replaced) };
}

/** Release 1.1 kept one game, and any whose last move the service had not yet seen, uncounted. */
function upgradeGames() {
  for (const key of ["ttt.game", ...local.keysUnder("ttt.unjudged.")]) {
    const game = readGame(local.load(key));
    if (!game) continue;
    const isInPlay = key === "ttt.game";
    if (isInPlay && !session.load(THIS_TAB)) session.save(THIS_TAB, recordOf(game));
    if (isOver(positionOf(game))) countGame(game);
    else if (isInPlay) keep(game);
    if (local.isSaving) local.remove(key);
  }
}
