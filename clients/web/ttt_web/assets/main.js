// Connects the address and the controls to the views.

import { followAddress, goTo, goUpTo, HOME, replaceWith, STUDY } from "./address.js";
import { focusBoard, setUpBoard } from "./board.js";
import { offerKey, setUpCarrying, showKey } from "./carrying.js";
import { ask, askForABoard, closeDialogs, setUpDialogs } from "./dialogs.js";
import { element } from "./dom.js";
import { askForAGame, setUpFiles } from "./files.js";
import { follow, leave } from "./following.js";
import { setUpHelp, showHelp } from "./help.js";
import { dropDoubleTaps, setUpKeys } from "./input.js";
import { askAboutAFriend, askForAName, setUpInviting } from "./inviting.js";
import { deliver } from "./outbox.js";
import { newGame, resign as resignGame, restoreGame } from "./play.js";
import { showMove } from "./review.js";
import { resign as resignRoom, stayIn } from "./room.js";
import { refreshScore, resetScore } from "./score.js";
import { CHOICES, changeSettings, readSettings, strengthName } from "./settings.js";
import { EMPTY, isClassic, readShape, shapeOf, withRules } from "./squares.js";
import { drawWith, state, update } from "./state.js";
import { aimIn, draw, offerOf, VIEWS } from "./view.js";
import { boardName } from "./words.js";

const scene = () => VIEWS[state.view].scene(state);
const openPuzzles = () => goTo({ view: "puzzles", shape: state.settings.shape });
const openStudy = () => goTo(STUDY);
const openHelp = () => showHelp(state.view, shapeOf(scene().position));

// Where Back leads from a view, and the other views that it may have been reached from.
const WAYS_BACK = {
  review: [HOME, ["history"]],
  practice: [STUDY, ["review"]],
  history: [STUDY],
};

// Those that lead from one view to another, or ask a question first.
const ACTIONS = {
  review: () => goTo(scene().review),
  history: () => goTo({ view: "history" }),
  "last-room": () => goTo({ view: "room", code: state.lastRoom.code }),
  rename: askForAName,
  carry: showKey,
  back() {
    if (state.room) goUpTo({ view: "room", code: state.room.code });
    else goUpTo(...(WAYS_BACK[state.view] ?? [HOME]));
  },
  leave() {
    const goHome = () => goUpTo(HOME);
    if (!scene().actions.resign) return goHome();
    const detail = `Your seat is kept${state.room.news.clock ? ", but the clocks run on" : ""}.`;
    ask("Leave the game?", `${detail} The first screen has the way back.`, "Leave", goHome);
  },
  resign() {
    if (state.room) ask("Resign this game?", "Your friend wins it.", "Resign", resignRoom);
    else ask("Resign this game?", "It counts as a loss.", "Resign", resignGame);
  },
};
// A key does the first of its actions that the scene has.
const KEYS = {
  n: ["new", "next-puzzle", "rematch", "next-moment", "suggested"],
  b: ["previous-moment"],
  g: ["turning-point", "history"],
  t: ["lesson"],
  f: ["find"],
  i: ["hint"],
  u: ["undo", "again"],
  r: ["review"],
  s: ["solution", "line-next", "answer"],
  d: ["daily", "draw"],
  c: ["decline"],
  x: ["take-x", "resign"],
  o: ["take-o"],
  escape: ["done", "answer", "back", "leave"],
  ",": ["previous", "line-back"],
  ".": ["next", "line-next"],
  arrowleft: ["previous", "line-back"],
  arrowright: ["next", "line-next"],
  "[": ["previous-mistake"],
  "]": ["next-mistake"],
};
const PLAY_KEYS = {
  m: () => chooseNext("mode"),
  d: () => chooseNext(strengthName(state.settings.shape)),
  f: () => chooseNext("first"),
  b: () => element("settings").elements.board.focus(),
  o: askAboutAFriend,
  p: openPuzzles,
  s: openStudy,
};

