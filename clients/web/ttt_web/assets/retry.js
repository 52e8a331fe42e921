// "Find a better move": the player tries a square in place of a reviewed move, and the service
// judges it. The review's `attempt` has the `index` that is tried, and then its `result`.

import { fetchTry, THINKING_MS } from "./api.js";
import { lineActions, lineScene } from "./line.js";
import { positionOf, withMove } from "./position.js";
import { amend, state } from "./state.js";
import { runTask } from "./task.js";

export function choose(index) {
  const { game, step, report } = state.review;
  const played = report.moves[step - 1];
  if (index === played.index) return amend("review", { attempt: { index, result: again(played) } });
  amend("review", { attempt: { index } });
  runTask(async (signal) => {
    const result = await fetchTry(positionOf(game, step - 1), index, played, signal);
    amend("review", { attempt: { index, result } });
  }, THINKING_MS);
}

/** Not the review's own comment, nor a missed win's line: they would give the answer away. */
function again({ grade, steps }) {
  const move = { comment: "That is the move that was played. Try another square." };
  return { correct: false, move, steps: grade === "missed_win" ? [] : steps };
}

export function scene({ game, step, report, attempt: { index, result }, depth }, failure) {
  const played = report.moves[step - 1];
  const [before, side] = [positionOf(game, step - 1), played.player];
  if (index === undefined) {
    return {
      position: before,
      picture: { played: played.index, badge: "?" },
      locked: false,
      status: "Find a better move",
      mark: side,
      words: `The board is as it was before move ${step}. Pick a better square for ${side}.`,
      actions: { answer: true },
    };
  }
  const tried = { position: withMove(before, index), last: index, mark: side };
  if (!result) {
    const status = failure ? "Not checked yet" : "Checking…";
    return { ...tried, status, actions: { answer: true } };
  }
  const { correct, move, steps } = result;
  const picture = {
    played: index,
    playedIs: "Tried",
    badge: correct ? "✓" : "?",
    about: move,
    side,
  };
  return {
    ...tried,
    picture,
    ...(!correct && { locked: false, nextTryBy: side }),
    status: correct ? "Yes, that is better" : "Not that one",
    words: move.comment,
    ...(depth > 0 && lineScene("What follows", steps, depth, picture)),
    actions: correct
      ? { again: true, done: "primary" }
      : { ...lineActions(steps, depth), again: "primary", answer: true },
  };
}
