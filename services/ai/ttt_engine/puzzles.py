"""Puzzles: positions from quick games, with a win in so many moves to find, or to stop.

Solutions are exact. Searches are limited by positions, so a seed means the same anywhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ttt_engine.interface import Limit
from ttt_engine.large import levels
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.large.patterns import PatternBoard
from ttt_engine.large.proof_numbers import ProofNumberSearch
from ttt_engine.threats import winning_squares
from ttt_engine.win_search import WinSearch, longer_win
from ttt_shared import Mark, Position, Rules, Shape

_MOST_MOVES = 4_000  # in all the games that are played to find one
_MOST_MOVES_WITH_NO_THREAT = 500  # on some boards, such as 19×19:19, nobody comes near a win
_LONGEST_GAME = 120
_MOST_FOR_ONE = 30_000  # positions: one that takes more to be sure of is passed over
_PLAYERS_LEVELS = (1, 2, 3)
_FEW_SQUARES = 16  # with so few, random games vary more, and every position is worth a search
_A_GLANCE = 150  # positions
_LOOKS_AT_A_DEFENCE = (200, 4_000)  # positions: most that fail do so at the first
_FEW_SOLUTIONS = 3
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
            if not _is_worth_a_search(board, win_in):
                continue
            with budget.turn(_MOST_FOR_ONE):
                if search.fewest_moves(board, win_in) != win_in:
                    continue
                solutions = search.solutions(board, win_in)
                if len(solutions) <= _FEW_SOLUTIONS or passed_over == _PASSED_OVER:
                    return Puzzle(position, solutions, search.line(board, solutions[0], win_in))
                passed_over += 1
    raise NoPuzzleError


def make_defence(
    shape: Shape, win_in: int, rng: Random, limit: Limit, rules: Rules = Rules.FREESTYLE
) -> Puzzle:
    """The opponent would win in `win_in` moves, and no sooner, and the mover has no such win.

    The solutions are all the moves that stop that. A position is passed over if one of them only
    puts the loss off: that is, if `longer_win` finds a win against it within 4,000 positions.
    """
    budget = Budget(limit)
    search = WinSearch(budget)
    with budget.part():
        for position in _positions(shape, rules, rng, limit):
            board, solutions = Board.of(position), []
            if board.mine[1] or not _is_worth_a_search(board.passed(), win_in):
                continue
            with budget.turn(_MOST_FOR_ONE):
                is_threatened = search.fewest_moves(board.passed(), win_in) == win_in
                if is_threatened and not search.win(board, win_in):
                    solutions = sorted(islice(search.defences(board, win_in), _FEW_SOLUTIONS + 1))
            is_a_choice = len(solutions) < len(position.legal_moves)
            if (
                0 < len(solutions) <= _FEW_SOLUTIONS
                and is_a_choice
                and not any(
                    longer_win(board.play(move), positions, budget)
                    for positions in _LOOKS_AT_A_DEFENCE
                    for move in solutions
                )
            ):
                return Puzzle(position, solutions, (solutions[0],))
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
        if shape.size <= _FEW_SQUARES:
            position = position.play(rng.choice(position.legal_moves))
        else:
            position = position.play(levels.choose(position, level, rng, limit).index)


def _is_worth_a_search(board: Board, win_in: int) -> bool:
    """Whether a glance sees a win of that length."""
    if board.grid.shape.size <= _FEW_SQUARES:
        return True
    if win_in == 1 or board.mine[1]:
        return win_in == 1 and bool(board.mine[1])
    budget = Budget(Limit())
    with budget.turn(_A_GLANCE):
        proof = ProofNumberSearch(budget).win(
            PatternBoard.of(board), 2 * win_in - 1, threats_only=True
        )
        return proof is not None and proof.plies == 2 * win_in - 1
    return False
