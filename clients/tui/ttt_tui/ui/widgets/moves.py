"""A game's moves, as a list and as a graph of the chances. A click on either goes to that move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ttt_shared import CLASSIC
from ttt_shared.game import Game, place_name

_EIGHTHS = " ▁▂▃▄▅▆▇█"


@dataclass
class MovePicked(Message):
    number: int  # counted from 1


class MoveList(Widget):
    """Two to a row where they fit. It scrolls to keep the current one in view."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"moves--{part}" for part in ("number", "x", "o", "name", "sign", "current")
    }

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Moves"
        self._moves: list[tuple[str, str, str]] = []  # each one's side, name and sign
        self._has_long_names = False
        self._current = 0
        self._scrolled = 0  # rows, by the wheel

    def show(self, game: Game, current: int, signs: Sequence[str] = ()) -> None:
        moves = [
            (str(before.to_move), place_name(game.shape, move), signs[place] if signs else "")
            for place, (before, move) in enumerate(game.steps)
        ]
        before, rows = self._rows(), range(self.size.height)
        if (moves, current) != (self._moves, self._current):
            self._moves, self._current, self._scrolled = moves, current, 0
        self._has_long_names = game.shape == CLASSIC
        now = self._rows()
        if changed := [Region(0, y, self.size.width, 1) for y in rows if before[y] != now[y]]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        segments, width = [], self.size.width // self._columns
        for number, is_current, side, name, sign in self._rows()[y]:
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
            columns = self._columns
            number = (self._top_row + at.y) * columns + at.x * columns // self.size.width + 1
            if number <= len(self._moves):
                self.post_message(MovePicked(number))

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by(-1)

    def _rows(self) -> list[list[tuple[int, bool, str, str, str]]]:
        """Each move in view: its number, whether it is current, and its side, name and sign."""
        columns = self._columns
        first, count = self._top_row * columns, self.size.height * columns
        shown = enumerate(self._moves[first : first + count], first + 1)
        cells = [(number, number == self._current, *move) for number, move in shown]
        return [cells[at : at + columns] for at in range(0, count, columns)]

    @property
    def _columns(self) -> int:
        return 1 if self._has_long_names else 2

    @property
    def _top_row(self) -> int:
        rows, height = -(-len(self._moves) // self._columns), self.size.height
        centred = min((self._current - 1) // self._columns - height // 2, rows - height)
        return max(min(max(centred, 0) + self._scrolled, rows - height), 0)

    def _scroll_by(self, rows: int) -> None:
        before = self._top_row
        self._scrolled += rows
        if self._top_row == before:
            self._scrolled -= rows
        self.refresh()


class ChanceGraph(Widget):
    """X's chances after each move, as the height of a bar, above a row that marks the errors."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"graph--bar", "graph--current", "graph--axis"}

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "X's chances"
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
