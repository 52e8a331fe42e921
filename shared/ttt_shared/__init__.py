"""The board and rules of tic-tac-toe, for any width, height and winning length.

>>> position = read_position("XX./OO./...").play(2)
>>> position.outcome.winner, position.outcome.winning_cells
(<Mark.X: 'X'>, (0, 1, 2))
"""

from ttt_shared.errors import (
    IllegalMoveError,
    ImpossiblePositionError,
    InvalidBoardError,
    InvalidShapeError,
    RulesError,
)
from ttt_shared.notation import read_position, write_board
from ttt_shared.position import Mark, Outcome, Position, Status
from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC, Shape

__all__ = [
    "CLASSIC",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "InvalidBoardError",
    "InvalidShapeError",
    "Mark",
    "Outcome",
    "Position",
    "Rules",
    "RulesError",
    "Shape",
    "Status",
    "read_position",
    "write_board",
]
