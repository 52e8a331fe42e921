"""Positions and the rules that lead from one to the next."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from ttt_shared.errors import IllegalMoveError, ImpossiblePositionError, InvalidBoardError
from ttt_shared.geometry import marks_on, tracks
from ttt_shared.goal import EMPTY, Goal
from ttt_shared.shape import CLASSIC, Shape
from ttt_shared.terms import AnyCase


class Mark(AnyCase):
    """One of the two sides."""

    X = "X"
    O = "O"  # noqa: E741

    @property
    def other(self) -> "Mark":
        return Mark.O if self is Mark.X else Mark.X


class Status(StrEnum):
    """Whether the game goes on."""

    PLAYING = auto()
    WON = auto()
    DRAW = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    """Still playing, drawn, or won by `winner` on `winning_cells`."""

    status: Status
    winner: Mark | None = None
    winning_cells: tuple[int, ...] = ()


_PLAYING = Outcome(Status.PLAYING)
_DRAW = Outcome(Status.DRAW)


@dataclass(frozen=True, slots=True)
class Position:
    """A board and whose turn it is. An impossible one cannot be made.

    `cells` has `X`, `O` or `.` for each square. Once the game is over, `to_move` is the side
    that did not make the last move.
    """

    shape: Shape = field(hash=False)  # the cells nearly always tell, and hash far faster
    cells: str
    to_move: Mark
    outcome: Outcome = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.cells) != self.shape.size or self.cells.strip("XO."):
            raise InvalidBoardError(f"cells must be {self.shape.size} of 'X', 'O' and '.'")
        object.__setattr__(self, "to_move", Mark(self.to_move))
        _check_turn(self.cells, self.to_move)
        object.__setattr__(self, "outcome", _judge(self.shape, self.cells, self.to_move))

    @classmethod
    def empty(cls, shape: Shape = CLASSIC, first: Mark = Mark.X) -> Self:
        """The position before the first move."""
        return cls(shape, EMPTY * shape.size, first)

    @property
    def is_over(self) -> bool:
        return self.outcome.status is not Status.PLAYING

    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The empty squares, in order. A finished game has none."""
        if self.is_over:
            return ()
        return tuple([index for index, cell in enumerate(self.cells) if cell == EMPTY])

    def play(self, index: int) -> "Position":
        """The position after the side to move marks square `index`."""
        if self.is_over:
            raise IllegalMoveError("the game is already over")
        if not 0 <= index < self.shape.size:
            raise IllegalMoveError(
                f"square {index} is off the board, which has 0 to {self.shape.size - 1}"
            )
        if self.cells[index] != EMPTY:
            raise IllegalMoveError(f"square {index} is already taken by {self.cells[index]}")
        cells = self.cells[:index] + self.to_move + self.cells[index + 1 :]
        return Position(self.shape, cells, self.to_move.other)


def goal_of(position: Position) -> Goal:
    return Goal(position.shape.k)


def completed_lines(shape: Shape, cells: str, mark: Mark) -> list[range]:
    if cells.count(mark) < shape.k:
        return []
    goal = Goal(shape.k)
    return [
        track[line.start : line.stop]
        for track in tracks(shape)
        for line in goal.won_lines(marks_on(cells, track), mark)
    ]


def _check_turn(cells: str, to_move: Mark) -> None:
    lead = cells.count(to_move) - cells.count(to_move.other)
    if lead in (0, -1):
        return
    counts = f"X has {cells.count(Mark.X)} marks and O has {cells.count(Mark.O)}"
    if lead == 1:
        raise ImpossiblePositionError(f"{counts}, so it cannot be {to_move}'s turn")
    raise ImpossiblePositionError(f"{counts}, but the counts can differ by one at most")


def _judge(shape: Shape, cells: str, to_move: Mark) -> Outcome:
    last_mover = to_move.other
    winning = completed_lines(shape, cells, last_mover)
    if completed_lines(shape, cells, to_move):
        raise ImpossiblePositionError(
            "X and O cannot both have won"
            if winning
            else f"{last_mover} cannot have moved after {to_move} won"
        )
    if not winning:
        return _PLAYING if EMPTY in cells else _DRAW
    if not set(winning[0]).intersection(*winning):
        raise ImpossiblePositionError(
            f"no single last move could have made all of {last_mover}'s winning lines"
        )
    return Outcome(Status.WON, last_mover, tuple(sorted(set().union(*winning))))
