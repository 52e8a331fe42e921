// Won, Lost and Draw, kept in local storage.
//
// Local storage has no transactions, so two tabs adding to one value could lose a game. Instead,
// each visit writes a tally under a key of its own, and the score is the sum of the tallies.

export const RESULTS = ["won", "lost", "draw"];

const PREFIX = "ttt.score.";
const FORMAT = 1;

const WARNINGS = {
  blocked: "This browser will not save the score, so it lasts until you leave the page.",
  damaged: "A damaged part of the saved score is kept but not counted. Reset deletes it.",
  newer: "Part of the score was saved by a newer version, and is not counted. Reload to update.",
};

let ownKey = newKey();
/** The results that storage refused. */
let unsaved = [];

/** The totals, and a `warning` if they are not the whole story. */
export function readScore() {
  const score = { ...emptyTally(), warning: unsaved.length > 0 ? WARNINGS.blocked : null };
  try {
    for (const key of savedKeys()) {
      const { tally, fault } = readTally(key);
      if (fault) score.warning ??= WARNINGS[fault];
      else for (const result of RESULTS) score[result] += tally[result];
    }
  } catch {
    score.warning = WARNINGS.blocked;
  }
  for (const result of unsaved) score[result] += 1;
  return score;
}

export function countResult(result) {
  try {
    if (readTally(ownKey).fault) ownKey = newKey();
    const { tally } = readTally(ownKey);
    tally[result] += 1;
    localStorage.setItem(ownKey, JSON.stringify(tally));
  } catch {
    unsaved.push(result);
  }
}

export function resetScore() {
  unsaved = [];
  try {
    for (const key of savedKeys()) localStorage.removeItem(key);
  } catch {
    // Blocked storage holds nothing to delete, and readScore reports it.
  }
}

function readTally(key) {
  const text = localStorage.getItem(key);
  if (text === null) return { tally: emptyTally() };
  let tally;
  try {
    tally = JSON.parse(text);
  } catch {
    return { fault: "damaged" };
  }
  if (tally?.format > FORMAT) return { fault: "newer" };
  const sound = tally?.format === FORMAT && RESULTS.every((result) => isCount(tally[result]));
  return sound ? { tally } : { fault: "damaged" };
}

function emptyTally() {
  return { format: FORMAT, won: 0, lost: 0, draw: 0 };
}

function isCount(value) {
  return Number.isSafeInteger(value) && value >= 0;
}

function savedKeys() {
  return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
}

// Not crypto.randomUUID, which a phone lacks when it loads the page over plain HTTP.
function newKey() {
  return PREFIX + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
