// Each view's address, and the browser's history of them. A `place` is an address, once read:
//
//   (no #)                       { view: "play" }
//   #/puzzles/15x15:5-renju      { view: "puzzles", shape }
//   #/review/3x3:3/X/b2-a1-c3    { view: "review", game }
//     ?you=O&room=CODE           { you, code }: the player's side and the game's room, if any
//     &X=Ann&O=Bo                { names }
//   #CODE                        { view: "room", code, typed }: the code is null if it is not one
//   #/host/9x9:5?clock=300-3     { view: "room", terms }: a `shape` and a `clock`, if any

import { legalMoves } from "./position.js";
import { codeOf, isMark, nameOf, readShape, squareNamed } from "./squares.js";

const CODE = /^[\W_]*((?:[a-z\d][\s-]*){5}[a-z\d])(?![a-z\d])/i;

export const HOME = { view: "play" };

let show = null;
let isGoingBack = false;

/** Calls `onPlace` now, and whenever the address changes: with null, if it cannot be read. */
export function followAddress(onPlace) {
  show = () => {
    isGoingBack = false;
    onPlace(readPlace(location.hash));
  };
  window.addEventListener("hashchange", show);
  show();
}

export function goTo(place) {
  history.pushState({ from: location.hash }, "", linkTo(place));
  scrollTo(0, 0);
  show();
}

/** Like `goTo`, but Back will not return to the place that is left. */
export function replaceWith(place) {
  history.replaceState(history.state, "", linkTo(place));
  show();
}

/** By the browser's Back if that leads there, so that Forward returns. */
export function goUpTo(place) {
  if (isGoingBack) return; // it takes a moment, and a second one could leave the site
  if (history.state?.from !== hashOf(place)) return goTo(place);
  isGoingBack = true;
  history.back();
}

export const linkTo = (place) => location.href.split("#")[0] + hashOf(place);

/** The place of the room whose code or link this is, whatever text has come along with it. */
export function roomIn(text) {
  const typed =
    text
      .split("#")
      .pop()
      .replace(/^.*:\/\/.*\/(?=\w)/, "")
      .trim() || text;
  const code = CODE.exec(typed)?.[1].replace(/[\s-]/g, "").toUpperCase();
  return { view: "room", code: code ?? null, typed };
}

/** Seconds for each player and for each move, as in `300-3`. */
export function readClock(text) {
  const [seconds, increment] = /^(\d+)-(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  return seconds ? { seconds, increment } : null;
}

/** Text with a broken escape stays as it is. */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function hashOf({ view, shape, game, you, code, typed, terms, names }) {
  if (view === "play") return "";
  if (view === "puzzles") return `#/puzzles/${codeOf(shape)}`;
  if (terms) {
    const { shape, clock } = terms;
    return `#/host/${codeOf(shape)}${clock ? `?clock=${clock.seconds}-${clock.increment}` : ""}`;
  }
  if (view === "room") return `#${code ?? encodeURIComponent(typed)}`;
  const moves = game.moves.map((index) => nameOf(game.shape, index)).join("-");
  const fields = Object.entries({ you, room: code, X: names?.X, O: names?.O });
  const query = `${new URLSearchParams(fields.filter(([, value]) => value))}`;
  return `#/review/${codeOf(game.shape)}/${game.first}/${moves}${query && `?${query}`}`;
}

function readPlace(hash) {
  if (["", "#/"].includes(hash)) return HOME;
  if (!hash.startsWith("#/")) return roomIn(unescaped(hash.slice(1)));
  // Some apps escape the colon of a link that they pass on, or take in the stop that follows it.
  const [path, query] = hash
    .replace(/%3A/i, ":")
    .replace(/[.,;!)]+$/, "")
    .split("?");
  const { you, room = "", X, O, clock } = Object.fromEntries(new URLSearchParams(query));
  const [, view, board, first, moves = ""] = path.split("/");
  const shape = readShape(board);
  if (view === "host" && (shape || !board))
    return { view: "room", code: null, terms: { shape, clock: readClock(clock) } };
  if (view === "puzzles" && shape) return { view, shape };
  if (view !== "review" || !shape || !isMark(first)) return null;
  const game = { shape, first, moves: moves.split("-").map((name) => squareNamed(shape, name)) };
  if (legalMoves(game).length < game.moves.length) return null;
  return { view, game, you: isMark(you) ? you : null, code: roomIn(room).code, names: { X, O } };
}
