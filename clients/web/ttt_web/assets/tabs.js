// A browser opens only six connections to a service, for all its tabs, and a wait in a room holds
// one. So only the few tabs that were used last may wait. The others ask from time to time.

import { randomId } from "./storage.js";

const MOST_WAITING = 3;

const thisTab = randomId();
const channel = new BroadcastChannel("ttt.waiting");
const usedSince = new Set();

export const mayWait = () => usedSince.size < MOST_WAITING;

/** Tells the other tabs that this one is in use. */
export function claimWait() {
  usedSince.clear();
  channel.postMessage(thisTab);
}

export function onWaitLost(handler) {
  channel.onmessage = ({ data: tab }) => {
    const couldWait = mayWait();
    usedSince.add(tab);
    if (couldWait && !mayWait()) handler();
  };
}
