// A game with a friend elsewhere. The service is the referee, and this shows what it says.

import { linkTo, replaceWith } from "./address.js";
import { fetchRoom } from "./api.js";
import { changeRoom, follow, leave, roomAt, send, take } from "./following.js";
import { noteOn, statusOf } from "./news.js";
import { emptyPosition } from "./position.js";
import { keepSeat, rememberRoom, seatKey } from "./seats.js";
import { OTHER, shapeOf } from "./squares.js";
import { state, update } from "./state.js";
import { local, randomId } from "./storage.js";
import { cancelTask, runTask } from "./task.js";

const NO_STORAGE =
  "This browser will not save your seat. If you reload or close this page, you will lose it.";

/** It looks into the room, which takes no seat; or it hosts one, on the place's `terms`. */
export function open({ view, code, typed, terms }) {
  if (code && state.room?.code === code && state.room.news) {
    update({ view });
    return cancelTask();
  }
  leave();
  update({ view, room: { ...roomAt(code), typed, isMissing: !code && !terms } });
  const key = terms ? randomId() : state.room.key;
  if (state.room.isMissing) return cancelTask();
  runTask(async (signal) => {
    try {
      arrive(await (terms ? host(terms, key, signal) : look(code, key, signal)), key);
    } catch (error) {
      if (error.code !== "not_found") throw error;
      return changeRoom({ isMissing: true });
    }
    if (terms) replaceWith({ view, code: state.room.code });
  });
}

/** Other views leave the room, except that the review of a room's game keeps up with it. */
export function stayIn({ view, code }) {
  if (view === "room" || (code && state.room?.code === code && state.room.news)) return;
  leave();
  update({ room: code ? roomAt(code) : null });
  follow();
}

const look = (code, key, signal) => fetchRoom(`/${code}`, key, null, signal);

async function host({ shape, clock }, key, signal) {
  const request = { ...(shape ?? state.settings.shape), clock, name: state.settings.name || null };
  const news = await fetchRoom("", key, request, signal);
  keepSeat(news.code, key);
  return news;
}

/** If someone else was quicker, the player watches. */
export function join() {
  const { code } = state.room;
  const key = seatKey(code) ?? randomId();
  keepSeat(code, key); // first, in case the reply is lost
  runTask(async (signal) => {
    const request = { name: state.settings.name || null, accepts_terms: true };
    try {
      arrive(await fetchRoom(`/${code}/join`, key, request, signal), key);
    } catch (error) {
      if (error.code !== "room_full") throw error;
      arrive(await look(code, key, signal), key);
    }
  });
}

function arrive(news, key) {
  if (news.you) rememberRoom(news.code);
  take(news, key);
  follow();
}

export const choose = (index) => send("moves", { move: index });
export const resign = () => send("resign");
export const rename = (name) => send("name", { name: name || null });

export const actions = {
  rematch: () => send("rematch"),
  draw: () => send("draw"),
  decline: () => send("decline"),
  watch: () => changeRoom({ isWatching: true }),
  "take-seat": () => changeRoom({ isWatching: false }),
};

export function scene({ room, settings, failure }) {
  const { news, code } = room;
  if (!news) {
    const blank = {
      position: emptyPosition(settings.shape),
      locked: true,
      actions: { leave: true },
    };
    if (room.isMissing) return { ...blank, ...missingScene(room) };
    return { ...blank, status: failure ? "Not connected" : "Connecting…" };
  }
  const shown = {
    position: news,
    locked: true,
    about: `Room ${code}: ${news.terms}`,
    warning: news.you && !local.isSaving && NO_STORAGE,
  };
  if (news.phase !== "waiting" || (!news.you && room.isWatching))
    return { ...shown, ...matchScene(room) };
  if (!news.you) {
    const actions = { leave: true, watch: true };
    const guest = { invitation: news.invitation, name: settings.name };
    return { ...shown, screen: "invited", status: "You are invited", about: "", guest, actions };
  }
  return {
    ...shown,
    screen: "invitation",
    status: "Waiting for a friend",
    note: noteOn(room),
    invitation: { link: linkTo({ view: "room", code }), code, terms: news.terms },
    about: "",
    actions: { leave: true, rename: true },
  };
}

function missingScene({ code, typed }) {
  const fault = code
    ? `There is no room ${code}. Check the code, or ask for a new link: a room is deleted after seven idle days.`
    : "A room's code has six letters and digits, and that link has none. Check it.";
  return { screen: "missing", status: "No such room", missing: { fault, typed: code ?? typed } };
}

function matchScene(room) {
  const { news, sending, games, heardAt } = room;
  const { phase, you, moves } = news;
  const pending = sending.find(({ call }) => call === "moves")?.move;
  const isEarlier = games.length > (phase === "over" ? 1 : 0);
  return {
    review: reviewOf(news, news),
    last: moves.at(-1),
    pending,
    locked: phase !== "playing" || news.to_move !== you || pending !== undefined,
    status: pending === undefined ? statusOf(news) : "Sending your move…",
    mark: phase === "playing" ? news.to_move : news.won_by,
    note: noteOn(room),
    match: { news, heardAt },
    roomGames: isEarlier ? games.map((game) => entryFor(news, game)).reverse() : [],
    actions: { leave: true, ...(you && { rename: true }), ...actionsIn(news) },
  };
}

function reviewOf(news, { first, moves }) {
  const { you, code, players } = news;
  const names = { X: players.X.name, O: players.O?.name };
  return { view: "review", game: { shape: shapeOf(news), first, moves }, you, code, names };
}

const entryFor = (news, game) => ({
  title: `Game ${game.number}: ${game.ending.headline}`,
  detail: game.ending.reason,
  place: game.moves.length > 0 && reviewOf(news, game),
});

function actionsIn({ phase, you, players, moves }) {
  if (phase === "waiting") return { "take-seat": "primary" };
  if (phase === "over") {
    const rematch = you && { rematch: !players[you].wants_rematch && "primary" };
    return { ...rematch, review: moves.length > 0 };
  }
  if (!you) return {};
  if (players[OTHER[you]].offers_draw)
    return { draw: { label: "Accept the draw", offer: true }, decline: true, resign: true };
  return { draw: { label: "Offer a draw", offer: players[you].may_offer_draw }, resign: true };
}
