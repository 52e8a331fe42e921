// The swap2 opening. A game's `swap2` has its `opener`, and once a side is taken, how many marks
// were `laid`. Against the computer the opener is X or O; of two players, it is always the first.

import { OTHER } from "./squares.js";
import { aboutSwap2 } from "./vocabulary.js";

const OPENED = 3;
const EXTENDED = 5;

export const isOpening = ({ swap2 }) => Boolean(swap2) && !swap2.laid;

/** Who lays the next mark, or takes a side. */
export function chooserIn({ swap2: { opener }, moves }) {
  return moves.length < OPENED || moves.length === EXTENDED ? opener : OTHER[opener];
}

/** The moves that the player may not take back, since the computer has answered them. */
export function fixedMoves({ strength, swap2, moves }) {
  if (!strength) return 0;
  if (swap2.laid) return swap2.laid;
  if (swap2.opener === "O") return OPENED;
  return moves.length === EXTENDED ? EXTENDED : 0;
}

export const hasChosen = ({ swap2, moves }) => Boolean(swap2.laid) || moves.length > OPENED;

/** The game once its chooser takes the marks that are drawn as `mark`. `took` says so. */
export function withSideTaken(game, mark, took = `You take ${mark}'s marks.`) {
  const settled = { ...game, swap2: { ...game.swap2, laid: game.moves.length } };
  if (!game.strength) {
    const [taker, other] = [chooserIn(game), OTHER[chooserIn(game)]].map(playerName);
    return { ...settled, said: `${taker} plays ${mark}, and ${other} plays ${OTHER[mark]}.` };
  }
  if (mark === chooserIn(game)) return { ...settled, said: took };
  const said = `${took} You are always X, so the marks have changed over.`;
  return { ...settled, first: OTHER[game.first], said };
}

const playerName = (chooser) => (chooser === "X" ? "Player 1" : "Player 2");

/** The parts of a scene that say what is to be done, when that is up to a player. */
export function openingScene(game, { to_move: mover }) {
  const count = game.moves.length;
  const isChoice = count === OPENED || count === EXTENDED;
  const task = isChoice
    ? "take a side"
    : `lay ${mover}, ${count + 1} of ${count < OPENED ? OPENED : EXTENDED}`;
  return {
    status: `${game.strength ? "swap2" : playerName(chooserIn(game))}: ${task}`,
    mark: isChoice ? null : mover,
    note: isChoice ? `${mover} moves next` : "",
    words: aboutSwap2(game.shape).prompts[count],
    locked: count === EXTENDED,
    choices: isChoice ? { "take-x": true, "take-o": true } : {},
  };
}
