// Keeps `state.room` up with the service, and sends it what the player does.
//
// A room has its `code`, the seat's `key` if there is one, the service's latest `news` and when
// that was `heardAt`, its finished `games`, the calls that it is `sending`, and one that is `unsent`.

import { goUpTo } from "./address.js";
import { fetchRoom, fetchRoomGames, ignoreFailure, sayLeaving } from "./api.js";
import { changeIn } from "./news.js";
import { seatKey } from "./seats.js";
import { state, update } from "./state.js";
import { claimWait, mayWait, onWaitLost } from "./tabs.js";
import { oneAtATime, pause } from "./task.js";

const RECONNECT_MS = 1000;
const POLL_MS = 2000;
const MOST_TRIES = 30;

const renewWait = oneAtATime();
onWaitLost(keepUp);

export function roomAt(code) {
  return { code, key: seatKey(code), news: null, games: [], sending: [], isConnected: true };
}

export const changeRoom = (changes) => update({ room: { ...state.room, ...changes } });

/** Keeps up with the room from now on. Called again, it drops a wait that may be dead. */
export function follow() {
  if (state.room) claimWait();
  keepUp();
}

/** The friend is told, unless the seat is used again at once, as it is by a reload. */
export function leave() {
  renewWait();
  if (state.room?.news?.you) sayLeaving(state.room.code, state.room.key);
}

async function keepUp() {
  const signal = renewWait();
  if (!state.room || (state.view === "room" && !state.room.news)) return;
  for (let isFresh = false; !signal.aborted; ) {
    const { code, news } = state.room;
    const key = state.room.key ?? seatKey(code); // another tab may have taken the seat
    try {
      const waits = isFresh && mayWait();
      const query = waits ? `?after=${news.version}` : "";
      const reply = await fetchRoom(`/${code}${query}`, key, null, signal);
      take(reply, key, news);
      // After a wait with no news, the room is read afresh: a backup may have been restored.
      isFresh = !(waits && reply.version === news.version);
      if (!mayWait()) await pause(POLL_MS);
      else if (!isFresh) await pause(RECONNECT_MS / 4); // an odd service might never wait
    } catch (error) {
      ignoreFailure(error);
      if (signal.aborted) return;
      if (error.code === "not_found") return changeRoom({ news: null, isMissing: true });
      isFresh = false;
      await loseTouch();
    }
  }
}

const gameIn = (news) => `${news?.phase} ${news?.first} ${news?.moves}`;
const finishedIn = (news) => news && news.draws + news.players.X.wins + (news.players.O?.wins ?? 0);

/**
 * `before` is what was known when this was asked for. Unless other news has overtaken it, it is the
 * room as it is, even with a lower version: a backup may have been restored.
 */
export function take(news, key, before = state.room.news) {
  const known = state.room.news;
  if (known !== before && news.version < known.version) return changeRoom({ isConnected: true });
  const isSameGame = gameIn(known) === gameIn(news);
  const remark = changeIn(known, news) ?? (known?.version === news.version ? state.remark : "");
  const room = {
    ...state.room,
    code: news.code,
    key,
    news,
    heardAt: Date.now(),
    isConnected: true,
  };
  // Any call about the game as it was has gone through, or has come too late.
  const lapsed = !isSameGame && { sending: room.sending.filter(isName), unsent: null };
  update({ room: { ...room, ...lapsed }, remark });
  if (finishedIn(news) !== (room.games.at(-1)?.number ?? 0)) listGames(news.code, key);
  // A rematch has begun, and the coach may not help with it.
  if (state.view === "review" && known?.phase === "over" && news.phase === "playing")
    goUpTo({ view: "room", code: news.code });
}

function listGames(code, key) {
  const keep = (games) => state.room?.code === code && changeRoom({ games });
  fetchRoomGames(code, key).then(keep, ignoreFailure);
}

async function loseTouch() {
  update({ room: { ...state.room, isConnected: false }, remark: "" });
  await pause(RECONNECT_MS);
}

const isName = ({ call }) => call === "name";

/** A repeat is harmless, so it is sent again while the service does not answer. */
export async function send(call, fields = {}) {
  const { code, key, news, sending } = state.room;
  const sent = { call, ...fields };
  const request = isName(sent) ? fields : { ...fields, version: news.version };
  const isWanted = () => state.room?.news && state.room.sending.includes(sent);
  const finish = (unsent = null) =>
    changeRoom({ sending: state.room.sending.filter((each) => each !== sent), unsent });
  update({ room: { ...state.room, sending: [...sending, sent], unsent: null }, remark: "" });
  if (!mayWait()) follow();
  for (let tries = 1; isWanted(); tries += 1) {
    const before = state.room.news;
    try {
      const reply = await fetchRoom(`/${code}/${call}`, key, request);
      if (!isWanted()) return;
      take(reply, key, before);
      return finish();
    } catch (error) {
      ignoreFailure(error);
      if (!isWanted()) return;
      if (error.refusal || tries === MOST_TRIES) {
        finish({ call, refusal: error.refusal });
        return keepUp(); // the room may not be as this page has it
      }
      await loseTouch();
    }
  }
}
