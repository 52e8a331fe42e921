"""Positions and the rules that lead from one to the next."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Self

from ttt_shared.errors import IllegalMoveError, ImpossiblePositionError, InvalidBoardError
from ttt_shared.geometry import marks_on, tracks
from ttt_shared.goal import EMPTY, Goal
from ttt_shared.renju import Foul, foul_at
from ttt_shared.rules import RENJU_K, Rules, goal_under, rules_on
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
    """A board, whose turn it is, and the rules. An impossible one cannot be made.

    `cells` has `X`, `O` or `.` for each square. Once the game is over, `to_move` is the side
    that did not make the last move.
    """

    shape: Shape = field(hash=False)  # the cells nearly always tell, and hash far faster
    cells: str
    to_move: Mark
    rules: Rules = field(default=Rules.FREESTYLE, hash=False)
    outcome: Outcome = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if len(self.cells) != self.shape.size or self.cells.strip("XO."):
            raise InvalidBoardError(f"cells must be {self.shape.size} of 'X', 'O' and '.'")
        object.__setattr__(self, "to_move", Mark(self.to_move))
        if self.rules is not Rules.FREESTYLE:
            object.__setattr__(self, "rules", rules_on(self.shape, Rules(self.rules)))
        _check_turn(self.cells, self.to_move)
        object.__setattr__(self, "outcome", _judge(self))

    @classmethod
    def empty(
        cls, shape: Shape = CLASSIC, first: Mark = Mark.X, rules: Rules = Rules.FREESTYLE
    ) -> Self:
        """The position before the first move."""
        return cls(shape, EMPTY * shape.size, first, rules)

    @property
    def is_over(self) -> bool:
        return self.outcome.status is not Status.PLAYING

    @property
    def legal_moves(self) -> tuple[int, ...]:
        """The empty squares that are not forbidden, in order. A finished game has none."""
        if self.is_over:
            return ()
        empty = [index for index, cell in enumerate(self.cells) if cell == EMPTY]
        if self.rules is Rules.RENJU:
            return tuple([index for index in empty if not foul_of(self, index, self.to_move)])
        return tuple(empty)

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
        if self.rules is Rules.RENJU and (foul := foul_of(self, index, self.to_move)):
            raise IllegalMoveError(f"square {index} is forbidden: {foul}")
        cells = self.cells[:index] + self.to_move + self.cells[index + 1 :]
        return Position(self.shape, cells, self.to_move.other, self.rules)


def first_of(position: Position) -> Mark:
    """The side that moved first: on equal counts, the side to move."""
    is_level = position.cells.count(Mark.X) == position.cells.count(Mark.O)
    return position.to_move if is_level else position.to_move.other


def is_restricted(position: Position, mark: Mark) -> bool:
    """Whether this is the side that some moves are forbidden to."""
    return position.rules is Rules.RENJU and mark is first_of(position)


def goal_of(position: Position, mark: Mark) -> Goal:
    return goal_under(position.rules, position.shape.k, is_first=is_restricted(position, mark))


def foul_of(position: Position, square: int, mark: Mark) -> Foul | None:
    """Why `mark` may not take an empty square, whoever is to move. None if it may."""
    if not is_restricted(position, mark):
        return None
    return foul_at(position.shape, position.cells, square, mark)


def fouls(position: Position) -> dict[int, Foul]:
    """The squares that the side to move may not take, in order."""
    if not is_restricted(position, position.to_move) or position.is_over:
        return {}
    empty = (square for square, cell in enumerate(position.cells) if cell == EMPTY)
    return {at: foul for at in empty if (foul := foul_of(position, at, position.to_move))}


def completed_lines(shape: Shape, cells: str, mark: Mark, goal: Goal) -> list[range]:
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


def _judge(position: Position) -> Outcome:
    to_move, last_mover = position.to_move, position.to_move.other
    winning = _won_lines(position, last_mover)
    if _won_lines(position, to_move):
        raise ImpossiblePositionError(
            "X and O cannot both have won"
            if winning
            else f"{last_mover} cannot have moved after {to_move} won"
        )
    if not winning:
        if position.rules is Rules.RENJU:
            return _judge_renju(position)
        return _PLAYING if EMPTY in position.cells else _DRAW
    if not set(winning[0]).intersection(*winning):
        raise ImpossiblePositionError(
            f"no single last move could have made all of {last_mover}'s winning lines"
        )
    return Outcome(Status.WON, last_mover, tuple(sorted(set().union(*winning))))


def _won_lines(position: Position, mark: Mark) -> list[range]:
    if position.cells.count(mark) < position.shape.k:
        return []
    return completed_lines(position.shape, position.cells, mark, goal_of(position, mark))


def _judge_renju(position: Position) -> Outcome:
    """Where nobody has won. With every empty square forbidden, the game is drawn."""
    first = first_of(position)
    if completed_lines(position.shape, position.cells, first, Goal(RENJU_K)):
        raise ImpossiblePositionError(f"{first} moved first, so renju forbids its six in a row")
    empty = (square for square, cell in enumerate(position.cells) if cell == EMPTY)
    return _DRAW if all(foul_of(position, at, position.to_move) for at in empty) else _PLAYING
