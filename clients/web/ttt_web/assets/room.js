// A game with a friend elsewhere. The service is the referee, and this follows what it says.

import { goUpTo, linkTo, replaceWith } from "./address.js";
import { fetchRoom, ServiceError } from "./api.js";
import { emptyPosition, isOver, positionOf } from "./position.js";
import { OTHER, shapeOf } from "./squares.js";
import { amend, state, update } from "./state.js";
import { local, randomId } from "./storage.js";
import { claimWait, mayWait, onWaitLost } from "./tabs.js";
import { cancelTask, pause, runTask } from "./task.js";
import { ending, placeOf } from "./words.js";

const PREFIX = "ttt.seat.";
const RECONNECT_MS = 1000;
const POLL_MS = 2000;
const MOST_TRIES = 30;
const THIS_MACHINE = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;

let following = new AbortController();
onWaitLost(keepUp);

/** With no code, it hosts a new room. */
export function open({ view, code }) {
  if (code && state.room?.code === code && state.room.news) {
    update({ view });
    return cancelTask();
  }
  following.abort();
  update({ view, room: roomAt(code) });
  const { key } = state.room;
  runTask(async (signal) => {
    take(await (code ? join(code, key, signal) : host(key, signal)));
    if (!code) replaceWith({ view, code: state.room.code });
    follow();
  });
}

/** Other views leave the room, except that the review of a room's game keeps up with it. */
export function stayIn({ view, code }) {
  if (view === "room" || (code && state.room?.code === code && state.room.news)) return;
  update({ room: code ? roomAt(code) : null });
  follow();
}

function roomAt(code) {
  const saved = local.load(PREFIX + code)?.key;
  const key = /^[0-9a-f]{32}$/.test(saved) ? saved : randomId();
  return { code, key, news: null, isConnected: true };
}

async function host(key, signal) {
  const { shape, name } = state.settings;
  const room = await fetchRoom("", key, { ...shape, name: name || null }, signal);
  local.save(PREFIX + room.code, { key });
  return room;
}

/** Takes back this browser's seat, or takes the free one, or else watches. */
async function join(code, key, signal) {
  try {
    const room = await fetchRoom(`/${code}`, key, null, signal);
    if (room.you || room.players.O) return room;
    local.save(PREFIX + code, { key }); // first, in case the reply is lost
    return await fetchRoom(`/${code}/join`, key, { name: state.settings.name || null }, signal);
  } catch (error) {
    if (error.code === "room_full") return fetchRoom(`/${code}`, key, null, signal);
    throw error.code === "not_found" ? noSuchRoom(code) : error;
  }
}

/** Keeps up with the room from now on. Called again, it drops a wait that may be dead. */
export function follow() {
  if (state.room) claimWait();
  keepUp();
}

async function keepUp() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  if (!state.room || (state.view === "room" && !state.room.news)) return;
  for (let isFresh = false; !signal.aborted; ) {
    const { code, key, news } = state.room;
    try {
      const waits = isFresh && mayWait();
      const query = waits ? `?after=${news.version}` : "";
      const reply = await fetchRoom(`/${code}${query}`, key, null, signal);
      take(reply);
      if (!mayWait()) await pause(POLL_MS);
      // An odd service might answer every wait at once.
      else if (waits && reply.version === news.version) await pause(RECONNECT_MS / 4);
      isFresh = true;
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      if (signal.aborted) return;
      if (error.code === "not_found") return loseRoom();
      isFresh = false;
      await loseTouch();
    }
  }
}

function take(news) {
  const known = state.room.news;
  if (known && news.version <= known.version)
    return update({ room: { ...state.room, isConnected: true } });
  amend("room", { code: news.code, news, isConnected: true, sent: null });
  // A rematch has begun, and the coach may not help with it.
  if (state.view === "review" && known?.phase === "over" && news.phase === "playing")
    goUpTo({ view: "room", code: news.code });
}

/** Opening the room again is what says that it is gone. */
function loseRoom() {
  amend("room", { news: null });
  if (state.view === "room") open({ view: "room", code: state.room.code });
}

