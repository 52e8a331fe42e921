"""A graph of the chances in a game. A click on it goes to that move."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from ttt_tui.ui.widgets.moves import MovePicked

_EIGHTHS = " ▁▂▃▄▅▆▇█"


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
