// The questions that the page asks.

import { codeIn, goTo } from "./address.js";
import { element } from "./dom.js";
import { changeSettings } from "./settings.js";
import { state } from "./state.js";

export function setUpDialogs() {
  element("friend-dialog").addEventListener("input", ({ target }) => {
    element("join").disabled = !codeIn(target.form.elements.code.value);
  });
  element("board-form").addEventListener("input", limitK);
}

export function closeDialogs() {
  document.querySelector("dialog[open]")?.close();
}

export function ask(question, detail, verb, onYes) {
  element("question").textContent = question;
  element("question-detail").textContent = detail;
  element("yes").textContent = verb;
  show("question-dialog", onYes);
}

export function askForABoard(shape, onShape) {
  const { elements } = element("board-form");
  for (const name of ["width", "height", "k"]) elements[name].value = shape[name];
  limitK();
  show("board-dialog", ({ width, height, k }) =>
    onShape({ width: +width.value, height: +height.value, k: +k.value }),
  );
}

export function askAboutAFriend() {
  const { name, shape } = state.settings;
  element("own-name").value = name;
  element("host").textContent = `Host a room on ${shape.width}×${shape.height}`;
  show("friend-dialog", ({ player, code }) => {
    changeSettings({ name: player.value.trim() });
    goTo({ view: "room", code: codeIn(code.value) });
    code.value = "";
    element("join").disabled = true;
  });
}

/** `onYes` is called if the dialog's form is sent, and not if it is cancelled. */
export function show(id, onYes) {
  element(id).querySelector("form").onsubmit = (event) => {
    if (!event.submitter?.formNoValidate) onYes(event.target.elements);
  };
  element(id).showModal();
}

function limitK() {
  const { width, height, k } = element("board-form").elements;
  k.max = Math.max(width.value, height.value);
}
