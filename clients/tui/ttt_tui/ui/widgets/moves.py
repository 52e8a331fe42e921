"""A game's moves, as a list and as a graph of the chances. A click on either goes to that move."""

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
from textual.widget import Widget

from ttt_shared.game import Game, place_name
from ttt_tui.phrases.places import has_coordinates

_EIGHTHS = " ▁▂▃▄▅▆▇█"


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


class ChanceGraph(Widget):
    """One side's chances after each move, as bars, above a row that marks the errors."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"graph--bar", "graph--current", "graph--axis"}

    def __init__(self) -> None:
        super().__init__()
        self._chances: Sequence[float | None] = ()
        self._signs: Sequence[str] = ()
        self._current = 0

    def show(self, chances: Sequence[float | None], signs: Sequence[str], current: int) -> None:
        self._chances, self._signs, self._current = chances, signs, current
        self.refresh()

    def render_line(self, y: int) -> Strip:
        rows = self.size.height - 1
        segments = [
            self._cell(x, rows - 1 - y, rows) for x in range(self.size.width) if self._chances
        ]
        return Strip(segments).simplify().adjust_cell_length(self.size.width, self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if self._chances and (at := event.get_content_offset(self)) is not None:
            self.post_message(MovePicked(self._place_at(at.x) + 1))

    def _place_at(self, x: int) -> int:
        """Where several moves share a column, the one that matters most."""
        count, width = len(self._chances), self.size.width
        first = x * count // width
        places = range(first, max((x + 1) * count // width, first + 1))
        return max(places, key=lambda at: (at + 1 == self._current, self._signs[at].count("?")))

    def _cell(self, x: int, level: int, rows: int) -> Segment:
        place = self._place_at(x)
        is_current, chance = place + 1 == self._current, self._chances[place]
        if level < 0:
            is_first = x == 0 or self._place_at(x - 1) != place
            sign = "▲" if is_current else self._signs[place].replace("?!", "")[:1]
            return Segment(
                sign if sign and is_first else " ", self.get_component_rich_style("graph--axis")
            )
        filled = round(((chance or 0) * rows - level) * 8)
        char = "·" if chance is None else _EIGHTHS[min(max(filled, 0), 8)]
        part = "graph--current" if is_current else "graph--bar"
        return Segment(char, self.get_component_rich_style(part))
