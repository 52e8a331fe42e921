// The player's games against the computer, each of which leads to its review.

import { goTo, HOME } from "./address.js";
import { fetchRecords } from "./api.js";
import { playerKey } from "./key.js";
import { deliver, unsentGames } from "./outbox.js";
import { emptyPosition } from "./position.js";
import { isClassic, shapeOf } from "./squares.js";
import { state, update } from "./state.js";
import { runTask } from "./task.js";
import { boardName, counted } from "./words.js";

const RESULTS = { won: "Won", lost: "Lost", draw: "Drew" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function open() {
  update({ view: "history", history: { games: null, next: null } });
  more();
}

function more() {
  const { games, next } = state.history;
  runTask(async (signal) => {
    await deliver();
    const page = await fetchRecords(
      playerKey(),
      { limit: 20, ...(next && { cursor: next }) },
      signal,
    );
    update({ history: { games: [...(games ?? []), ...page.games], next: page.next } });
  });
}

export const actions = { more, play: () => goTo(HOME) };

export function scene({ history: { games, next }, settings, waiting }) {
  const unsent = games || !waiting ? unsentGames() : [];
  const isEmpty = games?.length === 0 && unsent.length === 0;
  return {
    position: emptyPosition(settings.shape),
    locked: true,
    status: "Your games",
    note: isEmpty ? "None yet. Each game that you finish against the computer is listed here." : "",
    records: [
      ...unsent.map((record) => entryFor(record, "not sent yet")),
      ...(games ?? []).map((record) => entryFor(record)),
    ],
    actions: { back: true, ...(next && { more: !waiting }), ...(isEmpty && { play: "primary" }) },
  };
}

function entryFor(record, remark) {
  const { first, moves, human, result, resigned, level, difficulty } = record;
  const opponent = isClassic(record) || !level ? difficulty : `level ${level}`;
  const facts = [
    boardName(record),
    counted(moves.length, "move"),
    record.assisted && "with help",
    record.played_at && WHEN.format(new Date(record.played_at)),
    remark,
  ];
  const game = { shape: shapeOf(record), first, moves };
  return {
    title: `${resigned ? "Resigned" : RESULTS[result]} against ${opponent}`,
    detail: facts.filter(Boolean).join(" · "),
    place: moves.length > 0 && { view: "review", game, you: human },
    tone: result,
  };
}
