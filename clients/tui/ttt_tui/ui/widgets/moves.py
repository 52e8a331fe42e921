"""A game's moves, as a list. A click on one goes to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ttt_shared.game import Game, place_name
from ttt_tui.phrases.places import has_coordinates


@dataclass
class MovePicked(Message):
    number: int  # counted from 1


class _Entry(NamedTuple):
    number: int
    side: str
    name: str
    sign: str
    is_current: bool


class MoveList(ScrollView, can_focus=False):
    """Two to a row where they fit. It scrolls to keep the current one in view."""

    DEFAULT_CSS = """
    MoveList {
        height: 1fr;
        overflow: hidden scroll;
        scrollbar-size: 0 0;
        & > .moves--number { color: $foreground 50%; }
        & > .moves--x { color: $mark-x; text-style: bold; }
        & > .moves--o { color: $mark-o; text-style: bold; }
        & > .moves--name { color: $foreground; }
        & > .moves--sign { color: $text-error; text-style: bold; }
        & > .moves--current { background: $foreground 15%; }
    }
    """
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"moves--{part}" for part in ("number", "x", "o", "name", "sign", "current")
    }

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Moves"
        self._rows: list[list[_Entry]] = []
        self._columns = 2
        self._current = 0

    def show(self, game: Game, current: int, signs: Sequence[str] = ()) -> None:
        entries = [
            _Entry(
                number,
                str(before.to_move),
                place_name(game.shape, move),
                signs[number - 1] if signs else "",
                number == current,
            )
            for number, (before, move) in enumerate(game.steps, 1)
        ]
        columns = 2 if has_coordinates(game.shape) else 1  # "bottom right" is long
        rows = [entries[at : at + columns] for at in range(0, len(entries), columns)]
        if rows == self._rows:
            return
        for y, (old, new) in enumerate(zip_longest(self._rows, rows)):
            if old != new:
                self.refresh_line(y)
        self._rows, self._columns, self._current = rows, columns, current
        self._scroll_to_current()

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        entries = self._rows[row] if row < len(self._rows) else []
        segments, width = [], self.size.width // self._columns
        for number, side, name, sign, is_current in entries:
            parts = {
                "number": f"{'▸' if is_current else ' '}{number:>3} ",
                side.lower(): side,
                "name": f" {name}",
                "sign": sign.ljust(width - len(name) - 7),
            }
            for part, text in parts.items():
                style = self.get_component_rich_style(f"moves--{part}")
                if is_current:
                    style += self.get_component_rich_style("moves--current").background_style
                segments.append(Segment(text, style))
        ground = self.get_component_rich_style("moves--name")
        return Strip(segments).adjust_cell_length(self.size.width, ground)

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is not None:
            row, column = at.y + self.scroll_offset.y, at.x * self._columns // self.size.width
            with suppress(IndexError):  # a click after the last move
                self.post_message(MovePicked(self._rows[row][column].number))

    def on_resize(self) -> None:
        self._scroll_to_current()

    def _scroll_to_current(self) -> None:
        # A new virtual size lays the screen out again, so it stays the same while all the rows fit.
        self.virtual_size = Size(0, max(len(self._rows), self.size.height))
        row = (self._current - 1) // self._columns
        self.scroll_to(y=row - self.size.height // 2, animate=False, force=True)
