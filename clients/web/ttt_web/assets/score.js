// Won, Lost and Draw for each board, under each of its rules.
//
// Local storage has no transactions, so two tabs adding to one value could lose a game. Instead,
// each game writes a tally under its own id, and the score is the sum. So none counts twice.

import { recordGame } from "./outbox.js";
import { positionOf } from "./position.js";
import { CLASSIC, codeOf, isClassic, isFreestyle, readShape } from "./squares.js";
import { state, update } from "./state.js";
import { isCount, local } from "./storage.js";

const RESULTS = ["won", "lost", "draw"];
const PREFIX = "ttt.score.";
const NONE = { won: 0, lost: 0, draw: 0 };
const WARNINGS = {
  blocked: "This browser will not save the score, so it lasts until you leave the page.",
  damaged: "A damaged part of the saved score is kept but not counted. Reset deletes it.",
  newer: "Part of the score was saved by a newer version, and is not counted. Reload to update.",
};

export function refreshScore() {
  const score = { ...NONE, warning: null };
  for (const { tally, fault } of talliesOf(state.settings.shape)) {
    if (fault) score.warning ??= WARNINGS[fault];
    else for (const result of RESULTS) score[result] += tally[result];
  }
  update({ score: local.isSaving ? score : { ...score, warning: WARNINGS.blocked } });
}

/** Only a game against the computer counts, here and in the service's records. */
export function countGame(game) {
  const { id, shape, strength } = game;
  if (!strength || local.readText(PREFIX + id) !== null) return;
  const winner = game.resigned ? "O" : positionOf(game).winner;
  const result = { X: "won", O: "lost" }[winner] ?? "draw";
  recordGame(game, result);
  // The earliest format that can hold it, which earlier releases can still count.
  const format = isFreestyle(shape) ? 2 : 3;
  const kind = isClassic(shape) ? { format: 1 } : { format, board: codeOf(shape) };
  local.writeText(PREFIX + id, JSON.stringify({ ...kind, ...NONE, [result]: 1 }));
}

export function resetScore() {
  for (const { key, fault } of talliesOf(state.settings.shape))
    if (fault !== "newer") local.remove(key);
  refreshScore();
}

/** Those of one board, and those that cannot be read. */
function talliesOf(shape) {
  return local.keysUnder(PREFIX).flatMap((key) => {
    const tally = local.readRecord(key);
    if (tally?.format > 3) return { key, fault: "newer" };
    const board = tally?.format === 1 ? CLASSIC : readShape(tally?.board);
    if (!(board && RESULTS.every((result) => isCount(tally[result]))))
      return { key, fault: "damaged" };
    return codeOf(board) === codeOf(shape) ? { key, tally } : [];
  });
}
