// The key under which the service keeps this player's games and progress.

import { local, randomId } from "./storage.js";

const STORED = "ttt.key";
const MOST_EARLIER = 10;

export const isKey = (text) => typeof text === "string" && /^[!-~][ -~]{14,254}[!-~]$/.test(text);

/** Null until one is needed. Read afresh each time, since another tab may have changed it. */
export function storedKey() {
  const key = local.load(STORED)?.key;
  return isKey(key) ? key : null;
}

export function playerKey() {
  if (!storedKey()) takeKey(randomId());
  return storedKey() ?? fallback;
}

/** Those that a link has replaced, the latest first. */
export const earlierKeys = () => [local.load(STORED)?.earlier].flat().filter(isKey);

/** The key that it replaces is kept, so that no history is lost. */
export function takeKey(key) {
  const earlier = [storedKey(), ...earlierKeys()].filter((each) => each && each !== key);
  local.save(STORED, { key, earlier: earlier.slice(0, MOST_EARLIER) });
}

/** They go round. */
export function takeEarlierKey() {
  const [key, ...rest] = earlierKeys();
  local.save(STORED, { key, earlier: [...rest, storedKey()] });
}

const fallback = randomId(); // while a later version's record is in the way