async function loseTouch() {
  update({ room: { ...state.room, isConnected: false }, remark: "" });
  await pause(RECONNECT_MS);
}

/** A repeat is harmless, so it is sent again while the service does not answer. */
async function send(call, fields = {}) {
  const { key, news } = state.room;
  const isHere = () => state.room?.key === key && state.room.news;
  if (!mayWait()) follow();
  for (let tries = 1; isHere(); tries += 1) {
    try {
      const reply = await fetchRoom(`/${news.code}/${call}`, key, {
        ...fields,
        version: news.version,
      });
      return isHere() && take(reply);
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      if (!isHere()) return;
      if ((error.status && error.status < 500) || tries === MOST_TRIES) {
        return update({ room: { ...state.room, sent: null }, remark: error.message });
      }
      await loseTouch();
    }
  }
}

function noSuchRoom(code) {
  return new ServiceError(
    `has no room ${code}. Check the link, or ask for a new one: a room is deleted after seven idle days.`,
  );
}

export function choose(index) {
  amend("room", { sent: { index } });
  send("moves", { move: index });
}

export const resign = () => send("resign");
export const actions = { rematch: () => send("rematch") };

export function scene({ room: { news, sent, isConnected }, settings, failure }) {
  if (!news) {
    const status = failure ? "Not connected" : "Connecting…";
    const position = emptyPosition(settings.shape);
    return { position, locked: true, status, actions: { leave: true } };
  }
  const { phase, you, first, players } = news;
  const game = {
    shape: shapeOf(news),
    first,
    moves: sent ? [...news.moves, sent.index] : news.moves,
    ruling: news,
  };
  const position = positionOf(game);
  const winner = news.resigned ? OTHER[news.resigned] : position.winner;
  const label = (mark) => `${players[mark]?.name ?? (mark === you ? "You" : "Friend")} (${mark})`;
  const hasEnded = phase === "over" || isOver(position); // a move that is on its way may end it
  return {
    position,
    game,
    you,
    last: game.moves.at(-1),
    locked: phase !== "playing" || position.to_move !== you,
    status: hasEnded ? resultOf(news, winner) : turnOf(news, position.to_move),
    mark: hasEnded ? winner : position.to_move,
    note: isConnected ? noteOn(news, position, sent) : "The connection is lost. Reconnecting…",
    tally: players.O && {
      [label("X")]: players.X.wins,
      [label("O")]: players.O.wins,
      Drawn: news.draws,
    },
    invitation: phase === "waiting" && {
      link: linkTo({ view: "room", code: news.code }),
      code: news.code,
      isLocal: THIS_MACHINE.test(location.hostname),
    },
    actions: {
      leave: true,
      ...(you && phase === "playing" && { resign: true }),
      ...(you && phase === "over" && { rematch: !players[you].wants_rematch && "primary" }),
      ...(phase === "over" && { review: game.moves.length > 0 }),
    },
  };
}

const nameIn = (news, mark) => news.players[mark]?.name ?? mark;

function turnOf(news, mover) {
  if (news.phase === "waiting") return "Waiting for a friend";
  return mover === news.you ? `Your turn (${mover})` : `${nameIn(news, mover)} to move`;
}

function resultOf(news, winner) {
  if (!winner) return "It's a draw";
  return winner === news.you ? "You win" : `${nameIn(news, winner)} wins`;
}

function noteOn(news, position, sent) {
  const { you, players, resigned, moves } = news;
  if (!you) return `${resigned ? `${nameIn(news, resigned)} resigned. ` : ""}You are watching`;
  const friend = nameIn(news, OTHER[you]);
  if (players[you].wants_rematch) return `Waiting for ${friend} to agree to a rematch`;
  if (players[OTHER[you]]?.wants_rematch) return `${friend} wants a rematch`;
  if (resigned) return `${resigned === you ? "You" : friend} resigned`;
  if (isOver(position)) return ending(position);
  if (moves.length === 0) return sent ? "" : `${news.k} in a row wins`;
  return news.to_move === you && !sent ? `${friend} played ${placeOf(news, moves.at(-1))}` : "";
}
