"""Whole games, and the names of their squares."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import auto
from string import ascii_lowercase

from ttt_shared.errors import IllegalMoveError, InvalidGameError
from ttt_shared.geometry import region
from ttt_shared.position import Mark, Position
from ttt_shared.renju import Foul
from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC, Shape
from ttt_shared.terms import AnyCase, Result

_NAME = re.compile(r"([a-z])([0-9]{1,3})")


@dataclass(frozen=True)
class Game:
    """`positions[n]` is the position after `n` moves. The first need not be an empty board."""

    positions: tuple[Position, ...]
    moves: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        shape: Shape,
        first: Mark = Mark.X,
        moves: Sequence[int] = (),
        rules: Rules = Rules.FREESTYLE,
    ) -> "Game":
        """A game from the empty board."""
        return cls(tuple(replay(Position.empty(shape, first, rules), moves)), tuple(moves))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def shape(self) -> Shape:
        return self.position.shape

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def first(self) -> Mark:
        return self.positions[0].to_move

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def steps(self) -> Iterator[tuple[Position, int]]:
        """Each move, after the position that it was made in."""
        return zip(self.positions, self.moves, strict=False)

    def play(self, index: int) -> "Game":
        return Game((*self.positions, self.position.play(index)), (*self.moves, index))

    def until(self, count: int) -> "Game":
        """The first `count` moves."""
        return Game(self.positions[: count + 1], self.moves[:count])

    def result_for(self, player: Mark) -> Result | None:
        """How the game ended for `player`, or None while it goes on."""
        if not self.position.is_over:
            return None
        if self.position.outcome.winner is None:
            return Result.DRAW
        return Result.WON if self.position.outcome.winner is player else Result.LOST


class RowOne(AnyCase):
    """The edge that rows are counted from. SGF and PSQ store places, counted from the top."""

    TOP = auto()
    BOTTOM = auto()

    def placed(self, shape: Shape, square: int) -> int:
        """A square's place in such a file, or the square at a place: mirroring undoes itself."""
        row, col = divmod(square, shape.width)
        return square if self is RowOne.TOP else (shape.height - 1 - row) * shape.width + col


def replay(start: Position, moves: Iterable[int]) -> list[Position]:
    """Every position from `start` to the last."""
    positions = [start]
    for place, index in enumerate(moves):
        try:
            positions.append(positions[-1].play(index))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {place + 1} (moves[{place}]): {error}") from None
    return positions


def why_forbidden(shape: Shape, square: int, foul: Foul) -> str:
    return f"{square_name(shape, square)} is forbidden: {foul}."


def square_named(shape: Shape, name: str) -> int:
    written = _NAME.fullmatch(name.strip().lower())
    if not written:
        raise InvalidGameError(f"{reprlib.repr(name)} is not a square: write one as in h8")
    col, row = ascii_lowercase.index(written[1]), int(written[2]) - 1
    if not (col < shape.width and 0 <= row < shape.height):
        last = square_name(shape, shape.size - 1)
        raise IllegalMoveError(f"{written[0]} is off the board, which has a1 to {last}")
    return row * shape.width + col


def place_name(shape: Shape, index: int) -> str:
    """A square as people say it: `top left` on the classic board, and `h8` on others."""
    if shape != CLASSIC:
        return square_name(shape, index)
    row, col = divmod(index, shape.width)
    return f"{('top', '', 'bottom')[row]} {('left', '', 'right')[col]}".strip() or "centre"


def square_in_words(shape: Shape, index: int) -> str:
    """`place_name`, as it stands in a sentence."""
    name, kind = place_name(shape, index), region(shape, index)
    if shape != CLASSIC:
        return name
    return "the centre" if kind == "centre" else f"the {name} {kind}"


def square_name(shape: Shape, index: int) -> str:
    """The column's letter and the row's number, counted from the top, as in `h8`."""
    row, col = divmod(index, shape.width)
    return f"{ascii_lowercase[col]}{row + 1}"
