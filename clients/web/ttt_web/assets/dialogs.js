// The questions that the page asks.

import { element } from "./dom.js";

export function setUpDialogs() {
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", closeDialogs);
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
