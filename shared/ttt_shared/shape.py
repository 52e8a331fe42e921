"""The size of a board and how many marks in a row win on it."""

import re
import reprlib
from dataclasses import dataclass
from typing import Self

from ttt_shared.errors import InvalidShapeError

MIN_SIDE = 3
MAX_SIDE = 20  # Gomocup's board, which can be analysed and reviewed
MAX_PLAYED_SIDE = 19  # for new games: release 1.0 reads no larger record, and 80×24 holds no more

_WRITTEN = re.compile(r"([0-9]{1,4})[x×]([0-9]{1,4})(?::([0-9]{1,4}))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Shape:
    """A board of `width` by `height` squares, on which `k` or more in a row win.

    Squares are indexed from 0, row by row from the top left.
    """

    width: int
    height: int
    k: int

    def __post_init__(self) -> None:
        for name, value, largest in (
            ("width", self.width, MAX_SIDE),
            ("height", self.height, MAX_SIDE),
            ("k", self.k, max(self.width, self.height)),
        ):
            if not MIN_SIDE <= value <= largest:
                raise InvalidShapeError(f"{name} must be from {MIN_SIDE} to {largest}, not {value}")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `WxH:K`, as in `15x15:5`. Only the classic board may leave out `:K`."""
        return cls(*_numbers_in(text))

    @property
    def size(self) -> int:
        """The number of squares."""
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}:{self.k}"


CLASSIC = Shape(MIN_SIDE, MIN_SIDE, MIN_SIDE)


def playable(shape: Shape) -> Shape:
    """The shape, if a new game may be played on it."""
    _check_played_sides(shape.width, shape.height)
    return shape


def parse_playable(text: str) -> Shape:
    """As `Shape.parse`, for a new game. A refusal names the limit of those."""
    width, height, k = _numbers_in(text)
    _check_played_sides(width, height)
    return Shape(width, height, k)


def default_k(width: int, height: int) -> int:
    """Only the classic board has one, because people disagree on the others."""
    if (width, height) != (CLASSIC.width, CLASSIC.height):
        raise InvalidShapeError(
            f"k, the number in a row that wins, is required on a {width}x{height} board"
        )
    return CLASSIC.k


def shape_of(width: int, height: int, k: int | None) -> Shape:
    return Shape(width, height, default_k(width, height) if k is None else k)


def _numbers_in(text: str) -> tuple[int, int, int]:
    written = _WRITTEN.fullmatch(text.strip())
    if not written:
        raise InvalidShapeError(
            f"{reprlib.repr(text)} is not a board size: write WxH:K, as in 15x15:5"
        )
    width, height = int(written[1]), int(written[2])
    try:
        return width, height, int(written[3]) if written[3] else default_k(width, height)
    except InvalidShapeError:
        raise InvalidShapeError(
            f"{width}x{height} does not say how many in a row win: write WxH:K, as in 4x4:4"
        ) from None


def _check_played_sides(width: int, height: int) -> None:
    for name, side in ("width", width), ("height", height):
        if not MIN_SIDE <= side <= MAX_PLAYED_SIDE:
            raise InvalidShapeError(
                f"{name} must be from {MIN_SIDE} to {MAX_PLAYED_SIDE} to play, not {side}"
            )
