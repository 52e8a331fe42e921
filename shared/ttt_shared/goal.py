"""What wins. Whatever looks for a win, or for a threat of one, asks a `Goal`."""

from collections.abc import Iterator
from dataclasses import dataclass

EMPTY = "."


@dataclass(frozen=True, slots=True)
class Goal:
    """`k` of one side's marks in a row, or more unless it `is_exact`.

    A win lies along one *track*: a row, a column or a diagonal. So a goal reads a track at a time,
    as its `cells`, and answers with places in them. A *line* is a stretch that can be won on.
    """

    k: int
    is_exact: bool = False

    def lines(self, track: range) -> list[range]:
        return [track[start : start + self.k] for start in range(len(track) - self.k + 1)]

    def live_lines(self, cells: str, mark: str) -> Iterator[tuple[range, list[int]]]:
        """Each line that `mark` could still win on, with the empty places that it lacks."""
        for line in self.lines(range(len(cells))):
            if cells[line.start : line.stop].replace(mark, "").strip(EMPTY):
                continue
            if not (self.is_exact and any(cells[at] == mark for at in flanks(line, len(cells)))):
                yield line, [at for at in line if cells[at] == EMPTY]

    def won_lines(self, cells: str, mark: str) -> list[range]:
        if mark * self.k not in cells:  # nearly always so, and far quicker to see
            return []
        return [line for line, gaps in self.live_lines(cells, mark) if not gaps]


def flanks(line: range, length: int) -> list[int]:
    """The places just past a line's ends, on a track of this `length`."""
    return [at for at in (line.start - 1, line.stop) if 0 <= at < length]
