// Each view's address, and the browser's history of them. A `place` is an address, once read:
//
//   (no #)                       { view: "play" }
//   #/puzzles/15x15:5-renju      { view: "puzzles", shape }
//   #/review/3x3:3/X/b2-a1-c3    { view: "review", game }
//     ?you=O&room=CODE           { you, code }: the player's side and the game's room, if any
//     &X=Ann&O=Bo                { names }
//   #/study, #/history           { view }
//   #/practice                   { view: "practice" }: today's
//     ?lesson=fork               { lesson }
//     /15x15:5?theme=four        { shape, theme }: the lesson on that theme
//   #/key/KEY                    { view: "key", key }, which is left at once
//   #CODE                        { view: "room", code, typed }: the code is null if it is not one
//   #/host/9x9:5?clock=300-3     { view: "room", terms }: a `shape` and a `clock`, if any

import { legalMoves } from "./position.js";
import { codeOf, isMark, nameOf, readShape, squareNamed } from "./squares.js";

const CODE = /^[\W_]*((?:[a-z\d][\s-]*){5}[a-z\d])(?![a-z\d])/i;

export const HOME = { view: "play" };
export const STUDY = { view: "study" };

let show = null;
let isGoingBack = false;

/**
 * Calls `onPlace` now, and whenever the address changes: with null, if it cannot be read. A place
 * `isChosen` if a button led to it, and not a reload, Back or Forward.
 */
export function followAddress(onPlace) {
  show = (isChosen = false) => {
    isGoingBack = false;
    const place = readPlace(location.hash);
    onPlace(place && { ...place, isChosen });
  };
  window.addEventListener("hashchange", () => show());
  show();
}

export function goTo(place) {
  history.pushState({ from: location.hash }, "", linkTo(place));
  scrollTo(0, 0);
  show(true);
}

/** Like `goTo`, but Back will not return to the place that is left. */
export function replaceWith(place) {
  history.replaceState(history.state, "", linkTo(place));
  show();
}

/** By the browser's Back if that leads there, or to one of `orViews`, so that Forward returns. */
export function goUpTo(place, orViews = []) {
  if (isGoingBack) return; // it takes a moment, and a second one could leave the site
  const from = history.state?.from;
  const isBehind = from === hashOf(place) || (from && orViews.includes(readPlace(from)?.view));
  if (!isBehind) return goTo(place);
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

function hashOf(place) {
  const { view, shape, game, code, terms, lesson, theme } = place;
  if (view === "play") return "";
  if (view === "key") return `#/key/${encodeURIComponent(place.key).replace(/[.!)]/g, escaped)}`;
  if (terms) {
    const clock = terms.clock && `${terms.clock.seconds}-${terms.clock.increment}`;
    return joined(["host", codeOf(terms.shape)], { clock });
  }
  if (view === "room") return `#${code ?? encodeURIComponent(place.typed)}`;
  if (view !== "review") return joined([view, shape && codeOf(shape)], { lesson, theme });
  const moves = game.moves.map((index) => nameOf(game.shape, index)).join("-");
  const query = { you: place.you, room: code, X: place.names?.X, O: place.names?.O };
  return joined([view, codeOf(game.shape), game.first, moves], query);
}

// Or it would be taken for the end of a sentence.
const escaped = (character) => `%${character.charCodeAt(0).toString(16)}`;

function joined(path, fields) {
  const query = `${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;
  return `#/${path.filter(Boolean).join("/")}${query && `?${query}`}`;
}

function readPlace(hash) {
  if (["", "#/"].includes(hash)) return HOME;
  if (!hash.startsWith("#/")) return roomIn(unescaped(hash.slice(1)));
  // Some apps take in the stop that follows a link, or escape its colon.
  const [path, query] = hash.replace(/[.,;!)]+$/, "").split("?");
  const [, view, board, first, moves = ""] = path.split("/").map(unescaped);
  const {
    you,
    room = "",
    X,
    O,
    clock,
    lesson,
    theme,
  } = Object.fromEntries(new URLSearchParams(query));
  const shape = readShape(board);
  if (view === "key") return { view, key: board };
  if (["study", "history"].includes(view)) return { view };
  if (view === "practice") return shape && theme ? { view, shape, theme } : { view, lesson };
  if (view === "host" && (shape || !board))
    return { view: "room", code: null, terms: { shape, clock: readClock(clock) } };
  if (view === "puzzles" && shape) return { view, shape };
  if (view !== "review" || !shape || !isMark(first)) return null;
  const game = { shape, first, moves: moves.split("-").map((name) => squareNamed(shape, name)) };
  if (legalMoves(game).length < game.moves.length) return null;
  return { view, game, you: isMark(you) ? you : null, code: roomIn(room).code, names: { X, O } };
}
