// The coach's review of a finished game. The service judges and words it.
//
// `step` is the move that is shown, from 1, and `depth` how far into its line the player has gone.

import { goTo, linkTo } from "./address.js";
import { fetchPosition, fetchReview, ignoreFailure, REVIEW_MS } from "./api.js";
import { download, notesOn } from "./files.js";
import { lineActions, lineScene, nextStep } from "./line.js";
import { noteInReview } from "./news.js";
import { positionOf, ruled } from "./position.js";
import * as retry from "./retry.js";
import { OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, session } from "./storage.js";
import { cancelTask, oneAtATime, runTask } from "./task.js";
import { themeName } from "./vocabulary.js";
import { boardName } from "./words.js";

const THIS_TAB = "ttt.tab.review";
const ERRORS = ["blunder", "missed_win", "mistake", "inaccuracy"];
const TOO_LATE = ["lost", "hopeless"];

const renewAsking = oneAtATime();

export const { choose } = retry;

/** It opens where this tab left it, or else on what the player has most to learn from. */
export function open({ view, game, you, names }) {
  const link = linkTo({ view, game, you, names });
  if (state.review?.link === link && state.review.report) {
    update({ view });
    cancelTask();
    return showMove(state.review.step, state.review.attempt && {});
  }
  const saved = session.load(THIS_TAB);
  const shown = saved?.link === link && isCount(saved.step) ? saved.step : null;
  const about = { link, game, you, names, notes: notesOn(link) };
  update({ view, review: { ...about, step: game.moves.length, depth: 0, report: null } });
  if (shown) showMove(shown);
  runTask(async (signal) => {
    const report = await fetchReview(game, you, signal);
    amend("review", { report });
    showMove(shown ?? momentsOf(report, you)[0] ?? turningPoint(report) ?? game.moves.length);
    if (shown && saved.is_trying && canRetry(state.review)) actions.find();
  }, REVIEW_MS);
}

/** With an `attempt`, the player is to find a better one. */
export function showMove(number, attempt = null) {
  const { link, game, report, attempt: old } = state.review;
  const step = Math.min(Math.max(number, 1), game.moves.length);
  if (old) cancelTask();
  if (report) session.save(THIS_TAB, { link, step, is_trying: Boolean(attempt) });
  update({ aim: null });
  amend("review", { step, depth: 0, attempt });
  askForRuling(positionOf(game, attempt ? step - 1 : step));
}

/** It marks the forbidden squares. The review can be read without them, so nothing waits on it. */
function askForRuling(position) {
  const signal = renewAsking();
  if (!position.isUnruled) return;
  const take = (ruling) => update({ review: { ...state.review, ruling } });
  fetchPosition(position, signal).then(take, ignoreFailure);
}

const showAgain = () => showMove(state.review.step);
const find = () => showMove(state.review.step, {});

export const actions = {
  previous: () => showMove(state.review.step - 1),
  next: () => showMove(state.review.step + 1),
  "previous-mistake": () => showMove(mistakeFrom(state.review, -1)),
  "next-mistake": () => showMove(mistakeFrom(state.review, 1)),
  "previous-moment": () => showMove(momentFrom(state.review, -1)),
  "next-moment": () => showMove(momentFrom(state.review, 1)),
  "turning-point": () => showMove(turningPoint(state.review.report)),
  "line-back": () => amend("review", { depth: state.review.depth - 1 }),
  "line-next": () => amend("review", { depth: state.review.depth + 1 }),
  find,
  again: find,
  answer: showAgain,
  done: showAgain,
  lesson() {
    const { game, step, report } = state.review;
    goTo({ view: "practice", shape: game.shape, theme: report.moves[step - 1].theme });
  },
  "save-sgf": () => download("sgf", state.review),
  "save-psq": () => download("psq", state.review),
};

export function scene({ review, room, failure }) {
  const { game, names, notes, report, ruling } = review;
  const shown = stepScene(review, failure);
  const players = (names.X || names.O) && `${names.X ?? "?"} (X) against ${names.O ?? "?"} (O)`;
  return {
    ...shown,
    position: ruled(shown.position, ruling),
    note: noteInReview(room?.news) || shown.note,
    about: [players, boardName(game.shape)].filter(Boolean).join(" · "),
    notes: notes.join("\n"),
    actions: {
      ...shown.actions,
      lesson: lessonAt(review),
      "save-sgf": Boolean(report),
      "save-psq": Boolean(report),
    },
  };
}

/** While the player looks for a better move, the theme's name would give it away. */
function lessonAt({ game, step, report, attempt }) {
  const theme = !attempt && report?.moves[step - 1].theme;
  const name = theme && themeName(game.shape, theme);
  return { label: name ? `Lesson: ${name}` : "Lesson", offer: Boolean(theme) };
}

