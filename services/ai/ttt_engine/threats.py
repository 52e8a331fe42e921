"""The threats on a board, as a player sees them. Reasons and comments are both read from here.

The names are those of five in a row, counted from k: a *four* lacks one mark, and a *three* two.
"""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise

from ttt_shared import Mark, Position
from ttt_shared.geometry import marks_on, tracks, tracks_through
from ttt_shared.goal import EMPTY, Goal
from ttt_shared.position import foul_of, goal_of, is_restricted
from ttt_shared.renju import Foul, foul_at, threes_through

_TRACKS_KEPT = 4_000


class Kind(IntEnum):
    OPEN_TWO = auto()
    OPEN_THREE = auto()
    FOUR = auto()
    TWO_FOURS = auto()  # along one direction: most often an open four
    WIN = auto()


@dataclass(frozen=True)
class Threat:
    """What a mark makes along one direction."""

    kind: Kind
    marks: frozenset[int]  # those that it is made of, with the new one
    lines: tuple[range, ...]  # those on which it would win
    gaps: frozenset[int]  # their empty squares


def threats_at(position: Position, square: int, mark: Mark) -> list[Threat]:
    """What `mark` would make on an empty square, strongest first. Nothing, if it is forbidden."""
    if foul_of(position, square, mark):
        return []
    cells = _with(position.cells, square, mark)
    found = []
    for track in tracks_through(position.shape)[square]:
        if along := _along(goal_of(position, mark), marks_on(cells, track), track.index(square)):
            may_be_false = along.kind is Kind.OPEN_THREE and is_restricted(position, mark)
            if may_be_false and track not in threes_through(position.shape, cells, square):
                continue  # each move that would make it an open four is forbidden
            marks, gaps = (frozenset(track[at] for at in s) for s in (along.marks, along.gaps))
            lines = tuple(track[line.start : line.stop] for line in along.lines)
            found.append(Threat(along.kind, marks, lines, gaps))
    return sorted(found, key=lambda threat: threat.kind, reverse=True)


def forbidden_block(position: Position, square: int, mark: Mark, four: Threat) -> Foul | None:
    """Why the four that `mark` would make on `square` could not be blocked."""
    if four.kind is not Kind.FOUR or not is_restricted(position, mark.other):
        return None
    return foul_at(position.shape, _with(position.cells, square, mark), min(four.gaps), mark.other)


def winning_squares(position: Position, mark: Mark) -> set[int]:
    goal = goal_of(position, mark)
    return {
        track[at]
        for track in tracks(position.shape)
        for at in _winning_places(goal, marks_on(position.cells, track), mark)
    }


def _with(cells: str, square: int, mark: str) -> str:
    return cells[:square] + mark + cells[square + 1 :]


@lru_cache(_TRACKS_KEPT)
def _winning_places(goal: Goal, cells: str, mark: Mark) -> list[int]:
    return [gaps[0] for _, gaps in goal.live_lines(cells, mark) if len(gaps) == 1]


@lru_cache(_TRACKS_KEPT)
def _along(goal: Goal, cells: str, at: int) -> Threat | None:
    """The threat that the mark at `at` is part of, by places on its track."""
    live = [(line, len(empty)) for line, empty in goal.live_lines(cells, cells[at]) if at in line]

    def lacking(count: int) -> tuple[range, ...]:
        return tuple(line for line, lacks in live if lacks == count)

    def marks(*lines: range) -> frozenset[int]:
        return frozenset(place for line in lines for place in line if cells[place] != EMPTY)

    def gaps(*lines: range) -> frozenset[int]:
        return frozenset().union(*lines) - marks(*lines)

    if whole := lacking(0):
        return Threat(Kind.WIN, marks(*whole), whole, frozenset())
    fours = lacking(1)
    if len(gaps(*fours)) > 1:
        return Threat(Kind.TWO_FOURS, marks(*fours), fours, gaps(*fours))
    if fours:  # lines that share their gap are one four
        return Threat(Kind.FOUR, marks(fours[0]), fours, gaps(*fours))
    for kind, count in (Kind.OPEN_THREE, 2), (Kind.OPEN_TWO, 3):
        for pair in pairwise(lacking(count)):
            if marks(pair[0]) == marks(pair[1]) and len(marks(*pair)) > 1:
                return Threat(kind, marks(*pair), pair, gaps(*pair))
    return None
