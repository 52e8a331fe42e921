"""Keeps searches within their limit, and their tables within a size.

Several searches share one limit by taking turns, each a number of positions long.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from math import ceil, inf
from time import monotonic
from typing import Generic, TypeVar

from ttt_engine.interface import Limit

Entry = TypeVar("Entry")
_GROWTH = 1.4
_STEPS_BETWEEN_CHECKS = 8  # of the clock, which is slow to read
_KEPT_FOR_CLEANING_UP = 0.01  # freeing the tables takes time in proportion to filling them
_GENERATION = 40_000


class LimitReachedError(Exception):
    """The time or the positions are used up."""


class TurnOverError(Exception):
    """A search has used the positions of its turn."""


class Budget:
    """Stops a search by an exception, so that half a result is never taken for a whole one.

    A stopped search leaves what it finished in its table, and so resumes on its next turn.
    Turns are counted in positions, not seconds: more time continues the same search further.
    """

    def __init__(self, limit: Limit) -> None:
        self.visited = 0
        self._positions = limit.positions
        self._deadline = limit.deadline
        self._is_stopped = limit.is_stopped
        self._turn_ends = inf
        self._shorten(1 - _KEPT_FOR_CLEANING_UP, 1)

    @contextmanager
    def part(self, share: float = 1) -> Iterator[None]:
        """A `with` block that is left, quietly, once it has used `share` of what is left."""
        whole = self._deadline, self._positions
        self._shorten(share, share)
        try:
            with suppress(LimitReachedError):
                yield
        finally:
            self._deadline, self._positions = whole

    @contextmanager
    def turn(self, positions: float) -> Iterator[None]:
        """A `with` block that is left, quietly, after so many positions."""
        self.step()
        self._turn_ends = self.visited + positions
        try:
            with suppress(TurnOverError):
                yield
        finally:
            self._turn_ends = inf

    def step(self) -> None:
        """Count one position searched."""
        if self.visited >= self._turn_ends:
            raise TurnOverError
        if self.visited >= self._positions or not self.visited % _STEPS_BETWEEN_CHECKS:
            self.check()
        self.visited += 1

    def check(self) -> None:
        if self.visited >= self._positions or monotonic() >= self._deadline or self._is_stopped():
            raise LimitReachedError

    def _shorten(self, share_of_time: float, share_of_positions: float) -> None:
        now = monotonic()
        self._deadline = now + (self._deadline - now) * share_of_time
        self._positions = self.visited + (self._positions - self.visited) * share_of_positions


def longer_turns(first: int) -> Iterator[int]:
    """The positions in each round's turns. They grow, so that any search finishes in the end."""
    steps = first
    while True:
        yield steps
        steps = ceil(steps * _GROWTH)


class Table(Generic[Entry]):
    """Keeps two generations of entries. When the new one fills, the old one is forgotten."""

    def __init__(self) -> None:
        self._new: dict[Hashable, Entry] = {}
        self._old: dict[Hashable, Entry] = {}

    def get(self, key: Hashable) -> Entry | None:
        entry = self._new.get(key)
        if entry is None and self._old:
            entry = self._old.get(key)
            if entry is not None:
                self.put(key, entry)  # still in use, so it outlives its generation
        return entry

    def items(self) -> list[tuple[Hashable, Entry]]:
        return [*self._old.items(), *self._new.items()]

    def put(self, key: Hashable, entry: Entry) -> None:
        if len(self._new) >= _GENERATION:
            self.age()
        self._new[key] = entry

    def age(self) -> None:
        self._old, self._new = self._new, {}
