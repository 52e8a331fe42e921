// A link for another device: to copy, to share, or to scan as a QR code.

import { fetchQr, ignoreFailure } from "./api.js";

const THIS_MACHINE = /^(localhost|.*\.localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;
const QUIET_ZONE = 4; // modules

/** Fills `holder` from the template. `label` says what to do with the link. */
export function setUpSharing(holder, label) {
  holder.append(document.getElementById("sharing").content.cloneNode(true));
  const [field, share, copy, said, onlyHere] = [
    "input",
    ".share",
    ".copy",
    "output",
    ".notice",
  ].map((selector) => holder.querySelector(selector));
  field.previousSibling.data = label;
  share.hidden = !navigator.share;
  // It is refused whenever the player closes the list of apps, which is no fault.
  share.addEventListener("click", () => navigator.share({ url: field.value }).catch(() => {}));
  copy.classList.toggle("primary", share.hidden);
  copy.addEventListener("click", () => {
    field.select();
    // Not navigator.clipboard, which a page lacks over plain HTTP.
    said.value = document.execCommand("copy") ? "The link is copied" : "Copy the selected link";
  });
  onlyHere.hidden = !THIS_MACHINE.test(location.hostname);
}

export function drawLink(holder, link) {
  const [field, code] = ["input", ".qr"].map((selector) => holder.querySelector(selector));
  if (field.value === link) return;
  field.value = link;
  holder.querySelector("output").value = "";
  code.hidden = true;
  if (THIS_MACHINE.test(location.hostname)) return; // no phone could follow it
  fetchQr(link).then((rows) => field.value === link && drawQr(code, rows), ignoreFailure);
}

function drawQr(code, rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const modules = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  code.firstElementChild.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  code.querySelector("path").setAttribute("d", modules.join(""));
  code.hidden = false;
}
