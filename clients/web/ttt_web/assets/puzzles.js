// Puzzles: win in so many moves. They get longer as they are solved, and shorter after a miss.

import { fetchPuzzle, fetchPuzzleMove } from "./api.js";
import { lineActions, lineScene } from "./line.js";
import { emptyPosition, isPosition, withMove } from "./position.js";
import { codeOf, OTHER } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, local, session } from "./storage.js";
import { cancelTask, runTask } from "./task.js";
import { lineOf } from "./words.js";

const PREFIX = "ttt.puzzles.";
const THIS_TAB = "ttt.tab.puzzle";
const DAILY = { width: 15, height: 15, k: 5, win_in: 3 };
const STEPS_A_MOVE = 2; // so many solved, and the next has one more move
const LONGEST = 4; // a win in 5 can take too long to make
const MAKING_MS = 3000;

const winInAt = (step) => Math.min(1 + Math.floor(step / STEPS_A_MOVE), LONGEST);
const isFinished = (attempt) => ["solved", "refuted", "shown"].includes(attempt?.stage);
const movesIn = (count) => `${count} ${count === 1 ? "move" : "moves"}`;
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
    if (!after.correct) {
      score(false);
      return change({ stage: "refuted", refutation: after, hasMissed: true });
    }
    const stage = after.status === "playing" ? "solving" : "solved";
    if (stage === "solved") score(true);
    change({ position: after, last: after.reply?.index ?? index, left: left - 1, stage });
  }, MAKING_MS);
}

function giveUp() {
  const { puzzle, stage } = state.puzzles.attempt;
  if (stage === "solving") score(false);
  change({ position: puzzle, last: undefined, stage: "shown", depth: 0, showsHint: false });
}

function change(changes) {
  setAttempt({ ...state.puzzles.attempt, ...changes });
}

function setAttempt(attempt) {
  session.save(THIS_TAB, { board: codeOf(state.puzzles.shape), attempt });
  amend("puzzles", { attempt });
}

/** The puzzle of the day, one with a hint, and a second try count neither way. */
function score(isSolved) {
  const { shape, attempt } = state.puzzles;
  if (attempt.isDaily || attempt.wasHelped || attempt.hasMissed) return;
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
  again: () => change({ stage: "solving", last: state.puzzles.attempt.position.reply?.index }),
  "line-back": () => change({ depth: state.puzzles.attempt.depth - 1 }),
  "line-next": () => change({ depth: state.puzzles.attempt.depth + 1 }),
};

export function scene({ puzzles: { shape, attempt }, failure }) {
  const progress = progressOn(shape);
  const shown = attempt
    ? attemptScene(attempt, failure)
    : { position: emptyPosition(shape), status: failure ? "No puzzle yet" : "Finding a puzzle…" };
  return {
    ...shown,
    locked: attempt?.stage !== "solving",
    tally: { Run: progress.run, "Best run": progress.best_run },
    actions: {
      ...(shown.actions ?? { hint: false, solution: false }),
      back: true,
      "next-puzzle": isFinished(attempt) && attempt.stage !== "refuted" ? "primary" : true,
      daily: true,
    },
  };
}

function attemptScene(attempt, failure) {
  const { puzzle, position, stage, last, left, isDaily } = attempt;
  const side = puzzle.to_move;
  const note = isDaily
    ? "The puzzle of the day"
    : `${lineOf(puzzle)}, whatever ${OTHER[side]} does`;
  const plain = { position, last, mark: side };
  if (stage === "shown") return { ...plain, ...solutionScene(attempt) };
  if (stage === "refuted") return { ...plain, ...refutationScene(attempt) };
  if (stage === "checking") {
    const status = failure ? "Not checked yet" : "Checking…";
    return { ...plain, position: withMove(position, last), status, note };
  }
  if (stage === "solved") {
    const how = attempt.hasMissed ? "Solved, at another try" : "Solved!";
    const status = attempt.wasHelped ? "Solved, with a hint" : how;
    return { ...plain, status, note, words: position.comment };
  }
  const solving = {
    ...plain,
    status: `${side} to win in ${movesIn(left)}`,
    actions: { hint: true, solution: true },
  };
  if (attempt.showsHint) {
    return {
      ...solving,
      picture: { stars: position.solutions.slice(0, 1), starsAre: "Hint", about: position, side },
      words: `${position.comment} With a hint, a puzzle counts neither way.`,
    };
  }
  const task = `Find the move that wins for ${side}, even against the best defence.`;
  return { ...solving, note, words: left < puzzle.win_in ? position.comment : task };
}

function refutationScene({ position, last, refutation }) {
  const { reply, comment } = refutation;
  const tried = { played: last, playedIs: "Tried", badge: "?" };
  return {
    position: withMove(position, last),
    picture: {
      ...tried,
      imagined: reply ? [reply] : [],
      about: refutation,
      side: position.to_move,
    },
    status: "Not that one",
    words: comment,
    actions: { again: "primary", solution: true },
  };
}

function solutionScene({ puzzle, depth }) {
  const { to_move: side, steps, win_in: winIn } = puzzle;
  const picture = { stars: [steps[0].index], starsAre: "Solution", about: puzzle, side };
  return {
    picture,
    status: `How ${side} wins in ${movesIn(winIn)}`,
    words: puzzle.comment,
    ...(depth > 0 && lineScene("The solution", steps, depth, picture)),
    actions: lineActions(steps, depth),
  };
}
