// What the coach draws on the board. One list of signs gives the faces, their labels and the legend.
//
// A scene's `picture` may have: the move `played`, with its `badge`; `stars`; the names of those two
// (`playedIs`, `starsAre`); the `imagined` moves of a line; the move whose theme it is `about`; and
// the `side` whose point of view it takes. `litIs` renames the theme's marks.

import { EMPTY, OTHER } from "./squares.js";

/** Each has a `name`, its `squares` and their `look`. */
export function signsIn({ position, picture = {} }) {
  const { played, playedIs = "Played", badge, stars = [], starsAre } = picture;
  const { imagined = [], about, side } = picture;
  const markAt = (index) =>
    imagined.find((move) => move.index === index)?.player ?? position.board[index];
  const cells = cellsOf(about).filter((index) => about.theme !== "space" || index !== played);
  const marks = cells.filter((index) => markAt(index) !== EMPTY);
  const theirs = marks.filter((index) => markAt(index) !== side);
  const isTrap = about?.theme === "forbidden_block"; // which has marks of both sides
  const isDanger = isTrap || 2 * theirs.length > marks.length;
  const [tone, usualName] = isDanger ? ["danger", "Danger"] : ["idea", "The idea"];
  const name = picture.litIs ?? (isTrap ? "The trap" : usualName);
  const forbidden = imagined.length > 0 ? [] : (position.forbidden ?? []);
  const signed = [...stars, ...forbidden];
  return [
    { name, squares: marks, look: { mark: markAt(isDanger ? theirs[0] : marks[0]), lit: tone } },
    {
      name: playedIs,
      squares: played === undefined ? [] : [played],
      look: { mark: markAt(played), last: true, badge },
    },
    { name: starsAre, squares: stars, look: { starred: true } },
    {
      name: "Imagined",
      squares: imagined.map((move) => move.index),
      look: { imagined: imagined.at(-1)?.player },
    },
    {
      name: "To come",
      squares: cells.filter((index) => markAt(index) === EMPTY && !signed.includes(index)),
      look: { coming: tone },
    },
    { name: "Forbidden", squares: forbidden, look: { forbidden: true } },
  ].filter((sign) => sign.squares.length > 0);
}

/** A scene in which a forbidden square has been tried: why it is, and the lines that make it so. */
export function withFoul(scene, { comment, cells }) {
  const picture = {
    about: { theme_cells: cells },
    litIs: "Its lines",
    side: OTHER[scene.position.to_move],
  };
  // In a room, the clocks have the coach's place.
  return { ...scene, picture, ...(scene.match ? { note: comment } : { note: "", words: comment }) };
}

// A winning move has no theme, and is about its line.
const cellsOf = (move) =>
  (move?.reason === "win" && !move.theme ? move.reason_cells : move?.theme_cells) ?? [];
