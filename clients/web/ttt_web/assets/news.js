// What the page says of a room. Who won, and why, is in the service's own words.

import { OTHER } from "./squares.js";
import { goalOf, placeOf } from "./words.js";

const CALLS = {
  moves: "move",
  resign: "resignation",
  draw: "word on a draw",
  decline: "answer",
  rematch: "wish for a rematch",
  name: "new name",
};

const nameIn = (news, mark) => news.players[mark]?.name ?? mark;
const friendIn = (news) => nameIn(news, OTHER[news.you]);

export function statusOf(news) {
  if (news.ending) return news.ending.headline;
  if (news.phase === "waiting") return "Waiting for a player";
  const mover = news.to_move;
  return mover === news.you ? `Your turn (${mover})` : `${nameIn(news, mover)} to move`;
}

/** What the friend has just done, if the room itself will not go on showing it. */
export function changeIn(known, news) {
  const { you, players } = news;
  if (!you || known?.you !== you || !known.players.O || !players.O) return null;
  const [was, is] = [known.players[OTHER[you]], players[OTHER[you]]];
  const isDeclined = known.players[you].offers_draw && !players[you].offers_draw;
  if (isDeclined && news.phase === "playing") return `${friendIn(news)} declined the draw`;
  return is.present && !was.present ? `${friendIn(news)} is back` : null;
}

export function noteOn({ news, sending, unsent, isConnected }) {
  if (unsent) return unsent.refusal ?? `Your ${CALLS[unsent.call]} was not sent. Try again.`;
  if (!isConnected) {
    const waiting = sending[0] ? `, and your ${CALLS[sending[0].call]} is not sent yet` : "";
    return `The connection is lost${waiting}. Reconnecting…`;
  }
  const { you, players, moves, ending } = news;
  if (!you) return [ending?.reason, "You are watching"].filter(Boolean).join(" ");
  if (!players.O) return "";
  const word = wordFromFriend(news);
  if (word) return ending ? `${ending.reason} ${word}` : word;
  if (players[you].wants_rematch) return `Waiting for ${friendIn(news)} to agree to a rematch`;
  if (ending) return ending.reason;
  if (players[you].offers_draw) return "You have offered a draw";
  if (moves.length === 0)
    return goalOf(news) + (news.clock ? ". The clocks start with the first move" : "");
  return news.to_move === you ? `${friendIn(news)} played ${placeOf(news, moves.at(-1))}` : "";
}

function wordFromFriend(news) {
  const friend = news.players[OTHER[news.you]];
  if (!friend.present) return `${friendIn(news)} has left, and can come back by the link`;
  if (friend.offers_draw) return `${friendIn(news)} offers a draw`;
  return friend.wants_rematch ? `${friendIn(news)} wants a rematch` : "";
}

/** For a player who is reviewing one of the room's games. */
export function noteInReview(news) {
  if (!news?.you || !news.players.O) return "";
  const isYourTurn = news.phase === "playing" && news.to_move === news.you;
  return isYourTurn ? "It is your turn in the room" : wordFromFriend(news);
}
