"""What an engine is asked, and what it finds, on a board of any size."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random
from time import monotonic

from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Grade, Prospect, Verdict


def _never() -> bool:
    return False


@dataclass(frozen=True)
class Limit:
    """A search ends at `deadline`, after `positions`, or once it `is_stopped`.

    The deadline is a value of `time.monotonic()`, which all processes on a machine share, and may
    have passed already. Limited by positions alone, a search goes the same way on any machine,
    unless it is level 8's and has a proof in hand from an earlier move.
    """

    deadline: float = inf
    positions: float = inf
    is_stopped: Callable[[], bool] = _never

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

    @property
    def chance(self) -> float | None:
        return self.outcome.chance


@dataclass(frozen=True, slots=True)
class Forecast:
    """What a move leads to. `line` starts with the move, and `chance` is None if not looked at."""

    value: Value
    chance: float | None
    line: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Analysis:
    """A position's value and chance, and every legal move's forecast, best first."""

    value: Value
    chance: float
    moves: dict[int, Forecast]
    depth: int
    visited: int

    @property
    def line(self) -> tuple[int, ...]:
        return next(iter(self.moves.values())).line


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move of a game. `verdict` and the outcomes are proven; the rest may be estimates."""

    verdict: Verdict = Verdict.UNKNOWN
    outcome: Prospect = Prospect.UNKNOWN
    best: tuple[int, ...] = ()
    best_outcome: Prospect = Prospect.UNKNOWN
    grade: Grade | None = None
    chance: float | None = None
    best_chance: float | None = None
    better: tuple[int, ...] = ()
    line: tuple[int, ...] = ()  # the play that follows, or for a missed win, that win


@dataclass(frozen=True)
class Engine:
    """`choose` and `analyse` need a game that is not over. `choose` takes a level, 1 to 8."""

    choose: Callable[[Position, int, Random, Limit], Choice]
    analyse: Callable[[Position, Limit], Analysis]
    review: Callable[[Game, Limit], list[Judgement]]
    is_instant: bool  # it answers within any limit, so it needs no process of its own
