"""The moves that renju forbids to the side that moved first."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from ttt_shared.geometry import marks_on, tracks_through
from ttt_shared.goal import Goal
from ttt_shared.rules import RENJU_K
from ttt_shared.shape import Shape

_FIVE = Goal(RENJU_K, is_exact=True)
_TRACKS_KEPT = 2_000  # a whole game between searches reads about so many


class FoulKind(StrEnum):
    OVERLINE = "six or more in a row"
    DOUBLE_FOUR = "a double four"
    DOUBLE_THREE = "a double three"


@dataclass(frozen=True, slots=True)
class Foul:
    """What a forbidden move would make, and of which marks, its own among them."""

    kind: FoulKind
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"it makes {self.kind}, which renju forbids to whoever moved first"


@dataclass(frozen=True, slots=True)
class _Made:
    """What a mark makes along one track, by places on it."""

    run: range
    fours: frozenset[frozenset[int]]  # the marks of each, so that a straight four is one
    threes: tuple[tuple[int, frozenset[int]], ...]  # a place that makes a straight four, and marks


def foul_at(shape: Shape, cells: str, square: int, mark: str) -> Foul | None:
    """Why `mark` may not take an empty square, if it may not. A five is always allowed."""
    cells = cells[:square] + mark + cells[square + 1 :]
    made = _made_by(shape, cells, square)
    if any(len(each.run) == RENJU_K for _, each in made):
        return None
    overlines = [track[at] for track, each in made if len(each.run) > RENJU_K for at in each.run]
    if overlines:
        return _foul(FoulKind.OVERLINE, [overlines])
    fours = [[track[at] for at in four] for track, each in made for four in each.fours]
    if len(fours) > 1:
        return _foul(FoulKind.DOUBLE_FOUR, fours)
    if sum(bool(each.threes) for _, each in made) < 2:  # nearly always so, and needs no recursion
        return None
    threes = threes_through(shape, cells, square)
    return _foul(FoulKind.DOUBLE_THREE, list(threes.values())) if len(threes) > 1 else None


def threes_through(shape: Shape, cells: str, square: int) -> dict[range, list[int]]:
    """The marks of each three that the mark on `square` is part of, by its track."""
    return {
        track: [track[at] for at in marks]
        for track, each in _made_by(shape, cells, square)
        for gap, marks in each.threes
        if _makes_just_a_four(shape, cells, track[gap], cells[square])
    }


def _makes_just_a_four(shape: Shape, cells: str, square: int, mark: str) -> bool:
    """A three counts only if the move to its straight four is neither a five nor forbidden."""
    made = _made_by(shape, cells[:square] + mark + cells[square + 1 :], square)
    is_five = any(len(each.run) == RENJU_K for _, each in made)
    return not is_five and not foul_at(shape, cells, square, mark)


def _made_by(shape: Shape, cells: str, square: int) -> list[tuple[range, _Made]]:
    return [
        (track, _along(marks_on(cells, track), track.index(square)))
        for track in tracks_through(shape)[square]
    ]


@lru_cache(_TRACKS_KEPT)
def _along(cells: str, at: int) -> _Made:
    mark = cells[at]
    run = range(len(cells[:at].rstrip(mark)), len(cells) - len(cells[at:].lstrip(mark)))
    live = [(line, gaps) for line, gaps in _FIVE.live_lines(cells, mark) if at in line]
    fours = frozenset(frozenset(line) - {*gaps} for line, gaps in live if len(gaps) == 1)
    # Two lines side by side, with the same three marks, lack one square between them and two ends.
    threes = tuple(
        (gaps[1], frozenset(line) - {*gaps})
        for (line, gaps), (following, its_gaps) in pairwise(live)
        if len(gaps) == 2 and (line[0], following[0]) == (gaps[0], line[1]) and len(its_gaps) == 2
    )
    return _Made(run, fours, threes)


def _foul(kind: FoulKind, groups: list[list[int]]) -> Foul:
    return Foul(kind, tuple(sorted(set().union(*groups))))
