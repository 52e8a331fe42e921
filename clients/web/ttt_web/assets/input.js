// The keys, and a guard against the second half of a double tap.

import { focusBoard, isBoardShown, moveCursor } from "./board.js";

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PIXELS = 30;
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  k: [-1, 0],
  j: [1, 0],
  h: [0, -1],
  l: [0, 1],
};

/** `onKey` takes a key in small letters, and says whether it had a use. */
export function setUpKeys(onKey) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const key = event.key.toLowerCase();
    if (usesKey(event.target, key)) return;

    if (["escape", "enter"].includes(key) && event.target.closest("#settings")) {
      focusBoard();
      event.preventDefault();
    } else if (!event.repeat && onKey(key)) event.preventDefault();
    else if (key in STEPS && isBoardShown()) {
      moveCursor(...STEPS[key]);
      event.preventDefault();
    }
  });
}

/** Whether the key belongs to the control that has the focus. */
function usesKey(control, key) {
  if (control.matches("[type=text]")) return key !== "escape";
  if (control.matches("input")) return key.startsWith("arrow");
  if (control.matches("select, #coach")) return key === "arrowup" || key === "arrowdown";
  return false;
}

/** A button may change what is under the finger, so a quick second tap there is dropped. */
export function dropDoubleTaps() {
  let last = null;
  const guard = (event) => {
    if (event.detail === 0) return; // from the keyboard
    const button = event.target.closest("button:not(.square)");
    const isSecond =
      last &&
      event.timeStamp - last.time < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;
    if (isSecond && !(button === last.button && "repeats" in button.dataset)) {
      event.stopPropagation();
      event.preventDefault();
    } else if (event.type === "click") {
      last = button && { button, time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  };
  // A list opens on the press, before there is a click.
  for (const type of ["mousedown", "click"]) document.addEventListener(type, guard, true);
}
