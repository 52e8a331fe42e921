// Each view's address, and the browser's history of them. A `place` is an address, once read:
//
//   (no #)                       { view: "play" }
//   #/puzzles/15x15:5-renju      { view: "puzzles", shape }
//   #/review/3x3:3/X/b2-a1-c3    { view: "review", game }
//     ?you=O&room=CODE           { you, code }: the player's side and the game's room, if any
//     &X=Ann&O=Bo                { names }
//   #CODE, or #/host to make one { view: "room", code }

import { legalMoves } from "./position.js";
import { codeOf, isMark, nameOf, readShape, squareNamed } from "./squares.js";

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

/** The code in a link, or as it was typed. The service says whether a room has it. */
export function codeIn(text) {
  const code = text
    .split("#")
    .pop()
    .replace(/[\s-]|%20/g, "")
    .toUpperCase();
  return /^[A-Z0-9]{1,12}$/.test(code) ? code : null;
}

function hashOf({ view, shape, game, you, code, names }) {
  if (view === "play") return "";
  if (view === "puzzles") return `#/puzzles/${codeOf(shape)}`;
  if (view === "room") return code ? `#${code}` : "#/host";
  const moves = game.moves.map((index) => nameOf(game.shape, index)).join("-");
  const fields = Object.entries({ you, room: code, X: names?.X, O: names?.O });
  const query = `${new URLSearchParams(fields.filter(([, value]) => value))}`;
  return `#/review/${codeOf(game.shape)}/${game.first}/${moves}${query && `?${query}`}`;
}

function readPlace(hash) {
  if (!hash.startsWith("#/")) return codeIn(hash) ? { view: "room", code: codeIn(hash) } : HOME;
  // Some apps escape the colon of a link that they pass on.
  const [path, query] = hash.replace(/%3A/i, ":").split("?");
  const [, view, board, first, moves = ""] = path.split("/");
  const shape = readShape(board);
  if (view === "host") return { view: "room", code: null };
  if (view === "puzzles" && shape) return { view, shape };
  if (view !== "review" || !shape || !isMark(first)) return null;
  const game = { shape, first, moves: moves.split("-").map((name) => squareNamed(shape, name)) };
  if (legalMoves(game).length < game.moves.length) return null;
  const { you, room = "", X, O } = Object.fromEntries(new URLSearchParams(query));
  return { view, game, you: isMark(you) ? you : null, code: codeIn(room), names: { X, O } };
}
