// The key to the signs on the board. A screen reader is told their squares too.

import { element } from "./dom.js";
import { sampleOf, styleOf } from "./faces.js";
import { isClassic } from "./squares.js";
import { placeOf } from "./words.js";

const legend = element("legend");
let drawn = "";

export function drawLegend(shape, signs) {
  const wanted = JSON.stringify([styleOf(shape), signs]);
  if (wanted === drawn) return; // a screen reader would announce it again
  drawn = wanted;
  legend.className = styleOf(shape);
  legend.replaceChildren(
    ...signs.map(({ name, squares, look }) => {
      const [item, text, where] = ["li", "span", "span"].map((tag) => document.createElement(tag));
      const places = squares.map((index) => placeOf(shape, index));
      where.textContent = `: ${places.join(isClassic(shape) ? "; " : ", ")}`;
      // A comment may not name every star.
      if (isClassic(shape) || !look.starred) where.className = "spoken-only";
      text.append(name, where);
      item.append(sampleOf(look), text);
      return item;
    }),
  );
}
