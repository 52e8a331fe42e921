"""What is said in a room."""

from ttt_shared import Mark
from ttt_shared.game import place_name
from ttt_shared.terms import Result
from ttt_shared.wire.rooms import RoomReply
from ttt_tui.match import Match
from ttt_tui.room import Host, RoomSession, name_in

CONNECTION_LOST = "The connection is lost. Reconnecting..."
ROOM_IS_FULL = "Both seats are taken. Retry to watch, or press Esc and then o to host your own."
LAN_WARNING = (
    "While you are in this room, anyone on this network can use the game's service: to play, and "
    "to store games of their own. Your past games need your key."
)


def winner_of(room: RoomReply) -> Mark | None:
    return room.resigned.other if room.resigned else room.winner


def status(room: RoomReply, match: Match) -> str:
    if room.phase == "waiting":
        return "Waiting for a friend"
    if room.phase == "over":
        if (winner := winner_of(room)) is None:
            return "It's a draw"
        return "You win" if winner is room.you else f"{name_in(room, winner)} wins"
    mover = match.position.to_move
    return f"Your turn ({mover})" if mover is room.you else f"{name_in(room, mover)} to move"


def result(room: RoomReply) -> Result | None:
    """To a watcher, any ending is neither won nor lost."""
    if room.phase != "over":
        return None
    if room.you is None or winner_of(room) is None:
        return Result.DRAW
    return Result.WON if winner_of(room) is room.you else Result.LOST


def seat(room: RoomReply, mark: Mark) -> str:
    if (player := room.players[mark]) is None:
        return "nobody yet"
    if player.name:
        return name_in(room, mark)
    return "You" if mark is room.you else "Friend"


def news(room: RoomReply, match: Match) -> str:
    if room.you is None:
        resigned = f"{name_in(room, room.resigned)} resigned. " if room.resigned else ""
        return f"{resigned}You are watching."
    friend = name_in(room, room.you.other)
    asking = [mark for mark in Mark if (player := room.players[mark]) and player.wants_rematch]
    if room.you in asking:
        return f"Waiting for {friend} to agree to a rematch."
    if asking:
        return f"{friend} wants a rematch."
    if room.resigned:
        return f"{'You' if room.resigned is room.you else friend} resigned."
    last = match.game.last_move
    if last is not None and match.position.cells[last] != room.you:
        return f"{friend} played {place_name(match.game.shape, last)}."
    return ""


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
    way = "hosting again" if isinstance(room_session.entry, Host) else "joining again"
    if not is_seat_saved:
        return (
            "The game is still on. Your seat cannot be saved, and is lost when you quit. "
            f"Until then, {way} takes you back to it."
        )
    return f"The game is still on. Your seat is kept, and {way} takes you back to it."
