// A list whose entries lead somewhere: games, lessons and themes.

import { goTo } from "./address.js";
import { element, make, redraw } from "./dom.js";

/** Each has a `title`, a `detail` and a `place`, and may have a `tone`. An empty list is hidden. */
export function drawEntries(id, entries = []) {
  element(id).parentElement.hidden = entries.length === 0;
  redraw(id, entries, () => entries.map(entryFor));
}

function entryFor({ title, detail, place, tone = "" }) {
  const button = make(
    "button",
    { type: "button", className: `entry ${tone}`, disabled: !place, onclick: () => goTo(place) },
    make("b", {}, title),
    " ",
    make("small", {}, detail),
  );
  return make("li", {}, button);
}
