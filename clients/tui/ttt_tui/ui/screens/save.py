"""Asking where to save a game."""

import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, Input, Static

from ttt_tui.local.files import SaveError, game_file
from ttt_tui.ui.screens.dialog import Dialog

_LONGEST_PATH = 1_000


class SaveDialog(Dialog[None]):
    """It stays open until `save` has worked, so that a wrong name can be mended."""

    AUTO_FOCUS = "Input"

    def __init__(self, save: Callable[[Path], None]) -> None:
        super().__init__()
        self._save = save
        name = f"ttt-{datetime.now().astimezone():%Y%m%d-%H%M%S}.sgf"
        self._field = Input(name, max_length=_LONGEST_PATH, compact=True)
        self._problem = Static(classes="problem")
        self._warned_of: Path | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Save the game"
            yield Static("A .sgf file has the coach's comments, and a .psq only the moves.")
            yield from (self._field, self._problem)
            with Horizontal(classes="buttons"):
                yield Button("Save", "primary", compact=True, action="screen.save")
                yield Button("Cancel", compact=True, action="screen.cancel")

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        try:
            path = game_file(self._field.value)
            if os.path.exists(path) and path != self._warned_of:  # noqa: PTH110
                self._warned_of = path
                self._problem.update("That file is there already. Save again to replace it.")
                return
            self._save(path)
        except (ValueError, SaveError) as error:
            self._problem.update(Content(str(error)))
        else:
            self.close(None)
