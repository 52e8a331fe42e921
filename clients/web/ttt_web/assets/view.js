// Draws the state. Text goes in as text, never as markup.

import { drawBoard, focusBoard } from "./board.js";
import { drawGraph } from "./graph.js";
import { drawLegend } from "./legend.js";
import * as play from "./play.js";
import * as puzzles from "./puzzles.js";
import * as review from "./review.js";
import * as room from "./room.js";
import { strengthName } from "./settings.js";
import { signsIn } from "./signs.js";
import { codeOf, nameOf } from "./squares.js";
import { boardName, placeOf } from "./words.js";

/** Each can `open` a place, says what to show by its `scene`, has `actions`, and may `choose`. */
export const VIEWS = { play, puzzles, review, room };

export const element = (id) => document.getElementById(id);

const TITLES = { puzzles: "Puzzles · ", review: "Review · ", room: "Room · ", play: "" };

/** The square that is aimed at, or null. An aim lasts until the marks on the board change. */
export const aimIn = (position, { aim }) => (aim?.board === position.board ? aim.index : null);

export function draw(state) {
  const scene = VIEWS[state.view].scene(state);
  const { position, last, invitation } = scene;
  const aim = scene.locked ? null : aimIn(position, state);
  const focused = document.activeElement;
  document.title = `${TITLES[state.view]}Tic-tac-toe`;
  document.body.dataset.view = invitation ? "invitation" : state.view;
  const [signs, note] = [signsIn(scene), noteOn(state, scene, aim)];
  drawBoard(scene, signs, aim, state.waiting);
  element("status").dataset.mark = state.failure ? "" : (scene.mark ?? "");
  fitText("status", scene.status);
  fitText("note", note);
  drawLegend(position, note ? [] : signs); // they share a box
  // "O takes a corner" does not tell a screen reader which.
  setText("last-move", last === undefined ? "" : `Last move: ${placeOf(position, last)}`);
  drawCoach(scene, state.failure);
  drawActions(scene.actions);
  drawTally(scene.tally);
  drawGraph(scene.graph);
  drawSettings({
    ...state.settings,
    ...(state.view === "puzzles" && { shape: state.puzzles.shape }),
  });
  if (invitation) drawInvitation(invitation);
  element("score-warning").hidden = !(state.view === "play" && state.score.warning);
  setText("score-warning", state.score.warning);
  if (focused !== document.body && !isShown(document.activeElement)) focusBoard();
}

const isShown = (control) => control !== document.body && control.getClientRects().length > 0;

/** Text that is too long for its box is set smaller. */
function fitText(id, text, box = element(id)) {
  if (element(id).textContent === (text ?? "")) return;
  setText(id, text);
  box.scrollTop = 0;
  box.classList.remove("long");
  const overflows = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2;
  box.classList.toggle("long", overflows);
}

function noteOn({ remark, slow }, { position, note }, aim) {
  if (aim !== null) return `${nameOf(position, aim)}: tap again to place`;
  return remark || (slow ? "Waiting for the service" : note);
}

/** One box of a fixed size has the coach's words, or a failure in their place. */
function drawCoach({ words }, failure) {
  const coach = element("coach");
  const isNewFailure = failure && element("failure").hidden;
  element("failure").hidden = !failure;
  setText("failure-text", failure?.message);
  fitText("words", failure ? "" : words, coach);
  coach.classList.toggle("silent", !failure && !words);
  coach.tabIndex = coach.scrollHeight > coach.clientHeight ? 0 : -1;
  if (isNewFailure) element("retry").focus({ preventScroll: true });
}

/** An offer is false while its action cannot be used, or true, or "primary". */
export const offerOf = (action) => action?.offer ?? action;

/** An action is missing, or is an offer, or has both an `offer` and its button's `label`. */
function drawActions(actions) {
  for (const button of document.querySelectorAll("[data-action]")) {
    const action = actions[button.dataset.action];
    const offer = offerOf(action);
    button.hidden = action === undefined;
    if (action?.label && button.textContent !== action.label) button.textContent = action.label;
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
  for (const name of ["difficulty", "level"])
    element(`${name}-setting`).hidden = name !== strengthName(settings.shape);
  for (const group of document.querySelectorAll(".computer-only"))
    group.disabled = settings.mode !== "computer";
}

function drawInvitation({ link, code, isLocal }) {
  if (element("link").value !== link) element("link").value = link;
  setText("code", code);
  element("only-here").hidden = !isLocal;
  element("share").hidden = !navigator.share;
}

// A screen reader would announce unchanged text again.
function setText(id, text) {
  if (element(id).textContent !== (text ?? "")) element(id).textContent = text ?? "";
}
