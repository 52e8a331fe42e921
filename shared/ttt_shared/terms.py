"""The words that the service and its clients agree on."""

from enum import StrEnum, auto
from typing import Self


class AnyCase(StrEnum):
    """An enum that reads its values in any letter case."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((member for member in cls if member.lower() == str(value).lower()), None)


class Difficulty(AnyCase):
    """How well the computer plays."""

    EASY = auto()
    MEDIUM = auto()
    HARD = auto()


class Result(AnyCase):
    """How a game ended for the human."""

    WON = auto()
    LOST = auto()
    DRAW = auto()


class Prospect(StrEnum):
    """What perfect play gives the side that moves; `unknown` unless it is proven."""

    WIN = auto()
    DRAW = auto()
    LOSS = auto()
    UNKNOWN = auto()


class Verdict(StrEnum):
    """How a move compares with the best one."""

    BEST = auto()
    INACCURACY = auto()
    MISSED_WIN = auto()
    BLUNDER = auto()
    UNKNOWN = auto()
