// Draws the state.

import { drawBoard, focusBoard } from "./board.js";
import { element, fitText, setText } from "./dom.js";
import { drawEntries } from "./entries.js";
import { drawSettings } from "./form.js";
import { drawGraph } from "./graph.js";
import * as history from "./history.js";
import { drawInviting } from "./inviting.js";
import { drawLegend } from "./legend.js";
import { drawMatch } from "./match.js";
import * as play from "./play.js";
import { drawProgress } from "./progress.js";
import * as puzzles from "./puzzles.js";
import * as review from "./review.js";
import * as room from "./room.js";
import { signsIn, withFoul } from "./signs.js";
import { isClassic, nameOf, shapeOf } from "./squares.js";
import * as study from "./study.js";
import { capitalised, placeOf } from "./words.js";

/** Each can `open` a place, says what to show by its `scene`, has `actions`, and may `choose`. */
export const VIEWS = { play, puzzles, practice: puzzles, review, room, study, history };

/** The square that is aimed at, or null. An aim lasts until the marks on the board change. */
export const aimIn = (position, { aim }) => (aim?.board === position.board ? aim.index : null);

export function draw(state) {
  const shown = VIEWS[state.view].scene(state);
  const { position, last } = shown;
  const aim = aimIn(position, state);
  const foul = position.fouls?.find(({ index }) => index === aim);
  const scene = foul ? withFoul(shown, foul) : shown;
  const focused = document.activeElement;
  document.title = `${state.view === "play" ? "" : `${capitalised(state.view)} · `}Tic-tac-toe`;
  showParts(scene.screen ?? state.view);
  const [signs, note] = [signsIn(scene), noteOn(state, scene, foul || scene.locked ? null : aim)];
  drawBoard(scene, signs, {
    aim: foul || !scene.locked ? aim : null,
    waiting: state.waiting,
    turned: state.settings.row_1 === "bottom" && !isClassic(position),
  });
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
  drawSettings(state.settings, state[state.view]?.shape ?? shapeOf(position));
  setText("about-game", scene.about);
  setText("file-notes", scene.notes);
  drawMatch(scene.match);
  drawInviting(scene);
  drawProgress(scene.progress);
  for (const list of ["roomGames", "themes", "lessons", "records"]) drawEntries(list, scene[list]);
  setText("warning", scene.warning || "");
  if (focused !== document.body && !isShown(document.activeElement)) focusBoard();
}

/** A part that only some screens have names them in its `data-in`. Most views have one screen. */
function showParts(view) {
  if (document.body.dataset.view === view) return;
  document.body.dataset.view = view;
  for (const part of document.querySelectorAll("[data-in]"))
    part.classList.toggle("elsewhere", !part.dataset.in.split(" ").includes(view));
}

const isShown = (control) => control !== document.body && control.getClientRects().length > 0;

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
