// The settings' form: which of them the board has, and what is chosen.

import { element, setText } from "./dom.js";
import { strengthName } from "./settings.js";
import { allowsSwap2, isClassic, rulesFor, sizeOf } from "./squares.js";
import { aboutRules, aboutSwap2 } from "./vocabulary.js";
import { sizeName } from "./words.js";

export function drawSettings(settings, shape) {
  const { elements } = element("settings");
  drawBoardChoice(element("settings"), shape);
  for (const name of ["mode", "difficulty", "level", "first", "opening", "row_1"])
    elements[name].value = settings[name];
  for (const name of ["difficulty", "level"])
    element(`${name}-setting`).hidden = name !== strengthName(shape);
  element("opening-setting").hidden = !allowsSwap2(shape);
  const isSwap2 = allowsSwap2(shape) && settings.opening === "swap2";
  setText("opening-meaning", isSwap2 ? aboutSwap2(shape).meaning : "");
  element("row-setting").hidden = isClassic(shape);
  for (const group of document.querySelectorAll(".computer-only"))
    group.disabled = settings.mode !== "computer";
}

/** A form's size and rules, with the sentence on those rules. */
export function drawBoardChoice(form, shape) {
  const { board, rules } = form.elements;
  const own = board.querySelector(".own-board");
  const isPreset = [...board.options].some((each) => each.value === sizeOf(shape) && each !== own);
  Object.assign(own, { value: isPreset ? "" : sizeOf(shape), hidden: isPreset });
  if (own.text !== sizeName(shape)) own.text = sizeName(shape);
  board.value = sizeOf(shape);

  const offered = rulesFor(shape);
  const group = form.querySelector(".rules-setting");
  group.hidden = offered.length === 1;
  for (const choice of rules) choice.parentElement.hidden = !offered.includes(choice.value);
  rules.value = shape.rules;
  group.querySelector(".meaning").textContent = group.hidden ? "" : aboutRules(shape).meaning;
}
