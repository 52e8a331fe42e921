"""Reading a position from a board string, or a game from its moves."""

import re

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, Label, Static

from ttt_shared import CLASSIC, Mark, Position, Rules, RulesError, read_position
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, load_game
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.screens.dialog import Dialog

_LONGEST = 1_000
_A_GAME = re.compile(r"[a-z][0-9]|[0-9]x[0-9]|^\s*\(", re.I)  # never in a board string


class _BoardInput(Input):
    pasted = ""  # the text with its line breaks, which `value` cannot hold

    def on_paste(self, event: events.Paste) -> None:
        self.pasted = event.text
        event.text = _on_one_line(event.text)  # or Input would keep only the first row


class PasteScreen(Dialog[Game]):
    AUTO_FOCUS = "#board"

    def __init__(self, session: Session, text: str, turn: Mark | None, shown: Position) -> None:
        super().__init__()
        self._board = _BoardInput(
            _on_one_line(text), "XO./.X./... or h8 i9", id="board", compact=True
        )
        self._board.pasted = text
        self._turn = turn
        self._shape, self._rules, self._row_1 = shown.shape, shown.rules, session.row_1

    def compose(self) -> ComposeResult:
        k = "" if self._shape == CLASSIC else str(self._shape.k)
        with Vertical(classes="box") as box:
            box.border_title = "Paste a position or a game"
            for name, field in (
                ("Board", self._board),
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
        try:
            self.close(self._read())
        except RulesError as error:
            self.query_one(".problem", Static).update(Content(printable(str(error))))

    def _read(self) -> Game:
        text, turn, k = (field.value for field in self.query(Input))
        if text == _on_one_line(self._board.pasted):
            text = self._board.pasted[:MAX_FILE_BYTES]
        if not _A_GAME.search(text):
            to_move = Mark(turn) if turn else None
            # A board string names no rules, so it is read under those on the screen.
            rules = self._rules if k == str(self._shape.k) else Rules.FREESTYLE
            position = read_position(
                text.strip('"'), to_move=to_move, k=int(k) if k else None, rules=rules
            )
            return Game((position,))
        saved = load_game(text, likely=self._shape, row_1=self._row_1)
        for note in saved.notes:
            self.app.notify(printable(note), markup=False)
        return saved.game


def _on_one_line(text: str) -> str:
    """Spaces are squares, so they are kept as they are."""
    rows = re.sub(r"\r\n?|\n", "/", text[:_LONGEST].rstrip("\r\n"))
    return "".join(char if char.isprintable() else "?" for char in rows)
