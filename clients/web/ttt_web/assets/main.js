// Connects the controls and the keys to the game.

import { focusBoard, moveCursor, setUpBoard } from "./board.js";
import { Game } from "./game.js";
import { countResult, readScore, resetScore } from "./score.js";
import { chooseNext, readSettings, setUpSettings } from "./settings.js";
import { element, showGame, showScore } from "./view.js";

const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  k: [-1, 0],
  j: [1, 0],
  h: [0, -1],
  l: [0, 1],
};
const ACTIONS = {
  n: nextGame,
  m: () => chooseNext("mode"),
  d: () => chooseNext("difficulty"),
  f: () => chooseNext("first"),
  "?": () => element("help").toggleAttribute("open"),
};

let game = null;
let round = 0;

function firstGame() {
  round = 0;
  startGame();
}

function nextGame() {
  round += 1;
  startGame();
}

function startGame() {
  const { againstComputer, difficulty, firstMove } = readSettings();
  const computerOpens = firstMove === "alternate" ? round % 2 === 1 : firstMove === "computer";
  const first = againstComputer && computerOpens ? "O" : "X";
  game?.abandon();
  game = new Game(
    { againstComputer, difficulty, first },
    { onChange: () => showGame(game), onFinish: countGame },
  );
  game.play();
}

function countGame() {
  if (!game.againstComputer) return;
  countResult({ X: "won", O: "lost" }[game.position.winner] ?? "draw");
  refreshScore();
}

function refreshScore() {
  showScore(readScore());
}

// The focus follows, or a later arrow or Enter would reach a control and wipe the board.
function placeByKey(index) {
  if (game.locked) return;
  focusBoard(index);
  game.place(index);
}

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || element("reset-dialog").open) return;
  const key = event.key.toLowerCase();
  // In a group of choices, the arrows belong to the browser.
  if (key.startsWith("arrow") && event.target.matches("input")) return;

  if (key in STEPS) moveCursor(...STEPS[key]);
  else if (event.repeat) return;
  else if (key in ACTIONS) ACTIONS[key]();
  else if (/^[1-9]$/.test(key)) placeByKey(Number(key) - 1);
  else return;
  event.preventDefault();
}

setUpBoard((index) => game.place(index));
setUpSettings(firstGame);
element("new-game").addEventListener("click", nextGame);
element("retry").addEventListener("click", () => game.retry());
element("reset").addEventListener("click", () => element("reset-dialog").showModal());
element("confirm-reset").addEventListener("click", () => {
  resetScore();
  refreshScore();
});
document.addEventListener("keydown", handleKey);
// Another tab may change the score, even while this one waits in the back-forward cache.
window.addEventListener("storage", refreshScore);
window.addEventListener("pageshow", refreshScore);

refreshScore();
firstGame();
