"""How searches share one deadline: they take turns, each a number of steps long."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from time import monotonic

_FIRST_TURN = 200
_GROWTH = 1.15
_KEPT_FOR_CLEANING_UP = 0.01  # freeing the tables takes time in proportion to filling them


class OutOfTimeError(Exception):
    """The deadline has come."""


class TurnOverError(Exception):
    """A search has used the steps of its turn."""


class Budget:
    """Stops a search by an exception, so that half a result is never taken for a whole one.

    A stopped search leaves what it finished in its table, and so resumes on its next turn.
    Turns are counted in steps, not seconds: more time continues the same search further.
    """

    def __init__(self, deadline: float) -> None:
        self._start = monotonic()
        self._seconds = (deadline - self._start) * (1 - _KEPT_FOR_CLEANING_UP)
        self._deadline = self._start + self._seconds
        self._steps_left = 0

    def allow(self, share: float) -> None:
        """Move the deadline to the point where `share` of the whole time has passed."""
        self._deadline = self._start + self._seconds * share

    def check_time(self) -> None:
        if monotonic() >= self._deadline:
            raise OutOfTimeError

    def turn(self, steps: int) -> suppress:
        """A `with` block that is left, quietly, after so many steps."""
        self.check_time()
        self._steps_left = steps
        return suppress(TurnOverError)

    def step(self) -> None:
        """Count one position searched."""
        self._steps_left -= 1
        if self._steps_left < 0:
            raise TurnOverError
        if monotonic() >= self._deadline:
            raise OutOfTimeError


def longer_turns(first: int = _FIRST_TURN) -> Iterator[int]:
    """The steps in each round's turns. They grow, so that any search finishes in the end."""
    steps = first
    while True:
        yield steps
        steps = ceil(steps * _GROWTH)
