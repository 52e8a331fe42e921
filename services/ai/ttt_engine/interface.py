"""What an engine is asked, and what it finds, on a board of any size."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic

from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Difficulty, Prospect, Verdict


@dataclass(frozen=True)
class Limit:
    """A search ends at `deadline` or after `positions`, whichever comes first.

    The deadline is a value of `time.monotonic()`, which all processes on a machine share, and may
    have passed already. Limited by positions alone, a search goes the same way on any machine.
    """

    deadline: float = inf
    positions: float = inf

    @staticmethod
    def of_seconds(seconds: float) -> "Limit":
        return Limit(monotonic() + seconds)


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, and how many positions were visited to find it."""

    index: int
    visited: int = 0


@dataclass(frozen=True, slots=True)
class Value:
    """What a position, or a move in it, is worth to the side to move.

    `plies` counts both sides' moves until a win or a loss, the next one included.
    """

    outcome: Prospect
    plies: int | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    """A position's value, best play from it, and every legal move's value, best first."""

    value: Value
    line: tuple[int, ...]
    moves: dict[int, Value]
    visited: int


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move of a game: what it was worth, and what the best moves were worth."""

    verdict: Verdict
    outcome: Prospect
    best: tuple[int, ...]
    best_outcome: Prospect


@dataclass(frozen=True)
class Engine:
    """`choose` and `analyse` need a game that is not over."""

    choose: Callable[[Position, Difficulty, Random, Limit], Choice]
    analyse: Callable[[Position, Limit], Analysis]
    review: Callable[[Game, Limit], list[Judgement]]
    is_instant: bool  # it answers within any limit, so it needs no process of its own


def verdict_between(best: Prospect, played: Prospect) -> Verdict:
    """Judge a move by outcomes alone."""
    if played is Prospect.WIN or best is Prospect.LOSS:
        return Verdict.BEST
    if Prospect.UNKNOWN in (best, played):
        return Verdict.UNKNOWN
    if best is played:
        return Verdict.BEST
    return Verdict.BLUNDER if played is Prospect.LOSS else Verdict.MISSED_WIN
