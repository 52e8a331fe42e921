"""Choosing to host a room, or to join one."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Checkbox, Input, Label, Static

from ttt_shared.wire.rooms import MAX_NAME_LENGTH
from ttt_tui.room import Host, Join
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.labels import board_size
from ttt_tui.ui.screens.dialog import Dialog

_LONGEST_LINK = 300


class OnlineDialog(Dialog[Host | Join]):
    AUTO_FOCUS = "#host"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        name = session.store.preferences.get("name")
        self._own_name = Input(name, "optional", max_length=MAX_NAME_LENGTH, compact=True)
        self._link = Input("", "their link or code", max_length=_LONGEST_LINK, compact=True)
        self._on_lan = Checkbox("Open to this network", compact=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Play a friend"
            with Horizontal(classes="field"):
                yield Label("Your name")
                yield self._own_name
            with Horizontal(classes="buttons"):
                size = board_size(self._session.setup.shape)
                yield Button(
                    f"Host a room on {size}", id="host", compact=True, action="screen.host"
                )
            if not self._session.connection.is_named:
                yield self._on_lan
            with Horizontal(classes="field", id="or-join"):
                yield Label("Or join")
                yield self._link
            yield Static(classes="problem")
            with Horizontal(classes="buttons", id="last"):
                yield Button("Join", compact=True, action="screen.join")
                yield Button("Cancel", compact=True, action="screen.cancel")

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if submitted.input is self._link or self._link.value:
            self.action_join()
        else:
            self.action_host()

    def action_host(self) -> None:
        self.close(Host(self._saved_name(), self._session.setup.shape, self._on_lan.value))

    def action_join(self) -> None:
        try:
            self.close(Join.parse(self._link.value, self._saved_name()))
        except ValueError as error:
            self.query_one(".problem", Static).update(Content(printable(f"To join, {error}.")))

    def _saved_name(self) -> str | None:
        name = printable(self._own_name.value)
        self._session.store.preferences.set("name", name)
        return name or None
