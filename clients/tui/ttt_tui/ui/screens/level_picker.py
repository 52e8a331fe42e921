"""Choosing a level, on the boards that have them."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.widgets import OptionList

from ttt_shared.terms import Difficulty
from ttt_tui.phrases.play import LEVEL_WORDS
from ttt_tui.ui.screens.dialog import Dialog, box


class LevelPicker(Dialog[int]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, levels: Sequence[int], current: int) -> None:
        super().__init__()
        self._levels = levels
        self._current = current

    def compose(self) -> ComposeResult:
        lines = [f"{n} {Difficulty.of_level(n).title():<7}{LEVEL_WORDS[n]}" for n in self._levels]
        choices = OptionList(*lines, compact=True)
        if self._current in self._levels:
            choices.highlighted = self._levels.index(self._current)
        with box("Level"):
            yield choices

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.close(self._levels[chosen.option_index])

    def on_key(self, event: events.Key) -> None:
        if event.key in map(str, self._levels):
            self.close(int(event.key))
