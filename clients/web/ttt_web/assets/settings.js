// The kind of game that the player has chosen. Local storage remembers it.

import { allowsSwap2, CLASSIC, isClassic, readShape, sizeOf, withRules } from "./squares.js";
import { state, update } from "./state.js";
import { local } from "./storage.js";

const PREFIX = "ttt.setting.";

export const CHOICES = {
  mode: ["computer", "two-players"],
  difficulty: ["easy", "medium", "hard"],
  level: ["1", "2", "3", "4", "5", "6", "7", "8"],
  first: ["you", "computer", "alternate"],
  opening: ["plain", "swap2"],
  row_1: ["top", "bottom"],
  last_opener: ["X", "O"], // of a finished game, so that Alternate goes on at the next visit
};
const DEFAULTS = {
  mode: "computer",
  difficulty: "medium",
  level: "3",
  first: "you",
  opening: "plain",
  row_1: "top",
  last_opener: "O",
};

/** The setting, and the API's field, that says how well the computer plays on a board. */
export const strengthName = (shape) => (isClassic(shape) ? "difficulty" : "level");

export function isStrength(strength, shape) {
  const name = strengthName(shape);
  return CHOICES[name].includes(`${strength[name]}`);
}

export function readSettings() {
  const settings = { ...DEFAULTS };
  for (const [name, choices] of Object.entries(CHOICES)) {
    const saved = local.readText(PREFIX + name);
    if (choices.includes(saved)) settings[name] = saved;
  }
  const size = readShape(local.readText(`${PREFIX}board`)) ?? CLASSIC;
  const shape = withRules(size, local.readText(`${PREFIX}rules`));
  return { ...settings, shape, name: local.readText(`${PREFIX}name`) ?? "" };
}

export function changeSettings(changes) {
  const { shape, ...texts } = changes;
  if (shape) Object.assign(texts, { board: sizeOf(shape), rules: shape.rules });
  for (const [name, text] of Object.entries(texts)) local.writeText(PREFIX + name, text);
  update({ settings: { ...state.settings, ...changes } });
}

/** The settings that a game was started with. */
export function settingsOf({ shape, strength, first, swap2 }) {
  const board = { shape, ...(allowsSwap2(shape) && { opening: swap2 ? "swap2" : "plain" }) };
  if (!strength) return { ...board, mode: "two-players" };
  const name = strengthName(shape);
  const opener =
    state.settings.first !== "alternate" && { X: "you", O: "computer" }[swap2?.opener ?? first];
  return {
    ...board,
    mode: "computer",
    [name]: `${strength[name]}`,
    ...(opener && { first: opener }),
  };
}
