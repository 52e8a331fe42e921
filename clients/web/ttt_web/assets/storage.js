// Local storage. What the browser will not keep is kept here, until the page is left.

const refused = new Map();
let isBlocked = false;

export const isSaving = () => !isBlocked && refused.size === 0;

export function readText(key) {
  return refused.get(key) ?? guarded(() => localStorage.getItem(key)) ?? null;
}

export function writeText(key, text) {
  try {
    localStorage.setItem(key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}

export function remove(key) {
  refused.delete(key);
  guarded(() => localStorage.removeItem(key));
}

export function keysUnder(prefix) {
  const keys = new Set([...(guarded(() => Object.keys(localStorage)) ?? []), ...refused.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** A JSON value with its `format`. Null if there is none, or if it is damaged. */
export function readRecord(key) {
  try {
    const record = JSON.parse(readText(key));
    return Number.isInteger(record?.format) ? record : null;
  } catch {
    return null;
  }
}

/** A record of format 1. One that a later version wrote is neither read nor changed. */
export function load(key) {
  const record = readRecord(key);
  return record?.format === 1 ? record : null;
}

/** Null deletes it. */
export function save(key, fields) {
  if (readRecord(key)?.format > 1) return;
  if (fields) writeText(key, JSON.stringify({ ...fields, format: 1 }));
  else remove(key);
}

export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

// Not crypto.randomUUID, which a phone lacks when it loads the page over plain HTTP.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function guarded(use) {
  try {
    return use();
  } catch {
    isBlocked = true;
    return null;
  }
}
