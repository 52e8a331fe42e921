"""A sequence of moves, with every position along the way."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttt_shared import Mark, Position, Shape
from ttt_shared.game import replay
from ttt_shared.wire.records import Record


@dataclass(frozen=True)
class Game:
    """`positions[n]` is the position after `n` moves."""

    positions: tuple[Position, ...]
    moves: tuple[int, ...] = ()

    @classmethod
    def empty(cls, shape: Shape, opener: Mark) -> "Game":
        return cls((Position.empty(shape, opener),))

    @classmethod
    def replayed(cls, shape: Shape, opener: Mark, moves: Sequence[int]) -> "Game":
        return cls(tuple(replay(Position.empty(shape, opener), moves)), tuple(moves))

    @classmethod
    def recorded(cls, record: Record) -> "Game":
        return cls.replayed(record.shape, record.first, record.moves)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def opener(self) -> Mark:
        return self.positions[0].to_move

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    def play(self, index: int) -> "Game":
        return Game((*self.positions, self.position.play(index)), (*self.moves, index))

    def until(self, count: int) -> "Game":
        """The first `count` moves."""
        return Game(self.positions[: count + 1], self.moves[:count])
