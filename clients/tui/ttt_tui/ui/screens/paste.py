"""Reading a position from the API's board string."""

import re

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, Label, Static

from ttt_shared import CLASSIC, Mark, Position, RulesError, Shape, read_position
from ttt_tui.text import printable
from ttt_tui.ui.screens.dialog import Dialog

_LONGEST = 1_000


class _BoardInput(Input):
    def _on_paste(self, event: events.Paste) -> None:
        event.text = _on_one_line(event.text)  # or Input would keep only the first row


class PasteScreen(Dialog[Position]):
    AUTO_FOCUS = "#board"

    def __init__(self, text: str, turn: Mark | None, shape: Shape) -> None:
        super().__init__()
        self._text = _on_one_line(text)
        self._turn = turn
        self._shape = shape

    def compose(self) -> ComposeResult:
        k = "" if self._shape == CLASSIC else str(self._shape.k)
        with Vertical(classes="box") as box:
            box.border_title = "Paste a position"
            for name, field in (
                ("Board", _BoardInput(self._text, "XO./.X./...", id="board", compact=True)),
                (
                    "To move",
                    Input(
                        self._turn,
                        "X or O, if unclear",
                        restrict="[XxOo]?",
                        id="turn",
                        compact=True,
                    ),
                ),
                ("In a row", Input(k, "3 on 3×3", restrict="[0-9]{0,2}", id="k", compact=True)),
            ):
                with Horizontal(classes="field"):
                    yield Label(name)
                    yield field
            yield Static(classes="problem")
            with Horizontal(classes="buttons"):
                yield Button("Explore", "primary", compact=True, action="screen.use")
                yield Button("Cancel", compact=True, action="screen.cancel")

    def on_input_submitted(self) -> None:
        self.action_use()

    def action_use(self) -> None:
        board, turn, k = (field.value for field in self.query(Input))
        try:
            self.close(
                read_position(
                    board.strip('"'), to_move=Mark(turn) if turn else None, k=int(k) if k else None
                )
            )
        except RulesError as error:
            self.query_one(".problem", Static).update(Content(printable(str(error))))


def _on_one_line(text: str) -> str:
    """Spaces are squares, so they are kept as they are."""
    rows = re.sub(r"\r\n?|\n", "/", text[:_LONGEST].rstrip("\r\n"))
    return "".join(char if char.isprintable() else "?" for char in rows)
