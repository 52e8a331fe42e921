"""Choosing to host a room, to join one, or to go back to one."""

from textual.app import ComposeResult
from textual.widgets import Button, Checkbox, Input, Static

from ttt_shared.wire.rooms import MAX_NAME_LENGTH
from ttt_tui.local.last_room import last_room
from ttt_tui.service.entries import LONGEST_LINK, Host, Join, read_clock, way_back
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.labels import board_name
from ttt_tui.ui.screens.board_picker import BoardPicker, Picked
from ttt_tui.ui.screens.dialog import Dialog, box, buttons, field

_LONGEST_CLOCK = 12


class OnlineDialog(Dialog[Host | Join]):
    AUTO_FOCUS = "#host"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._last = last_room(session.store.preferences)
        self._picked = Picked(session.setup.shape, session.setup.rules)
        name = session.store.preferences.get("name")
        self._own_name = Input(name, "optional", max_length=MAX_NAME_LENGTH, compact=True)
        self._board = Button(self._board_label, compact=True, action="screen.pick_board")
        self._clock = Input(
            "", "none, or minutes+seconds: 5+3", max_length=_LONGEST_CLOCK, compact=True
        )
        self._link = Input("", "their link or code", max_length=LONGEST_LINK, compact=True)
        self._on_lan = Checkbox("Open to this network", compact=True)

    def compose(self) -> ComposeResult:
        with box("Play a friend"):
            if self._last:
                yield buttons(go_back=f"Back to your room, {self._last.code}").add_class("-first")
            yield field("Your name", self._own_name)
            yield field("Board", self._board)
            yield field("Clock", self._clock)
            yield buttons(host="Host a room")
            if not self._session.connection.named:
                yield self._on_lan
            yield field("Or join", self._link).add_class("-apart")
            yield Static(classes="problem")
            yield buttons(join="Join", cancel="Cancel").add_class("-last")

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.input is self._link or (
            submitted.input is self._own_name and self._link.value
        ):
            self.action_join()
        else:
            self.action_host()

    def action_pick_board(self) -> None:
        def use(picked: Picked | None) -> None:
            self._picked = picked or self._picked
            self._board.label = self._board_label

        self.app.push_screen(BoardPicker(self._picked), use)

    def action_host(self) -> None:
        shape, rules, _ = self._picked
        written = self._clock.value.strip().lower()
        try:
            clock = None if written in ("", "none") else read_clock(written)
        except ValueError as error:
            self.show_problem(f"For a clock, {error}.")
        else:
            self.close(Host(self._saved_name(), shape, self._on_lan.value, rules, clock))

    def action_join(self) -> None:
        try:
            self.close(Join.parse(self._link.value, self._saved_name()))
        except ValueError as error:
            self.show_problem(f"To join, {error}.")

    def action_go_back(self) -> None:
        self.close(way_back(self._last) if self._last else None)

    @property
    def _board_label(self) -> str:
        return f"{board_name(self._picked.shape, self._picked.rules)} ▾"

    def _saved_name(self) -> str | None:
        name = printable(self._own_name.value)
        self._session.store.preferences.set("name", name)
        return name or None
