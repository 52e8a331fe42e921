"""What is said in a room."""

import math

from ttt_shared import Mark
from ttt_shared.game import place_name
from ttt_shared.terms import Result
from ttt_shared.wire.rooms import Clock, RoomGame, RoomReply
from ttt_tui.room import RoomSession, name_in
from ttt_tui.text import printable

CONNECTION_LOST = "The connection is lost. Reconnecting..."
LAN_WARNING = (
    "While you are in this room, anyone on this network can use the game's service: to play, and "
    "to store games of their own. Your past games need your key."
)


def status(room: RoomReply, sending: int | None = None) -> str:
    if room.phase == "waiting":
        return "Waiting for a friend"
    if room.ending:
        return printable(room.ending.headline)
    if sending is not None:
        return f"Sending {place_name(room.replay().shape, sending)}..."
    mover = room.to_move or Mark.X
    return f"Your turn ({mover})" if mover is room.you else f"{name_in(room, mover)} to move"


def result(room: RoomReply) -> Result | None:
    """To a watcher, any ending is neither won nor lost."""
    if room.phase != "over":
        return None
    if room.you is None or room.won_by is None:
        return Result.DRAW
    return Result.WON if room.won_by is room.you else Result.LOST


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def clock_name(clock: Clock) -> str:
    return f"{clock.seconds / 60:.3g}+{clock.increment}"


def game_in_list(game: RoomGame) -> str:
    return printable(f"Game {game.number}: {game.ending.headline}. {game.ending.reason}")


def seat(room: RoomReply, mark: Mark) -> str:
    if (player := room.players[mark]) is None:
        return "nobody yet"
    if player.name:
        return name_in(room, mark)
    return "You" if mark is room.you else "Friend"


def news(room: RoomReply) -> str:
    """How things stand, beyond whose turn it is."""
    said = [printable(room.ending.reason)] if room.ending else []
    for mark in Mark:
        if (player := room.players[mark]) is None:
            continue
        name = name_in(room, mark)
        if mark is room.you:
            friend = name_in(room, mark.other)
            said += [f"Waiting for {friend} to agree to a rematch."] * player.wants_rematch
            said += ["You have offered a draw."] * player.offers_draw
        else:
            said += [f"{name} has left."] * (not player.present)
            said += [f"{name} wants a rematch."] * player.wants_rematch
            said += [f"{name} offers a draw."] * player.offers_draw
    said += ["You are watching."] * (room.you is None)
    if not any(said) and room.moves and room.board[room.moves[-1]] != room.you:
        mover = name_in(room, Mark(room.board[room.moves[-1]]))
        return f"{mover} played {place_name(room.replay().shape, room.moves[-1])}."
    return " ".join(filter(None, said))


def passing_news(before: RoomReply, room: RoomReply) -> str:
    """What has just happened, that the room itself no longer shows."""
    said = []
    for mark in Mark:
        if not ((was := before.players[mark]) and (now := room.players[mark])):
            continue
        if mark is not room.you and now.present and not was.present:
            said.append(f"{name_in(room, mark)} is back.")
        if mark is room.you and was.offers_draw and not (now.offers_draw or room.ending):
            said.append(f"{name_in(room, mark.other)} declined the draw.")
    return " ".join(said)


def about_the_coach(room: RoomReply) -> str:
    if room.phase != "over":
        return "The coach is silent until the game is over."
    return "Press r to review." if room.moves else ""


def why_not(room: RoomReply) -> str:
    """For a rematch or a review that is not on offer."""
    if room.phase != "over":
        return "Finish the game first, or resign with x." if room.you else "The game is still on."
    return "There are no moves to review." if room.you else "You are only watching."


def score(room: RoomReply) -> list[str]:
    wins = [f"{mark} won {player.wins}" for mark in Mark if (player := room.players[mark])]
    return [*wins, f"Drawn {room.draws}"]


def about_the_link(room_session: RoomSession) -> list[str]:
    if not room_session.is_link_local:
        notes = [LAN_WARNING] if room_session.is_on_lan else []
        if others := room_session.lan_addresses[1:]:
            listed = ", ".join(others[:2]) + (" and more" if others[2:] else "")
            notes.append(f"If it does not open, press o for another address: {listed}.")
        return [*notes, "A friend opens it in a browser, or gives it to ttt-tui join."]
    cause = "No network was found, so this" if room_session.is_on_lan else "This"
    advice = " Press o to open it to this network." if room_session.may_open_to_lan else ""
    return [f"{cause} link works only on this machine.{advice}"]


def how_to_come_back(room_session: RoomSession, *, is_seat_saved: bool) -> str:
    clock = " Your clock keeps running." if room_session.room and room_session.room.clock else ""
    lost = "cannot be saved, and is lost when you quit. Until then,"
    seat = "is kept, and" if is_seat_saved else lost
    return f"The game is still on.{clock} Your seat {seat} the play screen offers the way back."
