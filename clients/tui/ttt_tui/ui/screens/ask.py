"""Asking for one line of text."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.widgets import Input, Static

from ttt_tui.ui.screens.dialog import Dialog, box, buttons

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

    def compose(self) -> ComposeResult:
        with box():
            yield Static(self._question, markup=False)
            yield from (self._field, Static(classes="problem"))
            yield buttons(answer=self._verb, cancel="Cancel")

    def on_input_submitted(self) -> None:
        self.action_answer()

    def action_answer(self) -> None:
        try:
            self.close(self._read(self._field.value))
        except ValueError as error:
            self.show_problem(str(error))
