// Draws a room's match: the two players, their clocks and the score.

import { element, setText } from "./dom.js";

const LOW_MS = 20_000;
const LOW_SHARE = 0.25; // of a short clock

let tick;

export function drawMatch(match) {
  element("players").hidden = !match;
  clearTimeout(tick);
  if (!match) return;
  const { players, you, draws, phase, to_move: mover } = match.news;
  for (const mark of ["X", "O"]) {
    const player = players[mark];
    setText(`name-${mark}`, player?.name ?? (mark === you ? "You" : player ? "Friend" : "Nobody"));
    setText(`presence-${mark}`, player ? (player.present ? "here" : "away") : "");
    element(`player-${mark}`).classList.toggle("away", !player?.present);
    element(`player-${mark}`).classList.toggle("to-move", phase === "playing" && mark === mover);
  }
  setText("wins", `${players.X.wins}–${players.O?.wins ?? 0}`);
  setText("draws", draws ? `${draws} drawn` : "");
  drawClocks(match);
}

/** From the deadline, since a hidden tab's timers are slowed and a locked phone's are stopped. */
function drawClocks(match) {
  const { players, you, clock, clock_runs_for: running } = match.news;
  const low = Math.min(LOW_MS, 1000 * LOW_SHARE * clock?.seconds);
  const timeOf = (mark) =>
    Math.max(players[mark]?.time_left_ms - (mark === running ? Date.now() - match.heardAt : 0), 0);
  for (const mark of ["X", "O"]) {
    setText(`clock-${mark}`, clock && players[mark] ? minutesIn(timeOf(mark)) : "");
    element(`clock-${mark}`).classList.toggle("low", timeOf(mark) <= low);
  }
  setText(
    "time-warning",
    running && running === you && timeOf(you) <= low ? "Your time is low" : "",
  );
  if (running && timeOf(running) > 0)
    tick = setTimeout(() => drawClocks(match), timeOf(running) % 1000 || 1000);
}

function minutesIn(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
