// The one piece of work that the player is waiting for. A new one cancels the one before.

import { ServiceError } from "./api.js";
import { update } from "./state.js";

const SLOW_MS = 1000;

/** A function that aborts the signal that it gave last, and gives a new one. */
export function oneAtATime() {
  let latest = new AbortController();
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest.signal;
  };
}

const renew = oneAtATime();

export function cancelTask() {
  renew();
  update({ waiting: false, slow: false, failure: null });
}

/** `work` passes the signal to all that it waits for, so a late reply reaches nobody. */
export async function runTask(work, expectedMs = 0) {
  const signal = renew();
  const slowTimer = setTimeout(
    () => signal.aborted || update({ slow: true }),
    SLOW_MS + expectedMs,
  );
  update({ waiting: true, slow: false, failure: null });
  let failure = null;
  try {
    await work(signal);
  } catch (error) {
    if (!(signal.aborted || error instanceof ServiceError)) throw error;
    failure = { message: error.message, retry: () => runTask(work, expectedMs) };
  }
  clearTimeout(slowTimer);
  if (!signal.aborted) update({ waiting: false, slow: false, failure });
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
