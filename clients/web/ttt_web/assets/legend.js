// The key to the signs on the board. A screen reader is told their squares too.

import { element, make, redraw } from "./dom.js";
import { sampleOf, styleOf } from "./faces.js";
import { isClassic } from "./squares.js";
import { placeOf } from "./words.js";

export function drawLegend(shape, signs) {
  element("legend").className = styleOf(shape);
  redraw("legend", [styleOf(shape), signs], () => signs.map((sign) => entryFor(shape, sign)));
}

function entryFor(shape, { name, squares, look }) {
  const places = squares.map((index) => placeOf(shape, index));
  const where = make("span", {}, `: ${places.join(isClassic(shape) ? "; " : ", ")}`);
  // A comment may not name every star.
  if (isClassic(shape) || !look.starred) where.className = "spoken-only";
  return make("li", {}, sampleOf(look), make("span", {}, name, where));
}
