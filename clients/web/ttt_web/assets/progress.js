// Draws the top of Study: today's practice, and the rating with its trend.

import { element, setText } from "./dom.js";
import { counted } from "./words.js";

const LEAST_RANGE = 100; // so that a small change does not fill the picture

export function drawProgress(progress) {
  for (const id of ["today", "rating"]) element(id).hidden = !progress;
  if (!progress) return;
  const { next, done_today: done, left_today: left, unexamined_games: unexamined } = progress;
  setText("today-count", `${done} of ${done + left}`);
  Object.assign(element("today-bar"), { max: Math.max(done + left, 1), value: done });
  setText("suggestion", next.comment);
  setText("examining", unexamined ? `Looking for mistakes in ${counted(unexamined, "game")}…` : "");

  const { rating, deviation, comment, trend, rulesName } = progress;
  setText("rating-heading", `Your rating${rulesName && `: ${rulesName}`}`);
  setText("rating-value", rating === null ? "" : `${rating}`);
  setText("deviation", rating === null ? "" : `± ${deviation}`);
  setText("rating-comment", comment);
  drawTrend(trend);
}

function drawTrend(trend) {
  element("trend").toggleAttribute("hidden", trend.length < 2);
  if (trend.length < 2) return;
  const [low, high] = [Math.min(...trend), Math.max(...trend)];
  const y = (rating) =>
    50 - (100 * (rating - (low + high) / 2)) / Math.max(high - low, LEAST_RANGE);
  const points = trend.map((rating, place) => `${(100 * place) / (trend.length - 1)},${y(rating)}`);
  element("trend-line").setAttribute("d", `M${points.join("L")}`);
  element("trend-end").setAttribute("d", `M${points.at(-1)}v.1`);
}
