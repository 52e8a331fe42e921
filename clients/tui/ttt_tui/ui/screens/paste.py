"""Reading a position from a board string, or a game from its moves."""

import re

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from ttt_shared import CLASSIC, Mark, Position, Rules, RulesError, read_position
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, load_game
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.screens.dialog import Dialog, box, buttons, field

_LONGEST = 1_000
_A_GAME = re.compile(r"[a-z][0-9]|[0-9]x[0-9]|^\s*\(", re.I)  # never in a board string


class _BoardInput(Input):
    pasted = ""  # the text with its line breaks, which `value` cannot hold

    def on_paste(self, event: events.Paste) -> None:
        self.pasted = event.text
        event.text = _on_one_line(event.text)  # or Input would keep only the first row


class PasteDialog(Dialog[Game]):
    AUTO_FOCUS = "Input"

    def __init__(self, session: Session, text: str, turn: Mark | None, shown: Position) -> None:
        super().__init__()
        hint, k = "XO./.X./... or h8 i9", "" if shown.shape == CLASSIC else str(shown.shape.k)
        self._board = _BoardInput(_on_one_line(text), hint, max_length=_LONGEST, compact=True)
        self._board.pasted = text
        self._turn = Input(turn, "X or O, if unclear", restrict="[XxOo]?", compact=True)
        self._k = Input(k, "3 on 3×3", restrict="[0-9]{0,2}", compact=True)
        self._shape, self._rules, self._row_1 = shown.shape, shown.rules, session.row_1

    def compose(self) -> ComposeResult:
        with box("Paste a position or a game"):
            yield field("Board", self._board)
            yield field("To move", self._turn)
            yield field("In a row", self._k)
            yield Static(classes="problem")
            yield buttons(use="Explore", cancel="Cancel")

    def on_input_submitted(self) -> None:
        self.action_use()

    def action_use(self) -> None:
        try:
            self.close(self._read())
        except RulesError as error:
            self.show_problem(str(error))

    def _read(self) -> Game:
        text, turn, k = self._board.value, self._turn.value, self._k.value
        if text == _on_one_line(self._board.pasted):
            text = self._board.pasted
        if len(text) <= MAX_FILE_BYTES and not _A_GAME.search(text):  # `load_game` refuses more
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
