"""The words that the service and its clients agree on."""

from enum import StrEnum, auto
from typing import Self

_NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))


def number(count: int) -> str:
    return _NUMBERS.get(count, str(count))


def plural(count: int, noun: str) -> str:
    """As in `1 game`, `1,000 games` and `2 inaccuracies`."""
    many = f"{noun[:-1]}ies" if noun.endswith("cy") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else many}"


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

    @property
    def level(self) -> int:
        """The level that plays for this difficulty, on a board larger than 3×3."""
        return {"easy": 1, "medium": 5, "hard": 8}[self]

    @staticmethod
    def of_level(level: int) -> "Difficulty":
        if level <= 2:
            return Difficulty.EASY
        return Difficulty.MEDIUM if level <= 5 else Difficulty.HARD


LEVELS = range(1, 9)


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

    @property
    def opposite(self) -> "Prospect":
        """The same outcome, for the other side."""
        return {Prospect.WIN: Prospect.LOSS, Prospect.LOSS: Prospect.WIN}.get(self, self)

    @property
    def chance(self) -> float | None:
        return {Prospect.WIN: 1.0, Prospect.DRAW: 0.5, Prospect.LOSS: 0.0}.get(self)


class Verdict(StrEnum):
    """How a move compares with the best one."""

    BEST = auto()
    INACCURACY = auto()
    MISSED_WIN = auto()
    BLUNDER = auto()
    UNKNOWN = auto()


class Grade(StrEnum):
    """What a coach makes of a move. The first that fits is given."""

    LOST = auto()
    FORCED = auto()
    HOPELESS = auto()
    BLUNDER = auto()
    MISSED_WIN = auto()
    MISTAKE = auto()
    INACCURACY = auto()
    BEST = auto()
    GOOD = auto()


ERRORS = (Grade.BLUNDER, Grade.MISSED_WIN, Grade.MISTAKE, Grade.INACCURACY)
