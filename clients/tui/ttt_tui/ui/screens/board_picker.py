"""Choosing the board."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from ttt_shared import InvalidShapeError, Shape
from ttt_shared.shape import playable
from ttt_tui.ui.labels import board_name
from ttt_tui.ui.screens.dialog import Dialog

_PRESETS = [Shape.parse(text) for text in ("3x3:3", "4x4:4", "5x5:4", "9x9:5", "15x15:5")]


class BoardPicker(Dialog[Shape]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, current: Shape) -> None:
        super().__init__()
        self._current = current

    def compose(self) -> ComposeResult:
        choices = OptionList(*map(board_name, _PRESETS), "Custom size...", compact=True)
        is_preset = self._current in _PRESETS
        choices.highlighted = _PRESETS.index(self._current) if is_preset else len(_PRESETS)
        with Vertical(classes="box") as box:
            box.border_title = "Board"
            yield choices
            with Vertical(id="custom"):
                yield Static("Width x height : how many in a row", classes="muted")
                yield Input(str(self._current), compact=True, max_length=12)
                yield Static(classes="problem")
                with Horizontal(classes="buttons"):
                    yield Button("Play", "primary", compact=True, action="screen.use_custom")
                    yield Button("Cancel", compact=True, action="screen.cancel")

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        if chosen.option_index < len(_PRESETS):
            self.close(_PRESETS[chosen.option_index])
        else:
            self.add_class("-custom")
            self.query_one(Input).focus()

    def on_input_submitted(self) -> None:
        self.action_use_custom()

    def action_use_custom(self) -> None:
        try:
            self.close(playable(Shape.parse(self.query_one(Input).value.replace(" ", ""))))
        except InvalidShapeError as error:
            self.query_one(".problem", Static).update(Content(str(error)))
