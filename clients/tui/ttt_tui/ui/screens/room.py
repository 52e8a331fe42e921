"""A game with a friend at another screen."""

import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Mark
from ttt_shared.wire.rooms import RoomReply
from ttt_tui.match import Phase
from ttt_tui.phrases import room as phrases
from ttt_tui.room import Host, Join, RoomSession
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import board_name, in_colour, players
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.live_game import LiveGameScreen
from ttt_tui.ui.screens.review import ReviewScreen
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.invitation import Invitation

_LONG_WAIT_SECONDS = 10


class RoomScreen(LiveGameScreen):
    HELP_SECTIONS = ("Playing a friend", "Rules")
    CSS_PATH = "room.tcss"
    HAS_BOTTOM_BAR = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Leave", tooltip="Leave the room"),
        Binding("n", "rematch", "Rematch", tooltip="Ask for a rematch"),
        Binding("r", "review", "Review", tooltip="Review the game"),
        Binding("x", "resign", "Resign", tooltip="Resign"),
        Binding("c", "copy_link", "Copy link", tooltip="Copy the room's link"),
        Binding("o", "open_to_lan", "Open to this network", tooltip="Open to this network"),
        Binding("o", "next_address", "Other address", tooltip="Link by another address"),
        Binding("q", "quit", "Quit"),
        # These are reached when the binding above on the same key is not on offer.
        Binding("i,v,u,e,w", "say('That is off in a game with a friend.')", show=False),
        Binding("n,r", "why_not", show=False),
    ]

    def __init__(self, session: Session, entry: Host | Join) -> None:
        self.room_session = RoomSession(session, entry, self._changed)
        super().__init__(session, self.room_session.match.game)
        self._invitation = Invitation()
        self._seen: RoomReply | None = None
        self._seen_at = time.monotonic()

    def compose_page(self) -> ComposeResult:
        yield self._invitation
        yield from super().compose_page()

    def on_mount(self) -> None:
        self._enter_and_follow()

    def on_unmount(self) -> None:
        self.room_session.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        room, room_session = self.room_session.room, self.room_session
        phase, is_seated = room.phase if room else None, bool(room and room.you)
        offered = {
            "rematch": is_seated and phase == "over",
            "review": phase == "over" and bool(self.game.moves),
            "resign": is_seated and phase == "playing",
            "copy_link": room is not None,
            "open_to_lan": phase == "waiting" and room_session.may_open_to_lan,
            "next_address": phase == "waiting" and len(room_session.lan_addresses) > 1,
        }
        return offered.get(action, super().check_action(action, parameters))

    def live_scene(self) -> Scene:
        room, match = self.room_session.room, self.room_session.match
        picture = Picture(self.position, self.shown.last_move)
        if room is None:
            return Scene(
                picture, [[Item("Play a friend", is_strong=True)]], Content("Connecting...")
            )
        names = {mark: phrases.seat(room, mark) for mark in Mark}
        mover = match.position.to_move if room.phase == "playing" else None
        versus = Item(
            " vs ".join(f"{name} ({mark})" for mark, name in names.items()), is_strong=True
        )
        steps = [Item("Rematch", "rematch", "n"), Item("Review", "review", "r", gap=1)]
        board, k = Item(board_name(self.shape)), Item(f"{self.shape.k} in a row")
        short = Item(" vs ".join(name[:10] for name in names.values()), is_strong=True)
        return Scene(
            replace(picture, is_open=self._is_my_turn),
            [[Item(f"Room {room.code}"), versus, board], [versus, k], [short, k], [short]],
            in_colour(phrases.status(room, match), mover or phrases.winner_of(room)),
            note=self._unless_disconnected(phrases.news(room, match)),
            small_print=phrases.about_the_coach(room),
            facts=Content.assemble(
                players(self.shape, names, mover), ("\n  " + "  ".join(phrases.score(room)), "bold")
            ),
            result=phrases.result(room),
            next_steps=[each for each in steps if self.check_action(each.action, ())],
        )

    def draw(self) -> None:
        super().draw()
        room = self.room_session.room
        self.set_class(bool(room and room.phase == "waiting"), "-waiting")
        beneath = phrases.score(room) if room and not self.has_panel else []
        if room and room.phase == "waiting":
            notes = phrases.about_the_link(self.room_session)
            heading = Content.assemble("Send the link, or the code ", (room.code, "bold $accent"))
            self._invitation.show(self.room_session.link, heading, notes)
            beneath = [self._unless_disconnected(phrases.status(room, self.room_session.match))]
        self.bottom_bar.show([Item(text, is_strong=True) for text in beneath])

    def play(self, square: int) -> None:
        if self._is_my_turn and square in self.position.legal_moves:
            self._send(self.room_session.play(square))
        elif self._is_my_turn:
            self.aside = "That square is taken."

    def try_again(self) -> None:
        self._enter_and_follow()

    def leave(self) -> None:
        self._before_leaving("Leave", super().leave)

    def action_quit(self) -> None:
        self._before_leaving("Quit", self.app.exit)

    def action_resign(self) -> None:
        self.if_sure(
            "Resign this game?", "Resign", lambda: self._send(self.room_session.ask("resign"))
        )

    def action_rematch(self) -> None:
        self._send(self.room_session.ask("rematch"))

    def action_review(self) -> None:
        you = room.you if (room := self.room_session.room) else None
        self.app.push_screen(ReviewScreen(self.session, self.game, you, in_room=True))

    def action_why_not(self) -> None:
        if room := self.room_session.room:
            self.aside = phrases.why_not(room)

    def action_copy_link(self) -> None:
        self.copy(self.room_session.link)

    def action_open_to_lan(self) -> None:
        def open_up() -> None:
            entry = Host(self.room_session.entry.name, self.shape, on_lan=True)
            self.room_session = RoomSession(self.session, entry, self._changed)
            self._enter_and_follow()

        self.if_sure(phrases.LAN_WARNING, "Open", open_up)

    def action_next_address(self) -> None:
        self.room_session.use_next_address()

    @property
    def _is_my_turn(self) -> bool:
        room, match = self.room_session.room, self.room_session.match
        return bool(room and room.phase == "playing") and match.phase is Phase.HUMAN

    def _unless_disconnected(self, words: str) -> str:
        return words if self.room_session.is_connected else phrases.CONNECTION_LOST

    def _changed(self) -> None:
        room, seen = self.room_session.room, self._seen
        if room is not seen or not self.room_session.is_connected:
            self.aside = ""  # it would hide news that leaves the board as it is
        if room is not seen:
            if self._is_my_turn and time.monotonic() - self._seen_at > _LONG_WAIT_SECONDS:
                self.app.bell()
            if not (room and seen and room.phase == seen.phase):
                self.refresh_bindings()
                self.board.focus()
                self._close_review()
            self._seen, self._seen_at = room, time.monotonic()
        if self.room_session.match.game == self.game:
            self.draw()
        else:
            self.put(self.room_session.match.game)

    def _close_review(self) -> None:
        """A rematch has begun, and the coach may not help with it."""
        stack = self.app.screen_stack
        if self in stack and any(isinstance(each, ReviewScreen) for each in stack):
            self.pop_until_active()

    def _before_leaving(self, verb: str, leave: Callable[[], object]) -> None:
        if self.check_action("resign", ()):
            is_saved = self.session.store.seats.are_lasting
            warning = phrases.how_to_come_back(self.room_session, is_seat_saved=is_saved)
            self.if_sure(warning, verb, leave)
        else:
            leave()

    @work(exclusive=True)
    async def _enter_and_follow(self, *, to_watch: bool = False) -> None:
        self.failure = None
        try:
            await self.room_session.enter(to_watch=to_watch)
            await self.room_session.follow()
        except ServiceError as error:
            self.failure = phrases.ROOM_IS_FULL if error.code == "room_full" else str(error)
            if error.code == "room_full":
                self.if_sure(
                    "Both seats are taken. Watch the game?",
                    "Watch",
                    lambda: self._enter_and_follow(to_watch=True),
                )

    @work(group="calls")
    async def _send(self, call: Coroutine[None, None, None]) -> None:
        try:
            await call
        except ServiceError as error:
            self.tell(str(error))
