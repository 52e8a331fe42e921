// The coach's review of a finished game. Moves are numbered from 1.

import { linkTo } from "./address.js";
import { fetchReview, REVIEW_MS } from "./api.js";
import { positionOf } from "./position.js";
import { OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, session } from "./storage.js";
import { cancelTask, runTask } from "./task.js";
import { placeOf } from "./words.js";

const THIS_TAB = "ttt.tab.review";
const ERRORS = { blunder: "??", missed_win: "?", mistake: "?", inaccuracy: "?!" };

/** It opens on the move that this tab showed last, or else on the one that decided the game. */
export function open({ view, game }) {
  const link = linkTo({ view, game });
  if (state.review?.link === link && state.review.report) {
    update({ view });
    return cancelTask();
  }
  const saved = session.load(THIS_TAB);
  const shown = saved?.link === link && isCount(saved.step) ? saved.step : null;
  update({ view, review: { link, game, step: game.moves.length, report: null } });
  if (shown) showMove(shown);
  runTask(async (signal) => {
    const report = await fetchReview(game, signal);
    amend("review", { report });
    showMove(shown ?? (report.turning_point ?? game.moves.length - 1) + 1);
  }, REVIEW_MS);
}

export function showMove(number) {
  const { link, game, report } = state.review;
  const step = Math.min(Math.max(number, 1), game.moves.length);
  if (report) session.save(THIS_TAB, { link, step });
  amend("review", { step });
}

export const actions = {
  previous: () => showMove(state.review.step - 1),
  next: () => showMove(state.review.step + 1),
  "previous-mistake": () => showMove(mistakeFrom(state.review, -1)),
  "next-mistake": () => showMove(mistakeFrom(state.review, 1)),
};

export function scene({ review, failure }) {
  const { game, step, report } = review;
  const plain = {
    position: positionOf(game, step),
    last: game.moves[step - 1],
    locked: true,
    status: failure ? "No review yet" : "Reviewing…",
    note: `Move ${step} of ${game.moves.length}`,
    words: "The coach looks hardest where the game turned.",
    actions: {
      back: true,
      "previous-mistake": Boolean(mistakeFrom(review, -1)),
      previous: step > 1,
      next: step < game.moves.length,
      "next-mistake": Boolean(mistakeFrom(review, 1)),
    },
  };
  if (!report) return plain;

  const move = report.moves[step - 1];
  const lostIt = report.turning_point === step - 1 && report.winner && move.grade === "blunder";
  const line = move.grade in ERRORS || move.grade === "lost" ? move.line : [];
  const isMissed = move.grade === "missed_win"; // its line starts from the position before
  const sign = move.grade in ERRORS ? ` (${ERRORS[move.grade]})` : "";
  const grade = inWords(move.grade ?? "not judged") + sign;
  return {
    ...plain,
    ...(isMissed && { position: positionOf(game, step - 1), last: undefined }),
    stars: move.better,
    line: { squares: line, first: isMissed ? move.player : OTHER[move.player] },
    status: lostIt ? `Move ${step} lost the game` : `Move ${step} of ${game.moves.length}`,
    mark: move.player,
    note: `${move.player} plays ${placeOf(game.shape, move.index)}: ${grade}`,
    words: move.comment,
    smallPrint: [
      move.better.length > 0 && "★ was better.",
      line.length > 0 &&
        `The numbers show ${isMissed ? "the win that was there" : "what follows"}.`,
    ],
    graph: {
      step,
      chances: report.moves.map(({ chance, player }) =>
        player === "X" ? (chance ?? 0.5) : 1 - (chance ?? 0.5),
      ),
      mistakes: mistakesIn(report),
      summary: ["X", "O"].map((side) => summary(report, side)).join(" "),
    },
  };
}

const inWords = (grade) => String(grade).replace("_", " ");

function mistakesIn(report) {
  const isOne = (move, place) => move.grade in ERRORS || place === report.turning_point;
  return report.moves.flatMap((move, place) => (isOne(move, place) ? place + 1 : []));
}

function mistakeFrom({ report, step }, direction) {
  const beyond = (report ? mistakesIn(report) : []).filter((each) => (each - step) * direction > 0);
  return direction > 0 ? beyond[0] : beyond.pop();
}

function summary(report, side) {
  const counts = Object.keys(ERRORS).flatMap((grade) => {
    const count = report.moves.filter(
      (move) => move.player === side && move.grade === grade,
    ).length;
    const noun = count === 1 ? inWords(grade) : `${inWords(grade)}s`.replace("cys", "cies");
    return count > 0 ? `${count} ${noun}` : [];
  });
  return `${side}: ${counts.join(", ") || "no mistakes"}.`;
}
