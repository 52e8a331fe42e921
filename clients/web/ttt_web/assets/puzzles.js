// Puzzles: win in so many moves. They get longer as they are solved, and shorter after a miss.

import { fetchPuzzle, fetchPuzzleMove, isPosition } from "./api.js";
import { emptyPosition, withMove } from "./position.js";
import { codeOf, OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, local, session } from "./storage.js";
import { cancelTask, runTask } from "./task.js";

const PREFIX = "ttt.puzzles.";
const THIS_TAB = "ttt.tab.puzzle";
const DAILY = { width: 15, height: 15, k: 5, win_in: 3 };
const STEPS_A_MOVE = 2; // so many solved, and the next has one more move
const LONGEST = 4; // a win in 5 can take too long to make
const MAKING_MS = 3000;

const winInAt = (step) => Math.min(1 + Math.floor(step / STEPS_A_MOVE), LONGEST);
const isFinished = (attempt) => ["solved", "refuted", "shown"].includes(attempt?.stage);
let ahead = {}; // the puzzle that comes next if this one is solved

/** Goes on with the puzzle that this tab has for that board, or finds one. */
export function open({ view, shape }) {
  const { board, attempt } = session.load(THIS_TAB) ?? {};
  const isKept = board === codeOf(shape) && [attempt?.puzzle, attempt?.position].every(isPosition);
  update({ view, puzzles: { shape, attempt: isKept ? attempt : null } });
  if (!isKept) next();
  else if (attempt.stage === "checking") check();
  else cancelTask();
}

export function forgetFinishedPuzzle() {
  if (isFinished(session.load(THIS_TAB)?.attempt)) session.save(THIS_TAB, null);
}

/** Read afresh each time, since another tab may have added to it. */
function progressOn(shape) {
  const saved = local.load(PREFIX + codeOf(shape));
  const isSound = saved && [saved.step, saved.run, saved.best_run].every(isCount);
  return isSound ? saved : { step: STEPS_A_MOVE, run: 0, best_run: 0 };
}

function next() {
  const { shape } = state.puzzles;
  const progress = progressOn(shape);
  const nameOf = (step) => `${codeOf(shape)} ${winInAt(step)}`;
  show(false, async (signal) => {
    const early = ahead.name === nameOf(progress.step) && (await ahead.puzzle);
    const puzzle = early || (await upTo(shape, winInAt(progress.step), signal));
    // A failure shows when that puzzle is wanted.
    const following = upTo(shape, winInAt(progress.step + 1)).catch(() => null);
    ahead = { name: nameOf(progress.step + 1), puzzle: following };
    return puzzle;
  });
}

function daily() {
  const today = new Date();
  const seed = today.getFullYear() * 10000 + (today.getMonth() + 1) * 100 + today.getDate();
  show(true, (signal) => fetchPuzzle({ ...DAILY, seed }, signal));
}

function show(isDaily, find) {
  setAttempt(null);
  runTask(async (signal) => {
    const puzzle = await find(signal);
    const attempt = { puzzle, position: puzzle, left: puzzle.win_in, stage: "solving", isDaily };
    if (!signal.aborted) setAttempt(attempt);
  }, MAKING_MS);
}

/** A puzzle this long, or as long as the board allows. */
async function upTo(shape, winIn, signal) {
  try {
    return await fetchPuzzle({ ...shape, win_in: winIn }, signal);
  } catch (error) {
    if (error.code !== "no_puzzle" || winIn === 1) throw error;
    return upTo(shape, winIn - 1, signal);
  }
}

export function choose(index) {
  change({ last: index, stage: "checking", showsHint: false });
  check();
}

function check() {
  const { position, left, last: index } = state.puzzles.attempt;
  runTask(async (signal) => {
    const after = await fetchPuzzleMove(position, left, index, signal);
    const onward = after.status === "playing" ? "solving" : "solved";
    const stage = after.correct ? onward : "refuted";
    if (stage !== "solving") score(after.correct);
    change({
      position: after,
      last: after.reply?.index ?? index,
      left: left - 1,
      stage,
      comment: after.comment,
    });
  }, MAKING_MS);
}

function giveUp() {
  const { puzzle, stage } = state.puzzles.attempt;
  if (stage === "solving") score(false);
  change({
    position: puzzle,
    last: undefined,
    stage: "shown",
    showsHint: false,
    comment: puzzle.comment,
  });
}

function change(changes) {
  setAttempt({ ...state.puzzles.attempt, ...changes });
}

function setAttempt(attempt) {
  session.save(THIS_TAB, { board: codeOf(state.puzzles.shape), attempt });
  amend("puzzles", { attempt });
}

/** The puzzle of the day, and one with a hint, count neither way. */
function score(isSolved) {
  const { shape, attempt } = state.puzzles;
  if (attempt.isDaily || attempt.wasHelped) return;
  const old = progressOn(shape);
  const run = isSolved ? old.run + 1 : 0;
  const step = isSolved
    ? Math.min(old.step + 1, LONGEST * STEPS_A_MOVE - 1)
    : Math.max(attempt.puzzle.win_in - 2, 0) * STEPS_A_MOVE;
  local.save(PREFIX + codeOf(shape), { step, run, best_run: Math.max(old.best_run, run) });
}

export const actions = {
  "next-puzzle": next,
  daily,
  hint: () => change({ showsHint: true, wasHelped: true }),
  solution: giveUp,
};

export function scene({ puzzles: { shape, attempt }, failure }) {
  const stage = attempt?.stage;
  const progress = progressOn(shape);
  const plain = {
    position: emptyPosition(shape),
    locked: stage !== "solving",
    status: failure ? "No puzzle yet" : "Finding a puzzle…",
    tally: { Run: progress.run, "Best run": progress.best_run },
    actions: {
      back: true,
      hint: stage === "solving",
      solution: stage === "solving" || stage === "refuted",
      "next-puzzle": isFinished(attempt) ? "primary" : true,
      daily: true,
    },
  };
  if (!attempt) return plain;

  const { puzzle, position, left } = attempt;
  const solver = puzzle.to_move;
  return {
    ...plain,
    position: stage === "checking" ? withMove(position, attempt.last) : position,
    last: attempt.last,
    stars: attempt.showsHint ? position.solutions.slice(0, 1) : [],
    line: stage === "shown" && { squares: puzzle.line, first: solver },
    mark: solver,
    status: {
      solving: `${solver} to win in ${left}`,
      checking: failure ? "Not checked yet" : "Checking…",
      solved: attempt.wasHelped ? "Solved, with a hint" : "Solved!",
      refuted: "Not that one",
      shown: `How ${solver} wins in ${puzzle.win_in}`,
    }[stage],
    note: attempt.isDaily
      ? "The puzzle of the day"
      : `${puzzle.k} in a row, whatever ${OTHER[solver]} does`,
    words: attempt.showsHint
      ? "The star wins in time. With a hint, a puzzle counts neither way."
      : attempt.comment || `Find the move that wins for ${solver}, even against the best defence.`,
  };
}
