"""The move that each difficulty plays."""

from random import Random

from ttt_engine.interface import Choice, Limit
from ttt_engine.large.board import Board, members
from ttt_engine.large.evaluation import WON, evaluate, promising
from ttt_engine.large.limits import Budget
from ttt_engine.large.root_search import Prover, RootSearch
from ttt_shared import Position
from ttt_shared.position import EMPTY
from ttt_shared.terms import Difficulty

_MOVES_MEDIUM_WEIGHS = 10


def choose(position: Position, difficulty: Difficulty, rng: Random, limit: Limit) -> Choice:
    """Hard plays a proven win, else the best-looking move that it cannot show to lose."""
    if difficulty is not Difficulty.HARD:
        return Choice(_at_a_glance(position, difficulty, rng))
    budget = Budget(limit)
    search = RootSearch(Board.of(position), Prover(budget))
    search.choose()
    return Choice(search.best_first()[0], budget.visited)


def _at_a_glance(position: Position, difficulty: Difficulty, rng: Random) -> int:
    board = Board.of(position)
    if board.mine[1]:
        return rng.choice(members(board.gaps(board.mine[1])))
    if difficulty is Difficulty.EASY:
        return rng.choice(_next_to_a_mark(position) or position.legal_moves)
    moves = _plausible_moves(board)
    rng.shuffle(moves)
    return max(moves, key=lambda move: _after_best_reply(board.play(move)))


def _next_to_a_mark(position: Position) -> list[int]:
    width, height = position.shape.width, position.shape.height

    def touches_a_mark(square: int) -> bool:
        row, col = divmod(square, width)
        return any(
            position.cells[near_row * width + near_col] != EMPTY
            for near_row in range(max(row - 1, 0), min(row + 2, height))
            for near_col in range(max(col - 1, 0), min(col + 2, width))
        )

    return [square for square in position.legal_moves if touches_a_mark(square)]


def _plausible_moves(board: Board) -> list[int]:
    blocks = members(board.gaps(board.theirs[1]))
    return blocks or promising(board, _MOVES_MEDIUM_WEIGHS) or members(board.empty)[:1]


def _after_best_reply(board: Board) -> float:
    """How things look to the side that has just moved, once the other has answered."""
    return min((_look(board.play(reply)) for reply in _plausible_moves(board)), default=0)


def _look(board: Board) -> float:
    if board.mine[1]:
        return WON
    return -WON if board.gaps(board.theirs[1]).bit_count() > 1 else evaluate(board)
