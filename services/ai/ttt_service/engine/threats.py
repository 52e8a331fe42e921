"""Squares that win at once."""

from collections.abc import Iterable, Iterator

from ttt_shared import Mark, Position
from ttt_shared.geometry import lines, marks_on
from ttt_shared.position import EMPTY


def nearly_complete(cells: str, among: Iterable[range], mark: Mark) -> Iterator[tuple[int, range]]:
    """Each line that lacks just one of `mark`, after the empty square that would complete it."""
    for line in among:
        marks = marks_on(cells, line)
        if marks.strip(mark) == EMPTY:
            yield line[marks.index(EMPTY)], line


def winning_squares(position: Position, mark: Mark) -> set[int]:
    return {gap for gap, _ in nearly_complete(position.cells, lines(position.shape), mark)}
