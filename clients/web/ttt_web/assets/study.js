// Study: what is worth doing next, the rating and the lessons. The service decides and words them.

import { goTo, goUpTo, HOME } from "./address.js";
import { fetchProgress, ignoreFailure } from "./api.js";
import { playerKey } from "./key.js";
import { deliver } from "./outbox.js";
import { playLevel } from "./play.js";
import { emptyPosition } from "./position.js";
import { isFreestyle, RATED_BOARD, readShape, withRules } from "./squares.js";
import { state, update } from "./state.js";
import { local } from "./storage.js";
import { pause, runTask } from "./task.js";
import { aboutRules } from "./vocabulary.js";
import { capitalised, counted } from "./words.js";

const AGAIN_MS = 1000;
const MOST_LOOKS = 120;
const NO_STORAGE = "This browser will not save your key, so your progress lasts until you leave.";

const ask = (signal) => fetchProgress(playerKey(), state.settings.shape.rules, signal);
const practise = () => goTo({ view: "practice" });

export function open() {
  update({ view: "study", progress: null });
  runTask(async (signal) => {
    await deliver();
    update({ progress: await ask(signal) });
    awaitMistakes(signal).catch(ignoreFailure);
  });
}

/** The service finds them in the background. */
async function awaitMistakes(signal) {
  for (let looks = 0; state.progress?.unexamined_games > 0 && looks < MOST_LOOKS; looks += 1) {
    await pause(AGAIN_MS);
    if (signal.aborted) return;
    update({ progress: await ask(signal) });
  }
}

function play(board, level) {
  playLevel(withRules(board, state.progress.rules), level);
  goUpTo(HOME);
}

export const actions = {
  suggested() {
    const { action, shape, level } = state.progress.next;
    if (action === "play") play(readShape(shape), level);
    else practise();
  },
  practise,
  "rated-game": () => play(RATED_BOARD, state.progress.next_level),
};

export function scene({ progress, settings, failure }) {
  const plain = { position: emptyPosition(settings.shape), locked: true, status: "Study" };
  if (!progress) return { ...plain, note: failure ? "" : "Loading…", actions: { back: true } };
  const { next, next_level: level, rules } = progress;
  const other =
    next.action === "play"
      ? { practise: true }
      : { "rated-game": { label: `Play level ${level}`, offer: true } };
  return {
    ...plain,
    progress: {
      ...progress,
      rulesName: isFreestyle(progress) ? "" : aboutRules({ ...RATED_BOARD, rules }).name,
    },
    themes: progress.themes.map(themeEntry),
    lessons: progress.lessons.map(lessonEntry),
    warning: !local.isSaving && NO_STORAGE,
    actions: {
      back: true,
      suggested: { label: next.label, offer: "primary" },
      ...other,
      history: true,
      carry: true,
    },
  };
}

const themeEntry = ({ name, mistakes, lesson }) => ({
  title: capitalised(name),
  detail: `${counted(mistakes, "mistake")} · go to its lesson`,
  place: { view: "practice", lesson },
});

function lessonEntry({ name, title, shape, solved, positions, is_done: isDone }) {
  const { width, height } = readShape(shape);
  const stage = solved > 0 ? `${solved} of ${positions}` : counted(positions, "position");
  return {
    title,
    detail: `${width}×${height} · ${isDone ? "done" : stage}`,
    place: { view: "practice", lesson: name },
    tone: isDone ? "done" : "",
  };
}
