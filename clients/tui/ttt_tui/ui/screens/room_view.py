"""What the room screen shows of a room."""

from textual.content import Content

from ttt_shared import Mark
from ttt_shared.wire.rooms import RoomReply
from ttt_tui.phrases import room as phrases
from ttt_tui.room import RoomSession, name_in
from ttt_tui.ui.labels import board_name, goal_name, in_colour, players
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture

_LOW_SECONDS = 20


def is_my_turn(room_session: RoomSession) -> bool:
    room = room_session.room
    return bool(room and room.phase == "playing" and room.to_move is room.you) and (
        room_session.sending is None
    )


def is_low_on_time(room_session: RoomSession, mark: Mark) -> bool:
    room, left = room_session.room, room_session.seconds_left(mark)
    if not (room and room.clock and room.phase == "playing") or left is None:
        return False
    return left <= min(_LOW_SECONDS, room.clock.seconds / 4)


def scene(room_session: RoomSession, room: RoomReply, next_steps: list[Item]) -> Scene:
    game, sending = room_session.match.game, room_session.sending
    names = {mark: phrases.seat(room, mark) for mark in Mark}
    mover = room.to_move if room.phase == "playing" else None
    versus = Item(" vs ".join(f"{name} ({mark})" for mark, name in names.items()), is_strong=True)
    short = Item(" vs ".join(name[:10] for name in names.values()), is_strong=True)
    clock = f", {phrases.clock_name(room.clock)}" if room.clock else ""
    board = Item(board_name(game.shape, game.rules) + clock)
    goal = Item(goal_name(game.shape, game.rules))
    seated = {mark: f"{names[mark]}{_presence(room, mark)}" for mark in Mark}
    return Scene(
        Picture(
            game.position,
            game.last_move,
            lit=() if sending is None else (sending,),
            is_open=is_my_turn(room_session),
        ),
        [
            [Item(f"Room {room.code}"), versus, board],
            [versus, board],
            [versus, goal],
            [short, goal],
            [short],
        ],
        in_colour(phrases.status(room, sending), mover or room.won_by),
        note=f"{room_session.unsent} {_unless_cut_off(room_session, phrases.news(room))}".strip(),
        small_print=phrases.about_the_coach(room),
        facts=Content.assemble(
            players(game.shape, seated, mover), ("\n  " + "  ".join(phrases.score(room)), "bold")
        ),
        result=phrases.result(room),
        next_steps=next_steps,
    )


def bottom_wordings(room_session: RoomSession, *, with_score: bool) -> list[list[Item]]:
    if (room := room_session.room) is None:
        return [[]]
    if room.phase == "waiting":
        return [[Item(_unless_cut_off(room_session, phrases.status(room)), is_strong=True)]]
    score = [Item(text, is_strong=True) for text in phrases.score(room) if with_score]
    names = {
        mark: phrases.seat(room, mark) if mark is room.you else name_in(room, mark) for mark in Mark
    }
    named = _clocks(room_session, room, names)
    return [[*named, *score], named, _clocks(room_session, room, {mark: mark for mark in Mark})]


def _clocks(room_session: RoomSession, room: RoomReply, names: dict[Mark, str]) -> list[Item]:
    items = []
    for mark, name in names.items():
        if (left := room_session.seconds_left(mark)) is not None:
            is_low, runs = is_low_on_time(room_session, mark), room.clock_runs_for is mark
            label = f"{name} {phrases.clock_face(left)}{' low!' if is_low else ''}"
            items.append(Item(label, is_selected=runs, is_strong=True, is_urgent=is_low, gap=1))
    return items


def _presence(room: RoomReply, mark: Mark) -> str:
    if mark is room.you or (player := room.players[mark]) is None:
        return ""
    return " (here)" if player.present else " (away)"


def _unless_cut_off(room_session: RoomSession, words: str) -> str:
    return words if room_session.is_connected else phrases.CONNECTION_LOST
