"""Choosing the board and its rules."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Checkbox, Input, OptionList, RadioButton, RadioSet, Static

from ttt_shared import Position, Rules, RulesError, Shape, swap2
from ttt_shared.rules import RENJU_K, rules_meaning, rules_on
from ttt_shared.shape import parse_playable
from ttt_tui.match import OpeningRule
from ttt_tui.ui.labels import MUTED, board_name
from ttt_tui.ui.screens.dialog import Dialog, box, buttons


class Picked(NamedTuple):
    shape: Shape
    rules: Rules = Rules.FREESTYLE
    opening: OpeningRule = OpeningRule.NONE


_GOMOKU = Shape(15, 15, 5)
_PRESETS = [
    *(Picked(Shape.parse(text)) for text in ("3x3:3", "4x4:4", "5x5:4", "9x9:5")),
    *(Picked(_GOMOKU, rules) for rules in Rules),
    Picked(_GOMOKU, Rules.EXACT, OpeningRule.SWAP2),
]


class BoardPicker(Dialog[Picked]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, current: Picked, *, offers_swap2: bool = False) -> None:
        super().__init__()
        self._current = current
        self._presets = [p for p in _PRESETS if offers_swap2 or p.opening is OpeningRule.NONE]
        self._size_field = Input(str(current.shape), compact=True, max_length=12)
        radios = (RadioButton(each.title(), each is current.rules) for each in Rules)
        self._rule_buttons = RadioSet(*radios, compact=True)
        self._swap2 = Checkbox(
            "Open with swap2", current.opening is OpeningRule.SWAP2, compact=True
        )
        self._swap2.display = offers_swap2
        self._meaning = Static(rules_meaning(current.rules, current.shape.k), classes="muted")

    def compose(self) -> ComposeResult:
        presets, current = self._presets, self._current
        choices = OptionList(*map(_described, presets), "Custom size...", compact=True)
        choices.highlighted = presets.index(current) if current in presets else len(presets)
        with box("Board and rules"):
            yield choices
            with Vertical(id="custom"):
                yield Static("Width x height : how many in a row", classes="muted")
                yield from (self._size_field, Static(classes="problem"))
                yield from (self._rule_buttons, self._meaning, self._swap2)
                yield buttons(use_custom="Play", cancel="Cancel")

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        if chosen.option_index < len(self._presets):
            self.close(self._presets[chosen.option_index])
        else:
            self.add_class("-custom")
            self._size_field.focus()

    def on_input_submitted(self) -> None:
        self.action_use_custom()

    def on_input_changed(self) -> None:
        self._explain()

    def on_radio_set_changed(self) -> None:
        self._explain()

    def action_use_custom(self) -> None:
        try:
            shape = self._typed_shape()
            rules = rules_on(shape, self._chosen_rules)
            if self._swap2.value:
                swap2.check_swap2(Position.empty(shape, rules=rules))
        except RulesError as error:
            self.show_problem(str(error))
        else:
            opening = OpeningRule.SWAP2 if self._swap2.value else OpeningRule.NONE
            self.close(Picked(shape, rules, opening))

    @property
    def _chosen_rules(self) -> Rules:
        return list(Rules)[self._rule_buttons.pressed_index]

    def _typed_shape(self) -> Shape:
        return parse_playable(self._size_field.value.replace(" ", ""))

    def _explain(self) -> None:
        try:
            k = self._typed_shape().k
        except RulesError:
            k = RENJU_K
        self._meaning.update(rules_meaning(self._chosen_rules, k))


def _described(preset: Picked) -> Content:
    name = board_name(preset.shape, preset.rules)
    if preset.opening is OpeningRule.SWAP2:
        return Content.assemble(f"{name}, swap2\n", (swap2.MEANING, MUTED))
    if preset.shape == _GOMOKU:
        return Content.assemble(f"{name}\n", (rules_meaning(preset.rules, preset.shape.k), MUTED))
    return Content(name)
