// Positions to solve: a board's puzzles, a lesson, or today's practice. The service sets each task,
// judges each try and keeps the score.
//
// An `attempt` has its `task`, the `moves` that have held so far, the service's last `answer` to a
// move that held, and its `stage`: solving, checking, refuted, solved or shown.

import { goUpTo, linkTo, STUDY } from "./address.js";
import { fetchTask, fetchTaskTry } from "./api.js";
import { playerKey } from "./key.js";
import { lineActions, lineScene, nextStep } from "./line.js";
import { emptyPosition, isPosition, withMove } from "./position.js";
import { codeOf, isFreestyle, OTHER, readShape, shapeOf, sizeOf } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, local, session } from "./storage.js";
import { cancelTask, runTask } from "./task.js";
import { counted, lineOf } from "./words.js";

const THIS_TAB = "ttt.tab.puzzle";
const FORMAT = 2;
const OLD_LADDERS = "ttt.puzzles.";
const MOST_OLD_LADDERS = 100;
const MAKING_MS = 3000;

const isFinished = (attempt) => ["solved", "refuted", "shown"].includes(attempt?.stage);
const isLast = (task) => Boolean(task?.total) && task.number === task.total;
let givingUp = null; // the service must hear of that before it sets the next task

/** Goes on with the task that this tab has at that place, or asks for one. */
export function open(place) {
  const { link, attempt, ladder } = session.load(THIS_TAB, FORMAT) ?? {};
  const isStale = place.isChosen && isFinished(attempt);
  const isKept = !isStale && link === linkTo(place) && isPosition(attempt?.task);
  const shape = place.shape ?? state.settings.shape;
  update({ view: place.view, puzzles: { place, shape, ...(isKept && { attempt, ladder }) } });
  if (!isKept) show(requestFor(place));
  else if (attempt.stage === "checking") check();
  else cancelTask();
}

export const forgetPuzzle = () => session.remove(THIS_TAB);

function requestFor({ view, shape, lesson, theme }) {
  if (view === "puzzles") return { puzzle: "ladder", shape: sizeOf(shape), rules: shape.rules };
  if (theme) return { theme, shape: sizeOf(shape) };
  return lesson ? { lesson } : { rules: state.settings.shape.rules };
}

/** What release 1.1 kept of each board's puzzles. The service carries it over once. */
function oldLadders() {
  const ladders = local.keysUnder(OLD_LADDERS).flatMap((key) => {
    const { step, run, best_run } = local.load(key) ?? {};
    const shape = readShape(key.slice(OLD_LADDERS.length));
    const isSound = shape && isFreestyle(shape) && [step, run, best_run].every(isCount);
    return isSound ? { shape: codeOf(shape), step, run, best_run } : [];
  });
  return ladders.slice(0, MOST_OLD_LADDERS);
}

function next() {
  const { place, attempt } = state.puzzles;
  if (isLast(attempt?.task)) return goUpTo(STUDY);
  show({ ...requestFor(place), after: attempt?.task.id });
}

function show(request) {
  const { place, attempt } = state.puzzles;
  if (attempt && place.view === "practice") amend("puzzles", { shape: shapeOf(attempt.task) });
  setAttempt(null);
  runTask(async (signal) => {
    await Promise.allSettled([givingUp]);
    const task = await fetchTask(playerKey(), { ...request, old_ladders: oldLadders() }, signal);
    setAttempt({ task, moves: [], stage: "solving" }, task);
  }, MAKING_MS);
}

export function choose(index) {
  change({ last: index, stage: "checking", showsHint: false });
  check();
}

function check() {
  const { moves, last } = state.puzzles.attempt;
  judge([...moves, last], (answer) => {
    if (!answer.correct) return { stage: "refuted", refutation: answer, depth: 0, hasMissed: true };
    if (answer.is_solved) return { stage: "solved", answer };
    const { index } = answer.reply;
    return { stage: "solving", answer, moves: [...moves, last, index], last: index };
  });
}

function giveUp() {
  change({ stage: "shown", depth: 0, showsHint: false });
  judge([], () => ({}));
}

/** `changesAfter` makes of the service's answer the changes to the attempt. */
function judge(moves, changesAfter) {
  const { task, wasHelped: assisted = false } = state.puzzles.attempt;
  runTask(async (signal) => {
    const asked = fetchTaskTry(playerKey(), { task: task.id, moves, assisted });
    if (moves.length === 0) givingUp = asked;
    try {
      const answer = await asked;
      if (!signal.aborted) change({ ...changesAfter(answer), note: answer.note }, answer);
    } catch (error) {
      if (signal.aborted || error.code !== "not_found") throw error;
      next(); // its game has been deleted
    }
  }, MAKING_MS);
}

function change(changes, reply) {
  setAttempt({ ...state.puzzles.attempt, ...changes }, reply);
}

/** A `reply` about a ladder's puzzle has the run. */
function setAttempt(attempt, reply) {
  const hasRun = isCount(reply?.run);
  const ladder = hasRun ? { run: reply.run, best: reply.best_run } : state.puzzles.ladder;
  session.save(THIS_TAB, { link: linkTo(state.puzzles.place), attempt, ladder }, FORMAT);
  amend("puzzles", { attempt, ladder });
}

