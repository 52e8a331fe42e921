// The coach's review of a finished game. Moves are numbered from 1.

import { fetchReview, REVIEW_MS } from "./api.js";
import { runErrand } from "./errand.js";
import { IN_PLAY, isClassic, nameOf, OTHER, positionAfter } from "./squares.js";
import { amend, state, update } from "./state.js";

const ERRORS = { blunder: "??", missed_win: "?", mistake: "?", inaccuracy: "?!" };

export function openReview({ shape, first, moves }) {
  const review = {
    game: { shape, first, moves },
    step: moves.length,
    judged: null,
    from: state.view,
  };
  update({ view: "review", review, aim: null, remark: "" });
  runErrand(async (signal) => {
    const judged = await fetchReview(review.game, signal);
    amend("review", { judged, step: (judged.turning_point ?? moves.length - 1) + 1 });
  }, REVIEW_MS);
}

export function goTo(step) {
  amend("review", { step: Math.min(Math.max(step, 1), state.review.game.moves.length) });
}

export const actions = {
  previous: () => goTo(state.review.step - 1),
  next: () => goTo(state.review.step + 1),
  "previous-mistake": () => goTo(mistakeFrom(state.review, -1)),
  "next-mistake": () => goTo(mistakeFrom(state.review, 1)),
};

export function scene({ review }) {
  const { game, step, judged } = review;
  const after = (count) => ({
    ...(judged && count === game.moves.length ? judged : IN_PLAY),
    ...positionAfter(game.shape, game.first, game.moves.slice(0, count)),
  });
  const plain = {
    position: after(step),
    last: game.moves[step - 1],
    locked: true,
    status: "Reviewing…",
    note: "The coach looks hardest where the game turned",
    actions: {
      back: true,
      "previous-mistake": Boolean(mistakeFrom(review, -1)),
      previous: step > 1,
      next: step < game.moves.length,
      "next-mistake": Boolean(mistakeFrom(review, 1)),
    },
  };
  if (!judged) return plain;

  const move = judged.moves[step - 1];
  const lostIt = judged.turning_point === step - 1 && judged.winner && move.grade === "blunder";
  const line = move.grade in ERRORS || move.grade === "lost" ? move.line : [];
  const isMissed = move.grade === "missed_win"; // its line starts from the position before
  const played = isClassic(game.shape)
    ? move.player
    : `${move.player} ${nameOf(game.shape, move.index)}`;
  return {
    ...plain,
    ...(isMissed && { position: after(step - 1), last: undefined }),
    stars: move.better,
    line: { squares: line, first: isMissed ? move.player : OTHER[move.player] },
    status: lostIt ? `Move ${step} lost the game` : `Move ${step} of ${game.moves.length}`,
    mark: move.player,
    note: `${played}${ERRORS[move.grade] ?? ""}: ${inWords(move.grade ?? "not judged")}`,
    words: move.comment,
    smallPrint: [
      move.better.length > 0 && "★ was better.",
      line.length > 0 &&
        `The numbers show ${isMissed ? "the win that was there" : "what follows"}.`,
    ],
    graph: {
      step,
      chances: judged.moves.map(({ chance, player }) =>
        player === "X" ? (chance ?? 0.5) : 1 - (chance ?? 0.5),
      ),
      mistakes: mistakesIn(judged),
      summary: ["X", "O"].map((side) => summary(judged, side)).join(" "),
    },
  };
}

const inWords = (grade) => String(grade).replace("_", " ");

function mistakesIn(judged) {
  const isOne = (move, place) => move.grade in ERRORS || place === judged.turning_point;
  return judged.moves.flatMap((move, place) => (isOne(move, place) ? place + 1 : []));
}

function mistakeFrom({ judged, step }, direction) {
  const beyond = (judged ? mistakesIn(judged) : []).filter((each) => (each - step) * direction > 0);
  return direction > 0 ? beyond[0] : beyond.pop();
}

function summary(judged, side) {
  const counts = Object.keys(ERRORS).flatMap((grade) => {
    const count = judged.moves.filter(
      (move) => move.player === side && move.grade === grade,
    ).length;
    const noun = count === 1 ? inWords(grade) : `${inWords(grade)}s`.replace("cys", "cies");
    return count > 0 ? `${count} ${noun}` : [];
  });
  return `${side}: ${counts.join(", ") || "no mistakes"}.`;
}
