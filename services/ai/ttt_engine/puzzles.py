"""Puzzles: positions from quick games in which the side to move wins in so many moves.

Everything here is exact. Searches are limited by positions, so a seed means the same anywhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ttt_engine.interface import Limit
from ttt_engine.large import levels
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.large.node import Node
from ttt_engine.large.proof_numbers import ProofNumberSearch
from ttt_engine.threats import winning_squares
from ttt_engine.win_search import WinSearch
from ttt_shared import Mark, Position, Rules, Shape

_MOST_MOVES = 4_000  # in all the games that are played to find one
_MOST_MOVES_WITH_NO_THREAT = 500  # on some boards, such as 19×19:19, nobody comes near a win
_LONGEST_GAME = 120
MOST_FOR_ONE = 30_000  # positions: one that takes more to be sure of is passed over
_PLAYERS_LEVELS = (1, 2, 3)
FEW_SQUARES = 16  # with so few, random games vary more, and every position is worth a search
_A_GLANCE = 150  # positions
FEW_SOLUTIONS = 3
_PASSED_OVER = 3  # how many puzzles with more solutions than that, before one is taken


class NoPuzzleError(Exception):
    """There is none, or the limit was reached first."""


@dataclass(frozen=True)
class Puzzle:
    position: Position
    solutions: list[int]
    line: tuple[int, ...]


@dataclass(frozen=True)
class Try:
    """`reply` is the longest defence or the refutation, and `solutions` are those after it."""

    is_correct: bool
    reply: int | None
    solutions: list[int]


def make_puzzle(
    shape: Shape, win_in: int, rng: Random, limit: Limit, rules: Rules = Rules.FREESTYLE
) -> Puzzle:
    """The side to move wins in `win_in` moves, and no sooner."""
    budget, passed_over = Budget(limit), 0
    search = WinSearch(budget)
    with budget.part():
        for position in _positions(shape, rules, rng, limit):
            board = Board.of(position)
            if shape.size > FEW_SQUARES and not _looks_won(board, win_in):
                continue
            with budget.turn(MOST_FOR_ONE):
                if search.fewest_moves(board, win_in) != win_in:
                    continue
                solutions = search.solutions(board, win_in)
                if len(solutions) <= FEW_SOLUTIONS or passed_over == _PASSED_OVER:
                    return Puzzle(position, solutions, search.line(board, solutions[0], win_in))
                passed_over += 1
    raise NoPuzzleError


def judge_try(position: Position, win_in: int, move: int, limit: Limit) -> Try:
    after, budget = position.play(move), Budget(limit)
    if after.is_over:
        return Try(after.outcome.winner is not None, None, [])
    search, board = WinSearch(budget), Board.of(after)
    with budget.part():
        reply, needed = search.best_defence(board, win_in - 1)
        solutions = search.solutions(board.play(reply), win_in - 1) if needed else []
        return Try(bool(needed), reply, solutions)
    raise NoPuzzleError


def _positions(shape: Shape, rules: Rules, rng: Random, limit: Limit) -> Iterator[Position]:
    """Those of games between low levels, each game's in a random order."""
    played, has_seen_a_threat = 0, False
    while played < (_MOST_MOVES if has_seen_a_threat else _MOST_MOVES_WITH_NO_THREAT):
        seen = list(islice(_quick_game(shape, rules, rng, limit), _LONGEST_GAME))
        played += len(seen)
        has_seen_a_threat = has_seen_a_threat or any(
            winning_squares(position, position.to_move.other) for position in seen
        )
        rng.shuffle(seen)
        yield from seen


def _quick_game(shape: Shape, rules: Rules, rng: Random, limit: Limit) -> Iterator[Position]:
    position = Position.empty(shape, rng.choice(list(Mark)), rules)
    level = rng.choice(_PLAYERS_LEVELS)
    while not position.is_over:
        Budget(limit).check()
        yield position
        if shape.size <= FEW_SQUARES:
            position = position.play(rng.choice(position.legal_moves))
        else:
            position = position.play(levels.choose(position, level, rng, limit).index)


def _looks_won(board: Board, win_in: int) -> bool:
    if win_in == 1 or board.mine[1]:
        return win_in == 1 and bool(board.mine[1])
    budget = Budget(Limit())
    with budget.turn(_A_GLANCE):
        proof = ProofNumberSearch(budget).win(Node.of(board), 2 * win_in - 1, threats_only=True)
        return proof is not None and proof.plies == 2 * win_in - 1
    return False
