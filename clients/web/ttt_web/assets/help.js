// The help, for the view and the board that it is opened from.

import { fetchVocabulary, ignoreFailure } from "./api.js";
import { element, setText } from "./dom.js";
import { sampleOf, styleOf } from "./faces.js";
import { allowsSwap2, isClassic } from "./squares.js";
import { oneAtATime } from "./task.js";

const IN_WORDS = { ".": "empty", "*": "star" };

const renewAsking = oneAtATime();

export function setUpHelp() {
  element("help").addEventListener("keydown", (event) => {
    if (event.key !== "?" || event.repeat) return;
    event.stopPropagation(); // or the page would open it again
    element("help").close();
  });
}

export function showHelp(view, shape) {
  const board = [
    isClassic(shape) ? "classic" : "large",
    shape.rules,
    allowsSwap2(shape) && "swap2",
  ];
  for (const part of element("help").querySelectorAll("[data-views], [data-board]")) {
    const { views = view, board: only = board[0] } = part.dataset;
    part.hidden = !views.split(" ").includes(view) || !board.includes(only);
  }
  for (const part of element("help").querySelectorAll(".k")) part.textContent = shape.k;
  element("help").showModal();
  element("help-text").scrollTop = 0;
  element("help-text").focus(); // so that the arrows scroll it
  showVocabulary(shape);
}

// Not a task, which would cancel the one that the player is waiting for.
async function showVocabulary(shape) {
  const signal = renewAsking();
  element("vocabulary").replaceChildren();
  for (const id of ["help-rules", "help-swap2", "no-vocabulary"]) setText(id, "");
  try {
    const { terms, rules, swap2 } = await fetchVocabulary(shape, signal);
    const { name, meaning } = rules.find((each) => each.rules === shape.rules);
    setText("help-rules", `This board is played as ${name}. ${meaning}`);
    setText("help-swap2", swap2?.meaning);
    element("vocabulary").className = styleOf(shape);
    element("vocabulary").replaceChildren(...terms.map(entryFor));
  } catch (error) {
    ignoreFailure(error);
    if (!signal.aborted) setText("no-vocabulary", `They are missing. ${error.message}`);
  }
}

function entryFor({ name, meaning, diagram: rows }) {
  const entry = element("term").content.firstElementChild.cloneNode(true);
  const diagram = entry.querySelector(".diagram");
  entry.querySelector("b").textContent = name;
  entry.querySelector("span").textContent = meaning;
  const spoken = rows.map((row) => [...row].map((cell) => IN_WORDS[cell] ?? cell).join(" "));
  diagram.setAttribute("aria-label", `${name}: ${spoken.join("; ")}`);
  diagram.style.setProperty("--columns", rows[0].length);
  diagram.append(
    ...[...rows.join("")].map((cell) =>
      sampleOf(cell === "*" ? { starred: true } : { mark: cell }),
    ),
  );
  return entry;
}
