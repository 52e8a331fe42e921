// A game with a friend elsewhere. The service is the referee, and this follows what it says.

import { fetchRoom, ServiceError } from "./api.js";
import { pause, runErrand } from "./errand.js";
import { EMPTY, IN_PLAY, OTHER, positionAfter, shapeOf } from "./squares.js";
import { amend, state, update } from "./state.js";
import { load, randomId, save } from "./storage.js";
import { ending, placeOf } from "./words.js";

const PREFIX = "ttt.seat.";
const RECONNECT_MS = 1000;
const MOST_TRIES = 30;
const THIS_MACHINE = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/;

let following = new AbortController();

/** The code in a link, or as it was typed. The service says whether a room has it. */
export function codeIn(text) {
  const code = text
    .split("#")
    .pop()
    .replace(/[\s-]|%20/g, "")
    .toUpperCase();
  return /^[A-Z0-9]{1,12}$/.test(code) ? code : null;
}

export function hostRoom() {
  const key = randomId();
  const { shape, name } = state.settings;
  enter(key, async (signal) => {
    const room = await fetchRoom("", key, { ...shape, name: name || null }, signal);
    save(PREFIX + room.code, { key });
    history.pushState(null, "", `#${room.code}`);
    return room;
  });
}

/** Takes back this browser's seat, or takes the free one, or else watches. */
export function joinRoom(code) {
  const saved = load(PREFIX + code)?.key;
  const key = /^[0-9a-f]{32}$/.test(saved) ? saved : randomId();
  enter(key, async (signal) => {
    try {
      const room = await fetchRoom(`/${code}`, key, null, signal);
      if (room.you || room.players.O) return room;
      save(PREFIX + code, { key }); // first, in case the reply is lost
      return await fetchRoom(`/${code}/join`, key, { name: state.settings.name || null }, signal);
    } catch (error) {
      if (error.code === "room_full") return fetchRoom(`/${code}`, key, null, signal);
      throw error.code === "not_found" ? noSuchRoom(code) : error;
    }
  });
}

export function leaveRoom() {
  following.abort();
  update({ view: "play", room: null });
}

/** Keeps up with the room, through any outage. Called again, it drops a wait that may be dead. */
export async function follow() {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  for (let isFresh = false; state.room?.news && !signal.aborted; ) {
    const { key, news } = state.room;
    try {
      const query = isFresh ? `?after=${news.version}` : "";
      const reply = await fetchRoom(`/${news.code}${query}`, key, null, signal);
      take(reply);
      // An odd service might answer every wait at once.
      if (isFresh && reply.version === news.version) await pause(RECONNECT_MS / 4);
      isFresh = true;
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      if (signal.aborted) return;
      if (error.code === "not_found") return joinRoom(news.code);
      isFresh = false;
      await loseTouch();
    }
  }
}

function enter(key, find) {
  following.abort();
  update({ view: "room", room: { key, news: null, isConnected: true }, aim: null, remark: "" });
  runErrand(async (signal) => {
    take(await find(signal));
    follow();
  });
}

function take(news) {
  const known = state.room.news;
  if (known && news.version <= known.version)
    return update({ room: { ...state.room, isConnected: true } });
  // A rematch has begun, and the coach may not help with it.
  if (state.view === "review" && news.phase === "playing") update({ view: "room" });
  amend("room", { news, isConnected: true, sent: null });
}

async function loseTouch() {
  update({ room: { ...state.room, isConnected: false }, remark: "" });
  await pause(RECONNECT_MS);
}

/** A repeat is harmless, so it is sent again while the service does not answer. */
async function send(call, fields = {}) {
  const { key, news } = state.room;
  const isHere = () => state.room?.key === key && state.room.news;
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
  if (state.room.news.board[index] !== EMPTY) return update({ remark: "That square is taken" });
  amend("room", { sent: { index } });
  send("moves", { move: index });
}

export const resign = () => send("resign");
export const actions = { rematch: () => send("rematch") };

export function scene({ room: { news, sent, isConnected }, settings }) {
  if (!news) {
    const position = { ...IN_PLAY, ...positionAfter(settings.shape, "X", []) };
    return { position, locked: true, status: "Connecting…", actions: { leave: true } };
  }
  const { phase, you, first, players } = news;
  const game = {
    shape: shapeOf(news),
    first,
    moves: sent ? [...news.moves, sent.index] : news.moves,
  };
  const position = { ...news, ...positionAfter(news, first, game.moves) };
  const winner = news.resigned ? OTHER[news.resigned] : news.winner;
  const label = (mark) => `${players[mark]?.name ?? (mark === you ? "You" : "Friend")} (${mark})`;
  const isOver = phase === "over";
  return {
    position,
    game,
    last: game.moves[game.moves.length - 1],
    locked: phase !== "playing" || position.to_move !== you,
    status: statusOf(news, position.to_move, winner),
    mark: isOver ? winner : position.to_move,
    note: isConnected ? noteOn(news, sent) : "The connection is lost. Reconnecting…",
    tally: players.O && {
      [label("X")]: players.X.wins,
      [label("O")]: players.O.wins,
      Drawn: news.draws,
    },
    invitation: phase === "waiting" && {
      link: `${location.href.split("#")[0]}#${news.code}`,
      code: news.code,
      isLocal: THIS_MACHINE.test(location.hostname),
    },
    actions: {
      leave: true,
      ...(you && phase === "playing" && { resign: true }),
      ...(you && isOver && { rematch: !players[you].wants_rematch && "primary" }),
      ...(isOver && { review: game.moves.length > 0 }),
    },
  };
}

const nameIn = (news, mark) => news.players[mark]?.name ?? mark;

function statusOf(news, mover, winner) {
  if (news.phase === "waiting") return "Waiting for a friend";
  if (news.phase !== "over")
    return mover === news.you ? `Your turn (${mover})` : `${nameIn(news, mover)} to move`;
  if (!winner) return "It's a draw";
  return winner === news.you ? "You win" : `${nameIn(news, winner)} wins`;
}

function noteOn(news, sent) {
  const { you, players, resigned, moves } = news;
  if (!you) return `${resigned ? `${nameIn(news, resigned)} resigned. ` : ""}You are watching`;
  const friend = nameIn(news, OTHER[you]);
  if (players[you].wants_rematch) return `Waiting for ${friend} to agree to a rematch`;
  if (players[OTHER[you]]?.wants_rematch) return `${friend} wants a rematch`;
  if (resigned) return `${resigned === you ? "You" : friend} resigned`;
  if (news.phase === "over") return ending(news, news);
  if (moves.length === 0) return sent ? "" : `${news.k} in a row wins`;
  return news.to_move === you && !sent
    ? `${friend} played ${placeOf(news, moves[moves.length - 1])}`
    : "";
}
