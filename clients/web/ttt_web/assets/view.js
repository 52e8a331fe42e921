// Draws the state. Text goes in as text, never as markup.

import { drawBoard, focusBoard } from "./board.js";
import * as play from "./play.js";
import * as puzzles from "./puzzles.js";
import * as review from "./review.js";
import * as room from "./room.js";
import { codeOf, isClassic, nameOf } from "./squares.js";
import { boardName, placeOf } from "./words.js";

/** Each has `scene`, which says what to show, its `actions`, and `choose` if it takes moves. */
export const VIEWS = { play, puzzles, review, room };

export const element = (id) => document.getElementById(id);

export function draw(state) {
  const scene = VIEWS[state.view].scene(state);
  const { position, last, invitation } = scene;
  const focused = document.activeElement;
  document.body.dataset.view = invitation ? "invitation" : state.view;
  drawBoard(scene, state.aim, state.waiting);
  setText("status", scene.status);
  element("status").dataset.mark = state.failure ? "" : (scene.mark ?? "");
  setText("note", noteOn(state, scene));
  // "O takes a corner" does not tell a screen reader which.
  setText("last-move", last === undefined ? "" : `Last move: ${placeOf(position, last)}`);
  setText("words", scene.words);
  setText("small-print", scene.smallPrint?.filter(Boolean).join(" "));
  drawActions(scene.actions);
  drawTally(state.view === "play" ? scoreOf(state.score) : scene.tally);
  drawGraph(scene.graph);
  drawSettings({
    ...state.settings,
    ...(state.view === "puzzles" && { shape: state.puzzles.shape }),
  });
  if (invitation) drawInvitation(invitation);
  element("score-warning").hidden = !(state.view === "play" && state.score.warning);
  setText("score-warning", state.score.warning);
  drawFailure(state.failure);
  if (focused !== document.body && !document.activeElement.offsetParent) focusBoard();
}

function noteOn({ aim, remark, slow }, { position, note }) {
  if (aim !== null) return `${nameOf(position, aim)}: tap again to place`;
  return remark || (slow ? "Waiting for the service" : note);
}

function scoreOf({ won, lost, draw }) {
  return { Won: won, Lost: lost, Draw: draw };
}

/** An action is missing, or false while it cannot be used, or true, or "primary". */
function drawActions(actions) {
  for (const button of document.querySelectorAll("[data-action]")) {
    const offer = actions[button.dataset.action];
    button.hidden = offer === undefined;
    button.setAttribute("aria-disabled", !offer);
    button.classList.toggle("primary", offer === "primary");
  }
}

function drawTally(tally) {
  const counts = Object.entries(tally || {});
  element("score").hidden = counts.length === 0;
  element("score")
    .querySelectorAll("p")
    .forEach((part, place) => {
      part.hidden = !counts[place];
      [part.firstChild.textContent, part.lastChild.textContent] = counts[place] ?? [];
    });
}

function drawGraph(graph) {
  element("graph").hidden = !graph;
  if (!graph) return;
  const { chances, step, mistakes, summary } = graph;
  const x = (number) => (100 * (number - 1)) / Math.max(chances.length - 1, 1);
  const point = (number) => `${x(number)},${100 * (1 - chances[number - 1])}`;
  element("chances").setAttribute(
    "points",
    `0,100 ${chances.map((_, at) => point(at + 1)).join(" ")} 100,100`,
  );
  element("mistakes").setAttribute("d", mistakes.map((number) => `M${point(number)}h0`).join(""));
  element("current").setAttribute("d", `M${x(step)},0v100`);
  Object.assign(element("step"), { max: chances.length, value: step });
  const percent = Math.round(100 * chances[step - 1]);
  element("step").setAttribute("aria-valuetext", `Move ${step}: X has ${percent}%`);
  setText("summary", summary);
}

function drawSettings(settings) {
  const { elements } = element("settings");
  const code = codeOf(settings.shape);
  const isPreset = [...elements.board.options].some(
    (each) => each.value === code && each.id !== "own-board",
  );
  Object.assign(element("own-board"), { value: isPreset ? "" : code, hidden: isPreset });
  setText("own-board", boardName(settings.shape));
  elements.board.value = code;
  for (const name of ["mode", "difficulty", "level", "first"])
    elements[name].value = settings[name];
  element("difficulties").hidden = !isClassic(settings.shape);
  element("levels").hidden = isClassic(settings.shape);
  for (const group of document.querySelectorAll(".computer-only"))
    group.disabled = settings.mode !== "computer";
}

function drawInvitation({ link, code, isLocal }) {
  if (element("link").value !== link) element("link").value = link;
  setText("code", code);
  element("only-here").hidden = !isLocal;
  element("share").hidden = !navigator.share;
}

function drawFailure(failure) {
  const isNew = failure && element("failure").hidden;
  element("failure").hidden = !failure;
  setText("failure-text", failure?.message);
  if (isNew) element("retry").focus();
}

// A screen reader would announce unchanged text again.
function setText(id, text) {
  if (element(id).textContent !== (text ?? "")) element(id).textContent = text ?? "";
}
