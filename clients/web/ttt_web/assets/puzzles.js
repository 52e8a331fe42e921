// Puzzles: win in so many moves. They get longer as they are solved, and shorter after a miss.

import { fetchPuzzle, fetchPuzzleMove } from "./api.js";
import { runErrand } from "./errand.js";
import { codeOf, EMPTY, IN_PLAY, OTHER, positionAfter, withMark } from "./squares.js";
import { amend, state, update } from "./state.js";
import { isCount, load, save } from "./storage.js";

const PREFIX = "ttt.puzzles.";
const DAILY = { width: 15, height: 15, k: 5, win_in: 3 };
const STEPS_A_MOVE = 2; // so many solved, and the next has one more move
const LONGEST = 4; // a win in 5 can take too long to make
const MAKING_MS = 3000;

const winInAt = (step) => Math.min(1 + Math.floor(step / STEPS_A_MOVE), LONGEST);
let ahead = {}; // the puzzle that comes next if this one is solved

export function openPuzzles(shape = state.settings.shape) {
  const saved = load(PREFIX + codeOf(shape));
  const isSound = saved && [saved.step, saved.run, saved.best_run].every(isCount);
  const progress = isSound ? saved : { step: STEPS_A_MOVE, run: 0, best_run: 0 };
  update({ view: "puzzles", puzzles: { shape, progress, attempt: null } });
  next();
}

function next() {
  const { shape, progress } = state.puzzles;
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
  amend("puzzles", { attempt: null });
  runErrand(async (signal) => {
    const puzzle = await find(signal);
    const attempt = { puzzle, position: puzzle, left: puzzle.win_in, stage: "solving", isDaily };
    if (!signal.aborted) amend("puzzles", { attempt });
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
  const { position, left } = state.puzzles.attempt;
  if (position.board[index] !== EMPTY) return update({ remark: "That square is taken" });
  const board = withMark(position.board, index, position.to_move);
  change({ position: { ...position, board }, last: index, stage: "checking", showsHint: false });
  runErrand(async (signal) => {
    const after = await fetchPuzzleMove(position, left, index, signal);
    const onward = after.status === "playing" ? "solving" : "solved";
    const stage = after.correct ? onward : "refuted";
    change({
      position: after,
      last: after.reply?.index ?? index,
      left: left - 1,
      stage,
      comment: after.comment,
    });
    if (stage !== "solving") score(after.correct);
  }, MAKING_MS);
}

function giveUp() {
  const { puzzle, stage } = state.puzzles.attempt;
  change({
    position: puzzle,
    last: undefined,
    stage: "shown",
    showsHint: false,
    comment: puzzle.comment,
  });
  if (stage === "solving") score(false);
}

function change(changes) {
  amend("puzzles", { attempt: { ...state.puzzles.attempt, ...changes } });
}

/** The puzzle of the day, and one with a hint, count neither way. */
function score(isSolved) {
  const { shape, attempt, progress: old } = state.puzzles;
  if (attempt.isDaily || attempt.wasHelped) return;
  const run = isSolved ? old.run + 1 : 0;
  const step = isSolved
    ? Math.min(old.step + 1, LONGEST * STEPS_A_MOVE - 1)
    : Math.max(attempt.puzzle.win_in - 2, 0) * STEPS_A_MOVE;
  const progress = { step, run, best_run: Math.max(old.best_run, run) };
  save(PREFIX + codeOf(shape), progress);
  amend("puzzles", { progress });
}

export const actions = {
  "next-puzzle": next,
  daily,
  hint: () => change({ showsHint: true, wasHelped: true }),
  solution: giveUp,
};

export function scene({ puzzles: { shape, progress, attempt } }) {
  const stage = attempt?.stage;
  const isDone = ["solved", "refuted", "shown"].includes(stage);
  const plain = {
    position: { ...IN_PLAY, ...positionAfter(shape, "X", []) },
    locked: stage !== "solving",
    status: "Finding a puzzle…",
    tally: { Run: progress.run, "Best run": progress.best_run },
    actions: {
      back: true,
      hint: stage === "solving",
      solution: stage === "solving" || stage === "refuted",
      "next-puzzle": isDone ? "primary" : true,
      daily: true,
    },
  };
  if (!attempt) return plain;

  const { puzzle, position, left } = attempt;
  const solver = puzzle.to_move;
  return {
    ...plain,
    position,
    last: attempt.last,
    stars: attempt.showsHint ? position.solutions.slice(0, 1) : [],
    line: stage === "shown" && { squares: puzzle.line, first: solver },
    mark: solver,
    status: {
      solving: `${solver} to win in ${left}`,
      checking: "Checking…",
      solved: attempt.wasHelped ? "Solved, with a hint" : "Solved!",
      refuted: "Not that one",
      shown: `How ${solver} wins in ${puzzle.win_in}`,
    }[stage],
    note: attempt.isDaily
      ? "The puzzle of the day"
      : `${puzzle.k} in a row, whatever ${OTHER[solver]} does`,
    words: attempt.showsHint
      ? "The star wins in time. With a hint, a puzzle counts neither way."
      : attempt.comment,
  };
}
