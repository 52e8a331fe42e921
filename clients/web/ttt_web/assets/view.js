// Shows a game and the score. Text goes in as text, never as markup.

import { drawBoard, focusBoard } from "./board.js";
import { RESULTS } from "./score.js";
import { noteOn, placeOf, statusOf } from "./words.js";

export const element = (id) => document.getElementById(id);

export function showGame(game) {
  const { lastMove, position } = game;
  drawBoard(game);
  setText("status", statusOf(game));
  setText("note", noteOn(game));
  // "O takes a corner" does not tell a screen reader which.
  setText("last-move", lastMove ? `Last move: ${placeOf(lastMove.index)}` : "");
  element("status").dataset.mark = game.failure ? "" : (position.winner ?? position.to_move ?? "");
  element("new-game").classList.toggle("primary", game.over);
  showFailure(game.failure);
}

export function showScore(score) {
  for (const result of RESULTS) setText(result, String(score[result]));
  element("score-warning").hidden = !score.warning;
  setText("score-warning", score.warning ?? "");
}

function showFailure(failure) {
  if (!failure && document.activeElement === element("retry")) focusBoard();
  element("failure").hidden = !failure;
  setText("failure-text", failure ?? "");
  if (failure) element("retry").focus();
}

// A screen reader would announce unchanged text again.
function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}
