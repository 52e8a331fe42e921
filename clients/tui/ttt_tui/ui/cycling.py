"""For keys that step through a few choices."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def after(current: T, choices: Iterable[T]) -> T:
    """The next choice, going round."""
    listed = list(choices)
    return listed[(listed.index(current) + 1) % len(listed)]
