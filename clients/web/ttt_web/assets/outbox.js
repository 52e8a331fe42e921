// Sends finished games to the service. Each is kept until the service has it.

import { ignoreFailure, sendRecord } from "./api.js";
import { playerKey } from "./key.js";
import { positionOf } from "./position.js";
import { local } from "./storage.js";

const PREFIX = "ttt.unsent.";

let delivering = Promise.resolve();

export function recordGame(game, result) {
  const { id, shape, strength, first, moves, assisted = false, resigned = false } = game;
  // A move with no ruling may have ended the game, and a finished game cannot be resigned.
  const ruledMoves = positionOf(game).isUnruled ? moves.slice(0, -1) : moves;
  const played = { first, moves: ruledMoves, assisted, resigned, played_at: new Date().toJSON() };
  local.save(PREFIX + id, { record: { id, ...shape, ...strength, ...played }, result });
  deliver();
}

/** As the service would list them, the newest first. */
export function unsentGames() {
  return waiting()
    .map(({ record, result }) => ({ ...record, result, human: "X" }))
    .reverse();
}

/** One round at a time. It never fails: what is not sent now is sent by a later round. */
export function deliver() {
  delivering = delivering.then(sendAll);
  return delivering;
}

function waiting() {
  return local
    .keysUnder(PREFIX)
    .flatMap((key) => local.load(key) ?? [])
    .filter(({ record }) => Array.isArray(record?.moves))
    .sort((a, b) => Date.parse(a.record.played_at) - Date.parse(b.record.played_at));
}

async function sendAll() {
  for (const { record } of waiting()) {
    try {
      await sendRecord(playerKey(), record);
    } catch (error) {
      ignoreFailure(error);
      if ([400, 422].includes(error.status)) continue; // it must not hold up the others
      if (error.status !== 409) return; // which says that another tab has sent it
    }
    local.remove(PREFIX + record.id);
  }
}
