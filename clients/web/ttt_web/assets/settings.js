// The kind of game that the player has chosen. Local storage remembers it.

import { CLASSIC, readShape } from "./squares.js";
import { readText, writeText } from "./storage.js";

const PREFIX = "ttt.setting.";

export const CHOICES = {
  mode: ["computer", "two-players"],
  difficulty: ["easy", "medium", "hard"],
  level: ["1", "2", "3", "4", "5", "6", "7", "8"],
  first: ["you", "computer", "alternate"],
};
const DEFAULTS = { mode: "computer", difficulty: "medium", level: "3", first: "you" };

export function readSettings() {
  const settings = { ...DEFAULTS };
  for (const [name, choices] of Object.entries(CHOICES)) {
    const saved = readText(PREFIX + name);
    if (choices.includes(saved)) settings[name] = saved;
  }
  const shape = readShape(readText(`${PREFIX}board`)) ?? CLASSIC;
  return { ...settings, shape, name: readText(`${PREFIX}name`) ?? "" };
}

export function saveSetting(name, value) {
  writeText(PREFIX + name, value);
}