export const actions = {
  "next-puzzle": next,
  daily: () => show({ puzzle: "daily" }),
  hint: () => change({ showsHint: true, wasHelped: true }),
  solution: giveUp,
  again: () => change({ stage: "solving", last: state.puzzles.attempt.moves.at(-1) }),
  "line-back": () => change({ depth: state.puzzles.attempt.depth - 1 }),
  "line-next": () => change({ depth: state.puzzles.attempt.depth + 1 }),
};

export function scene({ puzzles: { place, shape, attempt, ladder }, failure }) {
  const isLadder = place.view === "puzzles";
  const noun = isLadder ? "puzzle" : "position";
  const shown = attempt
    ? attemptScene(attempt, failure)
    : { position: emptyPosition(shape), status: failure ? `No ${noun} yet` : `Finding a ${noun}…` };
  const isDone = ["solved", "shown"].includes(attempt?.stage);
  const onward = isLast(attempt?.task) ? "Finish" : "Next";
  return {
    ...shown,
    locked: !["solving", "refuted"].includes(attempt?.stage),
    tally: isLadder
      ? { Run: ladder?.run ?? "–", "Best run": ladder?.best ?? "–" }
      : placeIn(attempt?.task, place),
    actions: {
      ...(shown.actions ?? (!isDone && { hint: false, solution: false })),
      back: true,
      "next-puzzle": {
        label: isLadder || isFinished(attempt) ? onward : "Skip",
        offer: !isDone || "primary",
      },
      ...(isLadder && attempt?.stage !== "refuted" && { daily: true }),
    },
  };
}

function placeIn(task, { lesson, theme }) {
  const count = task?.total && {
    [lesson || theme ? "Position" : "Today"]: `${task.number} of ${task.total}`,
  };
  return { "You are": task?.to_move ?? "–", ...count };
}

const together = (...sentences) => sentences.filter(Boolean).join(" ");

function attemptScene(attempt, failure) {
  const { task, answer, stage, last } = attempt;
  const position = answer ?? task;
  const plain = { position, last, mark: task.to_move };
  if (stage === "shown") return { mark: task.to_move, ...solutionScene(attempt) };
  if (stage === "refuted") return { ...plain, ...refutationScene(position, attempt) };
  if (stage === "checking") {
    const status = failure ? "Not checked yet" : "Checking…";
    return { ...plain, ...taskScene(attempt), position: withMove(position, last), status };
  }
  if (stage === "solved") {
    const how = attempt.hasMissed ? "Solved, at another try" : "Solved!";
    const tried = { played: last, badge: "✓", about: answer, side: task.to_move };
    return {
      ...plain,
      picture: answer.status === "playing" ? tried : {},
      status: attempt.wasHelped ? "Solved, with a hint" : how,
      words: together(answer.comment, attempt.note),
    };
  }
  const solving = { ...plain, ...taskScene(attempt), actions: { hint: true, solution: true } };
  if (!attempt.showsHint) return solving;
  const stars = position.solutions.slice(0, 1);
  const picture = { stars, starsAre: "Hint", about: position, side: task.to_move };
  return { ...solving, picture, note: "", words: position.comment };
}

/** What is to be done. */
function taskScene({ task, answer, moves }) {
  const { to_move: side, title, text, prompt } = task;
  if (text) return { status: title, note: prompt, words: text };
  const isPlain = task.kind === "win" && task.source === "puzzle";
  const left = counted(task.win_in - moves.length / 2, "move");
  return {
    status: task.kind === "win" ? `${side} to win in ${left}` : `${side} to defend`,
    note: isPlain ? `${lineOf(task)}, whatever ${OTHER[side]} does` : title,
    words: answer?.comment ?? prompt,
  };
}

function refutationScene(position, { last, refutation, depth, note }) {
  const { steps, comment } = refutation;
  const tried = { played: last, playedIs: "Tried", badge: "?", side: position.to_move };
  const { label, offer } = nextStep(steps, depth);
  return {
    position: withMove(position, last),
    picture: { ...tried, imagined: steps.slice(0, 1), about: refutation },
    nextTryBy: position.to_move,
    status: "Not that one",
    words: together(comment, note),
    ...(depth > 0 && lineScene("What follows", steps, depth, tried)),
    actions: {
      "line-next": { label, offer: offer && steps.length > 1 },
      again: "primary",
      solution: true,
    },
  };
}

function solutionScene({ task, depth, note }) {
  const { to_move: side, steps } = task;
  const stars = task.kind === "win" && steps.length > 0 ? [steps[0].index] : task.solutions;
  const picture = { stars, starsAre: "Solution", about: task, side };
  return {
    position: task,
    picture,
    status: `How ${side} ${task.kind === "win" ? `wins in ${counted(task.win_in, "move")}` : "holds"}`,
    words: together(task.comment, note),
    ...(depth > 0 && lineScene("The solution", steps, depth, picture)),
    actions: lineActions(steps, depth),
  };
}
