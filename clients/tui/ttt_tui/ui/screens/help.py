"""The rules, the keys and some advice."""

from importlib.resources import files
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Markdown

from ttt_tui.ui.screens.dialog import Dialog


class HelpScreen(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "cancel")]

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Help"
            with VerticalScroll():
                yield Markdown((files("ttt_tui.ui") / "help.md").read_text("utf-8"))
            with Horizontal(classes="buttons"):
                yield Button("Close (Esc)", compact=True, action="screen.cancel")
