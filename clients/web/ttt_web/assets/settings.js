// The mode, the difficulty and the first move. The form holds them; local storage remembers them.

const PREFIX = "ttt.setting.";

const form = document.getElementById("settings");

/** Restores the saved choices, and calls `onChange` after each new one. */
export function setUpSettings(onChange) {
  for (const choice of form.querySelectorAll("input")) {
    if (recall(choice.name) === choice.value) choice.checked = true;
  }
  disableUnused();
  form.addEventListener("change", ({ target }) => {
    remember(target.name, target.value);
    disableUnused();
    onChange();
  });
}

export function readSettings() {
  return {
    againstComputer: choicesFor("mode").value === "computer",
    difficulty: choicesFor("difficulty").value,
    firstMove: choicesFor("first").value,
  };
}

export function chooseNext(name) {
  const choices = [...choicesFor(name)];
  const current = choices.findIndex((choice) => choice.checked);
  choices[(current + 1) % choices.length].click();
}

function choicesFor(name) {
  return form.elements[name];
}

function disableUnused() {
  for (const group of form.querySelectorAll(".computer-only")) {
    group.disabled = !readSettings().againstComputer;
  }
}

function recall(name) {
  try {
    return localStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    // The choice still holds for this visit.
  }
}
