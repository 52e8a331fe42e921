"""A question before something that cannot be undone."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from ttt_tui.ui.screens.dialog import Dialog, box, buttons


class ConfirmDialog(Dialog[bool]):
    AUTO_FOCUS = "#cancel"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree"),
        Binding("n", "cancel"),
        Binding("left,right,h,l", "app.focus_next"),
    ]

    def __init__(self, question: str, verb: str) -> None:
        super().__init__()
        self._question = question
        self._verb = verb

    def compose(self) -> ComposeResult:
        with box():
            yield Static(self._question, markup=False)
            yield buttons(agree=f"{self._verb} (y)", cancel="Cancel (n)")

    def action_agree(self) -> None:
        self.close(True)