function stepScene(review, failure) {
  const { game, step, report, attempt, notes } = review;
  const plain = { position: positionOf(game, step), locked: true };
  if (!report) {
    return {
      ...plain,
      last: game.moves[step - 1],
      status: failure ? "No review yet" : "Reviewing…",
      note: `Move ${step} of ${game.moves.length}`,
      words: notes.join(" ") || "The coach looks hardest where the game turned.",
      actions: { back: true, ...actionsAt(review) },
    };
  }
  const shown = attempt ? retry.scene(review, failure) : moveScene(review);
  const actions = { back: true, ...shown.actions };
  const onward = actionsAt(review)["next-moment"];
  if (attempt?.result?.correct && onward.offer) actions["next-moment"] = onward;
  return { ...plain, ...shown, graph: graphOf(review), actions };
}

function moveScene(review) {
  const { game, you, step, depth, report } = review;
  const move = report.moves[step - 1];
  const side = you ?? move.player;
  const badge = move.better.length > 0 || ERRORS.includes(move.grade) ? "?" : "";
  const picture = { played: move.index, badge, side };
  if (depth === 0) {
    const starsAre = TOO_LATE.includes(move.grade) ? "Holds longer" : "Better";
    return {
      picture: { ...picture, stars: move.better, starsAre, about: move },
      status: move.heading,
      mark: move.player,
      words: move.comment,
      actions: { ...actionsAt(review), ...leadThrough(move.steps, depth) },
    };
  }
  const done = depth < move.steps.length || "primary";
  const actions = { ...lineActions(move.steps, depth), ...leadThrough(move.steps, depth), done };
  if (move.grade !== "missed_win")
    return { ...lineScene("What follows", move.steps, depth, picture), actions };
  // The win that was there is in the move's place.
  const position = positionOf(game, step - 1);
  return { ...lineScene("The missed win", move.steps, depth, { side }), position, actions };
}

/** The filled button leads through a move's line. */
function leadThrough(steps, depth) {
  const { label, offer } = nextStep(steps, depth);
  return { "line-next": { label, offer: offer && "primary" } };
}

function actionsAt(review) {
  const { game, you, step, report } = review;
  const moments = report ? tourOf(report, you) : [];
  const place = moments.indexOf(step) + 1;
  const hasAnother = moments.some((each) => each !== step);
  return {
    find: canRetry(review),
    "line-next": nextStep([], 0),
    previous: step > 1,
    next: step < game.moves.length,
    "previous-mistake": Boolean(mistakeFrom(review, -1)),
    "next-mistake": Boolean(mistakeFrom(review, 1)),
    "turning-point": Boolean(report) && ![step, undefined].includes(turningPoint(report)),
    "previous-moment": hasAnother,
    "next-moment": {
      label: place ? `Key moment ${place}\u00a0of\u00a0${moments.length}\u00a0›` : "Key moment ›",
      offer: hasAnother,
    },
  };
}

function canRetry({ report, step }) {
  const move = report?.moves[step - 1];
  return move?.better.length > 0 && move.chance !== null && move.best_chance !== null;
}

const turningPoint = ({ turning_point: place }) => (place === null ? undefined : place + 1);

/** The key moments of one side, or of both, the most instructive first. */
const momentsOf = ({ key_moments: places, moves }, side) =>
  places.filter((place) => !side || moves[place].player === side).map((place) => place + 1);

/** A player who has no key moment can still learn from the other side's. */
function tourOf(report, you) {
  const own = momentsOf(report, you);
  return own.length > 0 ? own : momentsOf(report);
}

/** They go round. */
function momentFrom({ report, you, step }, direction) {
  const moments = tourOf(report, you);
  const place = moments.indexOf(step);
  return place < 0 ? moments[0] : moments.at((place + direction) % moments.length);
}

function mistakesIn(report) {
  const isOne = (move, place) => ERRORS.includes(move.grade) || place === report.turning_point;
  return report.moves.flatMap((move, place) => (isOne(move, place) ? place + 1 : []));
}

function mistakeFrom({ report, step }, direction) {
  const beyond = (report ? mistakesIn(report) : []).filter((each) => (each - step) * direction > 0);
  return direction > 0 ? beyond[0] : beyond.pop();
}

/** The caption has the mover's chances too, since a comment speaks of those. */
function graphOf({ report, you, step }) {
  const { moves, summary } = report;
  const side = you ?? "X";
  const chanceOf = (mark, { player }, chance) =>
    chance === null || player === mark ? chance : 1 - chance;
  const move = moves[step - 1];
  const change = (mark) =>
    [move.best_chance, move.chance]
      .map((chance) =>
        chance === null ? "?" : `${Math.round(100 * chanceOf(mark, move, chance))}%`,
      )
      .join(" → ");
  const other = move.player === side ? "" : ` (${move.player}: ${change(move.player)})`;
  return {
    step,
    side,
    chances: [
      chanceOf(side, moves[0], moves[0].best_chance),
      ...moves.map((each) => chanceOf(side, each, each.chance)),
    ],
    mistakes: mistakesIn(report),
    caption: `${you ? "Your" : "X's"} chances: ${change(side)}${other}`,
    summary: [side, OTHER[side]].map((mark) => summary[mark]).join("\n"),
  };
}
