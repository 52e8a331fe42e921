"""A game with a friend at another screen."""

import time
from collections.abc import Callable, Coroutine
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Mark
from ttt_shared.game import Game
from ttt_shared.wire.rooms import MAX_NAME_LENGTH, RoomGame, RoomReply
from ttt_tui.phrases import room as phrases
from ttt_tui.room import NotSeatedError, RoomGoneError, RoomSession
from ttt_tui.service.entries import Host, Join
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.screens import room_view
from ttt_tui.ui.screens.ask import AskDialog
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.confirm import ConfirmDialog
from ttt_tui.ui.screens.live_game import LiveGameScreen
from ttt_tui.ui.screens.review import ReviewScreen
from ttt_tui.ui.screens.room_dialogs import Answer, GamesDialog, TermsDialog
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.invitation import Invitation

_LONG_WAIT_SECONDS = 10
_TICK_SECONDS = 0.2
_NEXT_STEPS = [
    Item("Accept the draw", "accept_draw", "d"),
    Item("Decline", "decline_draw", "n", gap=1),
    Item("Rematch", "rematch", "n"),
    Item("Review", "review", "r", gap=1),
]


class RoomScreen(LiveGameScreen):
    HELP_SECTIONS = ("Playing a friend", "Rules")
    CSS_PATH = "room.tcss"
    HAS_BOTTOM_BAR = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Leave", tooltip="Leave the room"),
        Binding("n", "rematch", "Rematch", tooltip="Ask for a rematch"),
        Binding("n", "decline_draw", show=False, tooltip="Decline the draw"),
        Binding("r", "review", "Review", tooltip="Review the game"),
        Binding("x", "resign", "Resign", tooltip="Resign"),
        Binding("d", "accept_draw", show=False, tooltip="Accept the draw"),
        Binding("d", "offer_draw", "Offer a draw", tooltip="Offer a draw"),
        Binding("g", "games", "Games", tooltip="Review or save a game of this match"),
        Binding("c", "copy_link", "Copy link", tooltip="Copy the room's link"),
        Binding("o", "open_to_lan", "Open to this network", tooltip="Open to this network"),
        Binding("o", "next_address", "Other address", tooltip="Link by another address"),
        Binding("m", "rename", "Name", tooltip="Change your name"),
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
        self._moved_at = time.monotonic()
        self._was_low_on_time = False
        self._has_left = False

    def compose_page(self) -> ComposeResult:
        yield self._invitation
        yield from super().compose_page()

    def on_mount(self) -> None:
        self._enter_and_follow()
        self.set_interval(_TICK_SECONDS, self._tick)

    async def on_unmount(self) -> None:
        self._has_left = True
        self.workers.cancel_node(self)
        await self.room_session.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = self._offered(self.room_session.room)
        return offered.get(action, super().check_action(action, parameters))

    def live_scene(self) -> Scene:
        if (room := self.room_session.room) is None:
            title = Item("Play a friend", is_strong=True)
            status = "Connecting..." if self.is_active else ""  # or else a question is on top
            return Scene(Picture(self.position), [[title]], Content(status))
        offered = self._offered(room)
        return room_view.scene(
            self.room_session, room, [s for s in _NEXT_STEPS if offered[s.action]]
        )

    def draw(self) -> None:
        super().draw()
        room = self.room_session.room
        self.board.visible = self._side.visible = room is not None  # or else nothing is known yet
        self.set_class(bool(room and room.phase == "waiting"), "-waiting")
        if room and room.phase == "waiting":
            self._draw_invitation(room)
        self._draw_bottom_bar()

    def play(self, square: int) -> None:
        if room_view.is_my_turn(self.room_session) and self.allows(self.position, square):
            self.aside = ""
            self._send(self.room_session.play(square))

    def try_again(self) -> None:
        self._enter_and_follow()

    def leave(self) -> None:
        self._before_leaving("Leave", super().leave)

    def action_quit(self) -> None:
        self._before_leaving("Quit", self.app.exit)

    def action_resign(self) -> None:
        self.if_sure("Resign this game?", "Resign", lambda: self._ask("resign"))

    def action_rematch(self) -> None:
        self._ask("rematch")

    def action_offer_draw(self) -> None:
        self._ask("draw")

    def action_accept_draw(self) -> None:
        self._ask("draw")

    def action_decline_draw(self) -> None:
        self._ask("decline")

    def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            if name is not None:
                self._send(self.room_session.rename(name or None))

        room = self.room_session.room
        mine = room.players[room.you] if room and room.you else None
        name = printable((mine and mine.name) or "")
        dialog = AskDialog("Your name:", "Change it", printable, name, MAX_NAME_LENGTH)
        self.app.push_screen(dialog, rename)

    def action_review(self) -> None:
        self._review(self.game)

    def action_games(self) -> None:
        async def choose() -> None:
            games = await self.room_session.games()
            if games and self.is_active:
                self.app.push_screen(GamesDialog(games), review)
            elif not games:
                self.aside = "This room has kept no game yet."

        def review(game: RoomGame | None) -> None:
            if game and (room := self.room_session.room):
                self._review(room.replay(game))

        self._send(choose())

    def action_why_not(self) -> None:
        if room := self.room_session.room:
            self.aside = phrases.why_not(room)

    def action_copy_link(self) -> None:
        self.copy(self.room_session.link)

    def action_open_to_lan(self) -> None:
        def open_up() -> None:
            if room := self.room_session.room:
                entry = Host(self.room_session.entry.name, self.shape, True, room.rules, room.clock)
                self.room_session = RoomSession(self.session, entry, self._changed)
                self._enter_and_follow()

        self.if_sure(phrases.LAN_WARNING, "Open", open_up)

    def action_next_address(self) -> None:
        self.room_session.use_next_address()

    def _offered(self, room: RoomReply | None) -> dict[str, bool]:
        """The actions that are not always on offer, and whether each is now."""
        phase, you = (room.phase, room.you) if room else (None, None)
        seats = {mark: seat for mark in Mark if room and (seat := room.players[mark])}
        is_playing = you is not None and phase == "playing"
        offering = [mark for mark, seat in seats.items() if seat.offers_draw]
        is_offered = is_playing and any(mark is not you for mark in offering)
        return {
            "rematch": you is not None and phase == "over",
            "review": bool(room and phase == "over" and room.moves),
            "resign": is_playing,
            "offer_draw": is_playing and not offering,
            "accept_draw": is_offered,
            "decline_draw": is_offered,
            "games": bool(room and (room.draws or any(seat.wins for seat in seats.values()))),
            "rename": you is not None,
            "copy_link": room is not None,
            "open_to_lan": phase == "waiting" and self.room_session.may_open_to_lan,
            "next_address": phase == "waiting" and len(self.room_session.lan_addresses) > 1,
        }

    def _draw_invitation(self, room: RoomReply) -> None:
        heading = Content.assemble("Send the link, or the code ", (room.code, "bold $accent"))
        if room.you is None:
            heading = Content("You are watching. Nobody has taken the second seat yet.")
        terms = [printable(f"The game is {room.terms}.")] if room.terms else []
        notes = [*terms, *phrases.about_the_link(self.room_session)]
        has_qr = not self.room_session.is_link_local  # no phone could follow it
        self._invitation.show(self.room_session.link, heading, notes, has_qr=has_qr)

    def _draw_bottom_bar(self) -> None:
        with_score = not self.has_panel
        self.bottom_bar.show(*room_view.bottom_wordings(self.room_session, with_score=with_score))

    def _tick(self) -> None:
        if not ((room := self.room_session.room) and room.clock):
            return
        self._draw_bottom_bar()
        is_low = room.you is not None and room_view.is_low_on_time(self.room_session, room.you)
        if is_low and not self._was_low_on_time:
            self.app.bell()
            if not self.is_active:
                self.tell("You are low on time.")
        self._was_low_on_time = is_low

    def _changed(self) -> None:
        if self._has_left:
            return
        room, seen, game = self.room_session.room, self._seen, self.room_session.match.game
        is_news = room is not None and not (seen and seen.version == room.version)
        if is_news or not self.room_session.is_connected:
            self.aside = ""  # it would hide news that leaves the board as it is
        if game == self.game:
            self.draw()
        else:
            self.put(game)
        self._seen = room
        if self._offered(room) != self._offered(seen):
            self.refresh_bindings()
        if room and is_news:
            self._announce(seen, room)

    def _announce(self, seen: RoomReply | None, room: RoomReply) -> None:
        if not (seen and (seen.phase, seen.moves) == (room.phase, room.moves)):
            has_waited = time.monotonic() - self._moved_at > _LONG_WAIT_SECONDS
            if has_waited and room_view.is_my_turn(self.room_session):
                self.app.bell()
            self._moved_at = time.monotonic()
        if not (seen and seen.phase == room.phase):
            self.board.focus()
            self._close_what_is_outdated(room)
            if seen and seen.phase == "over":
                self.app.clear_notifications()  # they are about the last game
        if seen is None:
            return
        passing, news = phrases.passing_news(seen, room), phrases.news(room)
        if self.is_active and passing:
            self.aside = f"{passing} {news}".strip()
        fresh = news if news != phrases.news(seen) else ""
        if not self.is_active and (passing or fresh):
            self.tell(f"{passing} {fresh}".strip())

    def _close_what_is_outdated(self, room: RoomReply) -> None:
        """A game that begins must be seen, and one that has ended needs no resigning."""
        stack = self.app.screen_stack
        above = stack[stack.index(self) + 1 :] if self in stack else []
        if any(isinstance(each, ConfirmDialog) for each in above) or (
            above and room.phase == "playing"
        ):
            self.pop_until_active()

    def _review(self, game: Game) -> None:
        if room := self.room_session.room:
            names = {mark: seat.name for mark in Mark if (seat := room.players[mark]) and seat.name}
            self.app.push_screen(
                ReviewScreen(self.session, game, room.you, in_room=True, names=names)
            )

    def _before_leaving(self, verb: str, leave: Callable[[], object]) -> None:
        if self.check_action("resign", ()):
            is_saved = self.session.store.seats.are_lasting
            warning = phrases.how_to_come_back(self.room_session, is_seat_saved=is_saved)
            self.if_sure(warning, verb, leave)
        else:
            leave()

    def _ask_how_to_enter(self, room: RoomReply) -> None:
        def enter(answer: Answer | None) -> None:
            if answer is None:
                self.call_later(self.leave)
                return
            self.room_session.take_name(answer.name)
            self._enter_and_follow(to_watch=answer.to_watch, accepts_terms=True)

        name = self.room_session.entry.name
        if room.phase == "waiting":
            self.app.push_screen(TermsDialog(room, name), enter)
        else:
            question = ConfirmDialog("Both seats are taken. Watch the game?", "Watch")
            self.app.push_screen(question, lambda yes: enter(Answer(name, True) if yes else None))
        self.draw()

    def _ask(self, call: str) -> None:
        self._send(self.room_session.ask(call))

    @work(exclusive=True)
    async def _enter_and_follow(
        self, *, to_watch: bool = False, accepts_terms: bool = False
    ) -> None:
        self.failure = None
        try:
            await self.room_session.enter(to_watch=to_watch, accepts_terms=accepts_terms)
            await self.room_session.follow()
        except NotSeatedError as outside:
            self._ask_how_to_enter(outside.room)
        except RoomGoneError as error:
            self.tell(f"{error} Press o to host another.")
            self.pop_until_active()
            self.call_later(super().leave)
        except ServiceError as error:
            self.failure = str(error)

    @work(group="calls")
    async def _send(self, call: Coroutine[None, None, None]) -> None:
        try:
            await call
        except ServiceError as error:
            self.tell(str(error))
