"""Asking for one line of text."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, Static

from ttt_tui.text import printable
from ttt_tui.ui.screens.dialog import Dialog

T = TypeVar("T")


class AskDialog(Dialog[T]):
    """`read` makes the answer from the text. While it raises ValueError, the text can be mended."""

    AUTO_FOCUS = "Input"

    def __init__(
        self, question: str, verb: str, read: Callable[[str], T], text: str = "", most: int = 1_000
    ) -> None:
        super().__init__()
        self._question, self._verb, self._read = question, verb, read
        self._field = Input(text, max_length=most, compact=True)
        self._problem = Static(classes="problem")

    def compose(self) -> ComposeResult:
        with Vertical(classes="box"):
            yield from (Static(self._question, markup=False), self._field, self._problem)
            with Horizontal(classes="buttons"):
                yield Button(self._verb, "primary", compact=True, action="screen.answer")
                yield Button("Cancel", compact=True, action="screen.cancel")

    def on_input_submitted(self) -> None:
        self.action_answer()

    def action_answer(self) -> None:
        try:
            self.close(self._read(self._field.value))
        except ValueError as error:
            self._problem.update(Content(printable(str(error))))