function showPlace(place) {
  if (!place) {
    replaceWith(HOME);
    return update({ remark: "That link is cut short or mistyped" });
  }
  if (place.view === "key") return offerKey(place.key);
  closeDialogs();
  // The view that is left may not be drawn without its room, so the new one opens first.
  VIEWS[place.view].open(place);
  stayIn(place);
  update({ aim: null, remark: "" });
}

function act(name) {
  if (offerOf(scene().actions[name])) (VIEWS[state.view].actions[name] ?? ACTIONS[name])();
}

function choose(index, isRough) {
  // After a wrong try, another free square is another try.
  if (scene().nextTryBy && scene().position.board[index] === EMPTY) act("again");
  const { locked, position } = scene();
  if (position.forbidden?.includes(index)) return update({ aim: { index, board: position.board } });
  if (locked) return;
  if (position.board[index] !== EMPTY) update({ aim: null, remark: "That square is taken" });
  else if (isRough && aimIn(position, state) !== index)
    update({ aim: { index, board: position.board } });
  else {
    update({ aim: null });
    VIEWS[state.view].choose(index);
  }
}

function useKey(key) {
  const { actions, position } = scene();
  const action = KEYS[key]?.find((name) => name in actions);
  if (action) act(action);
  else if (key === "?") openHelp();
  else if (state.view === "play" && key in PLAY_KEYS) PLAY_KEYS[key]();
  else if (/^[1-9]$/.test(key) && isClassic(position)) {
    // The focus follows, or a later arrow or Enter would reach a control and change the game.
    focusBoard(Number(key) - 1);
    choose(Number(key) - 1);
  } else return false;
  return true;
}

function chooseNext(name) {
  const choices = CHOICES[name];
  const next = choices[(choices.indexOf(state.settings[name]) + 1) % choices.length];
  if (name === "mode" || state.settings.mode === "computer") chooseSettings({ [name]: next });
}

function chooseSettings(changes) {
  if (state.view === "puzzles") return replaceWith({ view: "puzzles", shape: changes.shape });
  changeSettings(changes);
  newGame("O");
}

function useSetting({ name, value }) {
  const shape = state.view === "puzzles" ? state.puzzles.shape : state.settings.shape;
  const chooseSize = (size) => chooseSettings({ shape: withRules(size, shape.rules) });
  if (name === "row_1") changeSettings({ row_1: value });
  else if (name === "rules") chooseSettings({ shape: withRules(shape, value) });
  else if (name !== "board") chooseSettings({ [name]: value });
  else if (value !== "custom") chooseSize(readShape(value));
  else {
    update({}); // the list goes back to the board in play, in case this is cancelled
    askForABoard(shape, chooseSize);
  }
}

function askToReset() {
  const detail = `This deletes the score for ${boardName(state.settings.shape)}.`;
  ask("Reset the score?", detail, "Reset", resetScore);
}

const onClick = (id, handler) => element(id).addEventListener("click", handler);

dropDoubleTaps();
setUpKeys(useKey);
setUpBoard(choose);
setUpDialogs();
setUpHelp();
setUpFiles();
setUpInviting();
setUpCarrying();
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", () => act(button.dataset.action));
}
onClick("retry", () => state.failure.retry());
onClick("open-puzzles", openPuzzles);
onClick("open-friend", askAboutAFriend);
onClick("open-file", askForAGame);
onClick("open-help", openHelp);
onClick("reset", askToReset);
onClick("open-study", openStudy);
element("settings").addEventListener("change", ({ target }) => useSetting(target));
element("step").addEventListener("input", ({ target }) => showMove(Number(target.value)));
// Another tab may change the score, even while this one waits in the back-forward cache.
for (const type of ["storage", "pageshow"]) window.addEventListener(type, refreshScore);
// A phone that was locked or offline may hold a wait that will never end.
for (const type of ["online", "focus"]) window.addEventListener(type, follow);
window.addEventListener("online", deliver);
window.addEventListener("pagehide", leave);
window.addEventListener("pageshow", ({ persisted }) => persisted && follow());
document.addEventListener("visibilitychange", () => document.hidden || follow());

update({ settings: readSettings() });
restoreGame();
followAddress(showPlace);
drawWith(draw);
deliver();
