// Connects the controls to the four views.

import { focusBoard, setUpBoard } from "./board.js";
import { cancelErrand } from "./errand.js";
import { dropDoubleTaps, setUpKeys } from "./input.js";
import { carryOn, newGame, restoreGame } from "./play.js";
import { openPuzzles } from "./puzzles.js";
import { goTo, openReview } from "./review.js";
import { codeIn, follow, hostRoom, joinRoom, leaveRoom, resign } from "./room.js";
import { refreshScore, resetScore } from "./score.js";
import { CHOICES, readSettings, saveSetting } from "./settings.js";
import { codeOf, EMPTY, isClassic, readShape } from "./squares.js";
import { drawWith, state, update } from "./state.js";
import { draw, element, VIEWS } from "./view.js";
import { boardName } from "./words.js";

const scene = () => VIEWS[state.view].scene(state);

// Those that lead from one view to another.
const ACTIONS = {
  review: () => openReview(scene().game),
  back() {
    update({ view: state.view === "review" ? state.review.from : "play", aim: null, remark: "" });
    if (state.view === "play") carryOn();
    else cancelErrand();
  },
  leave() {
    const leave = () => {
      history.pushState(null, "", location.href.split("#")[0]);
      followAddress();
    };
    if (scene().actions.resign)
      ask("Leave the game?", "Your seat is kept, and the link takes you back.", "Leave", leave);
    else leave();
  },
  resign: () => ask("Resign this game?", "Your friend wins it.", "Resign", resign),
};
const KEYS = {
  n: ["new", "next-puzzle", "rematch"],
  i: ["hint"],
  u: ["undo"],
  r: ["review"],
  s: ["solution"],
  d: ["daily"],
  x: ["resign"],
  escape: ["back", "leave"],
  ",": ["previous"],
  ".": ["next"],
  arrowleft: ["previous"],
  arrowright: ["next"],
  "[": ["previous-mistake"],
  "]": ["next-mistake"],
};
const PLAY_KEYS = {
  m: () => chooseNext("mode"),
  d: () => chooseNext(isClassic(state.settings.shape) ? "difficulty" : "level"),
  f: () => chooseNext("first"),
  b: () => element("settings").elements.board.focus(),
  o: askAboutAFriend,
  p: openPuzzles,
};

function act(name) {
  if (scene().actions[name]) (VIEWS[state.view].actions[name] ?? ACTIONS[name])();
}

function choose(index, isRough) {
  const { locked, position } = scene();
  if (locked) return;
  if (isRough && state.aim !== index && position.board[index] === EMPTY) update({ aim: index });
  else {
    update({ aim: null });
    VIEWS[state.view].choose(index);
  }
}

function useKey(key) {
  const { actions, locked, position } = scene();
  const action = KEYS[key]?.find((name) => name in actions);
  if (action) act(action);
  else if (key === "?") toggleHelp();
  else if (state.view === "play" && key in PLAY_KEYS) PLAY_KEYS[key]();
  else if (/^[1-9]$/.test(key) && isClassic(position) && !locked) {
    // The focus follows, or a later arrow or Enter would reach a control and wipe the board.
    focusBoard(Number(key) - 1);
    choose(Number(key) - 1);
  } else return false;
  return true;
}

function toggleHelp() {
  if (element("help").toggleAttribute("open")) element("help").scrollIntoView({ block: "nearest" });
}

function chooseNext(name) {
  const choices = CHOICES[name];
  const next = choices[(choices.indexOf(state.settings[name]) + 1) % choices.length];
  if (name === "mode" || state.settings.mode === "computer") changeSetting(name, next);
}

function changeSetting(name, value) {
  if (state.view === "puzzles") return openPuzzles(readShape(value));
  saveSetting(name, value);
  const change = name === "board" ? { shape: readShape(value) } : { [name]: value };
  update({ settings: { ...state.settings, ...change } });
  newGame("O");
}

/** Shows a dialog. `onYes` is called if its form is sent, and not if it is cancelled. */
function open(id, onYes) {
  element(id).querySelector("form").onsubmit = (event) => {
    if (!event.submitter?.formNoValidate) onYes(event.target.elements);
  };
  element(id).showModal();
}

function ask(question, detail, verb, onYes) {
  element("question").textContent = question;
  element("question-detail").textContent = detail;
  element("yes").textContent = verb;
  open("question-dialog", onYes);
}

function askForABoard() {
  const { elements } = element("board-form");
  for (const [name, size] of Object.entries(state.settings.shape)) elements[name].value = size;
  limitK();
  update({}); // the list goes back to the board in play, in case this is cancelled
  open("board-dialog", ({ width, height, k }) =>
    changeSetting("board", codeOf({ width: +width.value, height: +height.value, k: +k.value })),
  );
}

function limitK() {
  const { width, height, k } = element("board-form").elements;
  k.max = Math.max(width.value, height.value);
}

function askAboutAFriend() {
  element("own-name").value = state.settings.name;
  element("host").textContent =
    `Host a room on ${state.settings.shape.width}×${state.settings.shape.height}`;
  open("friend-dialog", ({ player, code }) => {
    saveSetting("name", player.value.trim());
    update({ settings: { ...state.settings, name: player.value.trim() } });
    if (codeIn(code.value)) location.hash = codeIn(code.value);
    else hostRoom();
    code.value = "";
    element("join").disabled = true;
  });
}

/** A room's code in the address means that room. */
function followAddress() {
  const code = codeIn(location.hash);
  if (code) return joinRoom(code);
  leaveRoom();
  carryOn();
}

function copyLink() {
  element("link").select();
  // Not navigator.clipboard, which a page lacks over plain HTTP.
  update({
    remark: document.execCommand("copy") ? "The link is copied" : "Copy the selected link",
  });
}

const onClick = (id, handler) => element(id).addEventListener("click", handler);

dropDoubleTaps();
setUpKeys(useKey);
setUpBoard(choose);
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", () => act(button.dataset.action));
}
onClick("retry", () => state.failure.retry());
onClick("open-puzzles", () => openPuzzles());
onClick("open-friend", askAboutAFriend);
onClick("copy", copyLink);
// It is refused whenever the player closes the list of apps, which is no fault.
onClick("share", () => navigator.share({ url: element("link").value }).catch(() => {}));
onClick("reset", () =>
  ask(
    "Reset the score?",
    `This deletes the score for ${boardName(state.settings.shape)}.`,
    "Reset",
    resetScore,
  ),
);
element("settings").addEventListener("change", ({ target }) =>
  target.value === "custom" ? askForABoard() : changeSetting(target.name, target.value),
);
element("friend-dialog").addEventListener("input", ({ target }) => {
  element("join").disabled = !codeIn(target.form.elements.code.value);
});
element("board-form").addEventListener("input", limitK);
element("step").addEventListener("input", ({ target }) => goTo(Number(target.value)));
window.addEventListener("hashchange", followAddress);
// Another tab may change the score, even while this one waits in the back-forward cache.
for (const type of ["storage", "pageshow"]) window.addEventListener(type, refreshScore);
// A phone that was locked or offline may hold a wait that will never end.
window.addEventListener("online", follow);
document.addEventListener("visibilitychange", follow);

update({ settings: readSettings() });
restoreGame();
drawWith(draw);
followAddress();
