// Keeps games through a reload, a closed tab and a second tab.
//
// A tab holds its own game in session storage. Each unfinished game is in local storage too, under
// its id, for a later visit. A game takes a new id with each of the player's moves, so two tabs
// that go on from one position have two games, and neither overwrites the other.

import { isOver, isPosition, legalMoves, positionOf } from "./position.js";
import { countGame } from "./score.js";
import { isStrength } from "./settings.js";
import { codeOf, isFreestyle, isMark, isRatedBoard, readShape } from "./squares.js";
import { local, session } from "./storage.js";
import { hasChosen } from "./swap2.js";

const THIS_TAB = "ttt.tab.game";
const PREFIX = "ttt.game.";
const FORMAT = 2;
const MOST_KEPT = 20;
const MOVES_AT_STAKE = 5;

export const isFinished = (game) => Boolean(game.resigned) || isOver(positionOf(game));

/** Whether it is a rated game that has gone too far to be left for nothing. */
export function isAtStake(game) {
  const { shape, strength, assisted } = game;
  const isRated = Boolean(strength) && !assisted && isRatedBoard(shape);
  const yours = [...positionOf(game).board].filter((mark) => mark === "X");
  return isRated && !isFinished(game) && yours.length >= MOVES_AT_STAKE;
}

/** For a game that can no longer be brought back. */
export function abandon(game) {
  if (game && isAtStake(game)) countGame({ ...game, resigned: true });
}

/** Once another tab has gone on with a game, to play this copy is to undo, so it is not rated. */
export function asItStands(game) {
  const isKept = !local.isSaving || local.load(PREFIX + game.id, FORMAT);
  return isKept || !isBegun(game) || isFinished(game) ? game : { ...game, assisted: true };
}

export const openerOf = ({ swap2, first }) => swap2?.opener ?? first;

/** Whether the player has made a move in it, or taken a side. */
export function isBegun(game) {
  if (!game.strength || openerOf(game) === "X") return game.moves.length > 0;
  return game.swap2 ? hasChosen(game) : game.moves.length > 1;
}

/** This tab's game, or else the one that was last played in any tab, or else null. */
export function loadGame() {
  upgradeGames();
  const game = readGame(session.load(THIS_TAB, FORMAT)) ?? keptGames()[0] ?? null;
  if (game) hold(game);
  return game;
}

/** `game` takes the place of `before`. */
export function saveGame(game, before) {
  hold(game);
  const isKept = !isFinished(game) && (isBegun(game) || game.replaced);
  if (isKept) keep(game);
  if (!isKept || before.id !== game.id) local.save(PREFIX + before.id, null, FORMAT);
  for (const oldest of keptGames().slice(MOST_KEPT)) {
    for (const each of [oldest, oldest.replaced]) abandon(each);
    local.remove(PREFIX + oldest.id);
  }
}

function hold(game) {
  session.save(THIS_TAB, recordOf(game), FORMAT);
}

function keep(game) {
  local.save(PREFIX + game.id, { ...recordOf(game), saved_at_ms: Date.now() }, FORMAT);
}

/** The latest first, but a game that was begun before any that was not. */
function keptGames() {
  return local
    .keysUnder(PREFIX)
    .flatMap((key) => local.load(key, FORMAT) ?? [])
    .sort((a, b) => b.saved_at_ms - a.saved_at_ms)
    .flatMap((record) => readGame(record) ?? [])
    .sort((a, b) => isBegun(b) - isBegun(a));
}

function recordOf({ shape, replaced, ...game }) {
  const { id, strength, first, moves, swap2 = null, ruling } = game;
  return {
    ...{ id, board: codeOf(shape), strength, first, moves, swap2 },
    assisted: Boolean(game.assisted),
    resigned: Boolean(game.resigned),
    ruling: (!isFreestyle(shape) && ruling) || null,
    replaced: replaced ? recordOf(replaced) : null,
  };
}

function readGame(record) {
  const { id, board, strength, first, moves, swap2 = null, ruling, replaced } = record ?? {};
  const shape = readShape(board);
  const isSound = typeof id === "string" && shape && isMark(first) && Array.isArray(moves);
  if (!isSound || (strength && !isStrength(strength, shape))) return null;
  if (swap2 && !isMark(swap2.opener)) return null;
  return {
    ...{ id, shape, strength, first, swap2 },
    moves: legalMoves({ shape, first, moves }),
    assisted: record.assisted ?? moves.length > 1, // format 1 does not say, so it is not rated
    resigned: record.resigned === true,
    ruling: isPosition(ruling) ? ruling : null,
    replaced: readGame(replaced),
  };
}

/** Release 1.1 kept one game, and any whose last move the service had not yet seen, uncounted. */
function upgradeGames() {
  for (const key of ["ttt.game", ...local.keysUnder("ttt.unjudged.")]) {
    const game = readGame(local.load(key));
    if (!game) continue;
    const isInPlay = key === "ttt.game";
    if (isInPlay && !session.load(THIS_TAB, FORMAT)) hold(game);
    if (isOver(positionOf(game))) countGame(game);
    else if (isInPlay) keep(game);
    if (local.isSaving) local.remove(key);
  }
}
