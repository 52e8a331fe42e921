"""What a move does on the board, whether or not it is good."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ttt_shared import Mark, Position
from ttt_shared.geometry import lines, lines_through, marks_on, region
from ttt_shared.position import EMPTY


class Reasons:
    """Explains the moves of one position.

    A threat is a square that would win for the mover after the move, and would not before.
    """

    def __init__(self, position: Position) -> None:
        self._position = position

    def of(self, index: int) -> tuple[str, list[int]]:
        """The first reason that fits, and the squares of the lines that it is about."""
        mover = self._position.to_move
        for reason, mark in (("win", mover), ("block", mover.other)):
            if completed := self._lines_completed(index, mark):
                return reason, _squares(completed)

        mine, theirs = self._threats_made(index, mover), self._threats_made(index, mover.other)
        for reason, threats, needed in (
            ("fork", mine, 2),
            ("block_fork", theirs, 2),
            ("threat", mine, 1),
        ):
            # None of these counts when the opponent simply wins next.
            if len({gap for gap, _ in threats}) >= needed and not self._wins[mover.other]:
                return reason, _squares(line for _, line in threats)
        return region(self._position.shape, index), []

    @cached_property
    def _wins(self) -> dict[Mark, set[int]]:
        return {mark: winning_squares(self._position, mark) for mark in Mark}

    def _lines_completed(self, index: int, mark: Mark) -> list[range]:
        through = lines_through(self._position.shape)[index]
        return [line for _, line in _nearly_complete(self._position.cells, through, mark)]

    def _threats_made(self, index: int, mark: Mark) -> list[tuple[int, range]]:
        cells = self._position.cells
        after = cells[:index] + mark + cells[index + 1 :]
        threats = _nearly_complete(after, lines_through(self._position.shape)[index], mark)
        return [(gap, line) for gap, line in threats if gap not in self._wins[mark]]


def _squares(runs: Iterable[range]) -> list[int]:
    return sorted(set().union(*runs))


def _nearly_complete(cells: str, among: Iterable[range], mark: Mark) -> Iterator[tuple[int, range]]:
    """Each line that lacks just one of `mark`, after the empty square that would complete it."""
    for line in among:
        marks = marks_on(cells, line)
        if marks.strip(mark) == EMPTY:
            yield line[marks.index(EMPTY)], line


def winning_squares(position: Position, mark: Mark) -> set[int]:
    return {gap for gap, _ in _nearly_complete(position.cells, lines(position.shape), mark)}
