"""How often a position is put to a bot, to learn whether its answer varies."""

from collections.abc import Iterator
from time import monotonic

_FEW = 3
_SECONDS_FOR_A_FEW = 0.5
_SECONDS_FOR_MORE = 0.01


def repeats(most: int) -> Iterator[int]:
    """Counts from 0 towards `most`, and stops early if the caller is slow."""
    started = monotonic()
    for done in range(most):
        if done and monotonic() - started > (
            _SECONDS_FOR_MORE if done >= _FEW else _SECONDS_FOR_A_FEW
        ):
            return
        yield done
