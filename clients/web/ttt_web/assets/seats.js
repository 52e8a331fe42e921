// The seats that this browser has in rooms, and the way back to the last of them.

import { fetchRoom, ignoreFailure } from "./api.js";
import { update } from "./state.js";
import { local } from "./storage.js";

const PREFIX = "ttt.seat.";
const LAST = "ttt.last_room";

/** Null if this browser has no seat in that room. */
export function seatKey(code) {
  const key = local.load(PREFIX + code)?.key;
  return /^[0-9a-f]{32}$/.test(key) ? key : null;
}

export const keepSeat = (code, key) => local.save(PREFIX + code, { key });
export const rememberRoom = (code) => local.save(LAST, { code });

/** Offers it at once, and then finds out whether it is still there, and in play. */
export async function offerLastRoom() {
  const code = local.load(LAST)?.code;
  update({ lastRoom: seatKey(code) && { code, isInPlay: false } });
  if (!seatKey(code)) return;
  try {
    // With no key, or the friend would be told that the player is back.
    const { phase } = await fetchRoom(`/${code}`, null, null);
    update({ lastRoom: { code, isInPlay: phase === "playing" } });
  } catch (error) {
    if (error.code !== "not_found") return ignoreFailure(error);
    local.save(LAST, null);
    update({ lastRoom: null });
  }
}
