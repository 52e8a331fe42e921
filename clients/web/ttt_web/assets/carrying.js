// Carries the player's key to another device, and takes one that comes by a link.

import { linkTo, replaceWith, STUDY } from "./address.js";
import { fetchRecords, ignoreFailure } from "./api.js";
import { ask, closeDialogs } from "./dialogs.js";
import { element } from "./dom.js";
import { earlierKeys, isKey, playerKey, storedKey, takeEarlierKey, takeKey } from "./key.js";
import { deliver, unsentGames } from "./outbox.js";
import { forgetPuzzle } from "./puzzles.js";
import { drawLink, setUpSharing } from "./sharing.js";
import { update } from "./state.js";

const TAKEN = "This browser now shares that link's games and progress";

export function setUpCarrying() {
  setUpSharing(element("key-link"), "Open this link there");
  element("earlier-key").addEventListener("click", () => {
    closeDialogs();
    takeEarlierKey();
    showStudy("This browser has its earlier key again");
  });
}

export function showKey() {
  drawLink(element("key-link"), linkTo({ view: "key", key: playerKey() }));
  element("earlier-key").hidden = earlierKeys().length === 0;
  element("key-dialog").showModal();
}

/** The key leaves the address, and so the browser's history, before anything else is done. */
export async function offerKey(key) {
  const take = () => {
    takeKey(key);
    showStudy(TAKEN);
  };
  if (!isKey(key)) return showStudy("That link's key is cut short or mistyped");
  if (key === storedKey()) return showStudy("This browser has that key already");
  if (!storedKey()) return take();
  showStudy("");
  if (!(await mayHaveGames())) return take();
  const detail =
    "This browser has games under a key of its own, which will no longer be listed. " +
    "“Another device” in Study can bring that key back.";
  ask("Change to the link's key?", detail, "Change", take);
}

async function mayHaveGames() {
  await deliver();
  try {
    return unsentGames().length + (await fetchRecords(playerKey(), { limit: 1 })).games.length > 0;
  } catch (error) {
    ignoreFailure(error);
    return true;
  }
}

function showStudy(remark) {
  forgetPuzzle();
  replaceWith(STUDY);
  update({ remark });
}
