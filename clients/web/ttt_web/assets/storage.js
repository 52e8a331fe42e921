// The browser's storage. What it will not keep is kept here, until the page is left.

class Store {
  #name;
  #refused = new Map();
  #isBlocked = false;

  constructor(name) {
    this.#name = name;
  }

  get isSaving() {
    return !this.#isBlocked && this.#refused.size === 0;
  }

  readText(key) {
    return this.#refused.get(key) ?? this.#guarded((storage) => storage.getItem(key)) ?? null;
  }

  writeText(key, text) {
    try {
      window[this.#name].setItem(key, text);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, text);
    }
  }

  remove(key) {
    this.#refused.delete(key);
    this.#guarded((storage) => storage.removeItem(key));
  }

  keysUnder(prefix) {
    const keys = new Set([...(this.#guarded(Object.keys) ?? []), ...this.#refused.keys()]);
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  /** A JSON value with its `format`. Null if there is none, or if it is damaged. */
  readRecord(key) {
    try {
      const record = JSON.parse(this.readText(key));
      return Number.isInteger(record?.format) ? record : null;
    } catch {
      return null;
    }
  }

  /** A record of that format or an earlier one. A later one is neither read nor changed. */
  load(key, format = 1) {
    const record = this.readRecord(key);
    return record?.format >= 1 && record.format <= format ? record : null;
  }

  /** Null deletes it. */
  save(key, fields, format = 1) {
    if (this.readRecord(key)?.format > format) return;
    if (fields) this.writeText(key, JSON.stringify({ ...fields, format }));
    else this.remove(key);
  }

  #guarded(use) {
    try {
      return use(window[this.#name]);
    } catch {
      this.#isBlocked = true;
      return null;
    }
  }
}

/** Shared by all tabs, and kept for good. */
export const local = new Store("localStorage");
/** This tab's own, and kept through a reload. */
export const session = new Store("sessionStorage");

export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;

// Not crypto.randomUUID, which a phone lacks when it loads the page over plain HTTP.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
