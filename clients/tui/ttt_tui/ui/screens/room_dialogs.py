"""The questions that a room asks: whether to take its terms, and which of its games to review."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from ttt_shared import Rules
from ttt_shared.rules import rules_meaning
from ttt_shared.wire.rooms import MAX_NAME_LENGTH, RoomGame, RoomReply
from ttt_tui.phrases.room import game_in_list
from ttt_tui.text import printable
from ttt_tui.ui.screens.dialog import Dialog, box, buttons, field


class Answer(NamedTuple):
    name: str | None
    to_watch: bool


class TermsDialog(Dialog[Answer]):
    AUTO_FOCUS = "Input"  # Enter joins from there too

    def __init__(self, room: RoomReply, name: str | None) -> None:
        super().__init__()
        self._room = room
        self._own_name = Input(name, "optional", max_length=MAX_NAME_LENGTH, compact=True)

    def compose(self) -> ComposeResult:
        room = self._room
        with box():
            yield Static(printable(room.invitation), markup=False)
            if room.rules is not Rules.FREESTYLE:
                yield Static(rules_meaning(room.rules, room.k), classes="muted")
            yield field("Your name", self._own_name)
            yield buttons(join="Join", watch="Watch", cancel="Cancel")

    def on_input_submitted(self) -> None:
        self.action_join()

    def action_join(self, *, to_watch: bool = False) -> None:
        self.close(Answer(printable(self._own_name.value) or None, to_watch))

    def action_watch(self) -> None:
        self.action_join(to_watch=True)


class GamesDialog(Dialog[RoomGame]):
    AUTO_FOCUS = "OptionList"

    def __init__(self, games: Sequence[RoomGame]) -> None:
        super().__init__()
        self._games = games[::-1]

    def compose(self) -> ComposeResult:
        with box("Review or save a game"):
            yield OptionList(*(Content(game_in_list(game)) for game in self._games), compact=True)

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.close(self._games[chosen.option_index])
