"""Puzzles in which the opponent is about to win, and only a few moves hold.

Such positions are rare: against a lone four-three there are five defences or more, and against two
threats there is seldom one that lasts. So the games are rougher and far quicker than a level's,
and each of the attacker's likely moves is tried at every turn.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ttt_engine.interface import Limit
from ttt_engine.large.board import Board, members
from ttt_engine.large.chains import win_or_fork, winning_chain
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget
from ttt_engine.puzzles import FEW_SOLUTIONS, FEW_SQUARES, MOST_FOR_ONE, NoPuzzleError, Puzzle
from ttt_engine.win_search import WinSearch, longer_win
from ttt_shared import Mark, Position, Rules, Shape
from ttt_shared.game import Game

_MOST_GAMES = 1_000
_LONGEST_GAME = 40
_CHOICES = 4  # the likeliest moves, of which a game takes any
_LOOKS_AT_A_DEFENCE = (100, 3_000)  # positions: most that fail do so at the first


def make_defence(
    shape: Shape, win_in: int, rng: Random, limit: Limit, rules: Rules = Rules.FREESTYLE
) -> Puzzle:
    """The opponent would win in `win_in` moves, and no sooner, and the mover has no such win.

    The solutions are exactly the moves that stop that. A position is passed over if one of them
    only puts the loss off, as far as `longer_win` can tell in some 3,000 positions.
    """
    budget, first = Budget(limit), rng.choice(list(Mark))
    search, empty = WinSearch(budget), Board.of(Position.empty(shape, first, rules))
    with budget.part():
        for moves, board in _candidates(empty, rng, budget):
            if shape.size > FEW_SQUARES and not _looks_hard_to_stop(board, win_in, budget):
                continue
            solutions = _solutions(board, win_in, search, budget)
            if solutions and not any(
                longer_win(board.play(move), positions, budget)
                for positions in _LOOKS_AT_A_DEFENCE
                for move in solutions
            ):
                position = Game.of(shape, first, moves, rules).position
                return Puzzle(position, solutions, (solutions[0],))
    raise NoPuzzleError


def _solutions(board: Board, win_in: int, search: WinSearch, budget: Budget) -> list[int]:
    """None, unless the threat is of that length, and a few moves stop it but not all."""
    with budget.turn(MOST_FOR_ONE):
        if search.fewest_moves(board.passed(), win_in) == win_in and not search.win(board, win_in):
            found = sorted(islice(search.defences(board, win_in), FEW_SOLUTIONS + 1))
            if len(found) <= min(FEW_SOLUTIONS, board.legal(board.empty).bit_count() - 1):
                return found
    return []


def _looks_hard_to_stop(board: Board, win_in: int, budget: Budget) -> bool:
    """By chains alone, which is quick."""
    plies = 2 * win_in - 1
    threat = winning_chain(board.passed(), plies, budget)
    if not threat or threat.plies != plies:
        return False
    stops = (
        move
        for move in members(board.legal(board.empty & threat.zone))
        if not ((chain := winning_chain(board.play(move), plies, budget)) and chain.plies <= plies)
    )
    return 0 < len(list(islice(stops, FEW_SOLUTIONS + 1))) <= FEW_SOLUTIONS


def _candidates(empty: Board, rng: Random, budget: Budget) -> Iterator[tuple[list[int], Board]]:
    """Positions that are one move off a rough game, each with the moves that lead to it."""
    for _ in range(_MOST_GAMES):
        turns = list(_rough_game(empty, rng))
        rng.shuffle(turns)
        for moves, board in turns:
            budget.step()
            attacks = members(board.legal(board.gaps(sum(board.mine[2:5]))))
            rng.shuffle(attacks)
            for move in attacks:
                if not (after := board.play(move)).mine[1] and after.empty:
                    yield [*moves, move], after


def _rough_game(board: Board, rng: Random) -> Iterator[tuple[list[int], Board]]:
    """Each side meets a plain threat, or else plays where the lines are fullest."""
    moves: list[int] = []
    for _ in range(_LONGEST_GAME):
        legal = board.legal(board.empty)
        if not legal or win_or_fork(board):
            return
        threat = win_or_fork(board.passed())
        if not threat:
            yield moves, board
        near = board.grid.around(board.my_marks | board.their_marks)
        squares = legal & (threat.zone if threat else near) or legal
        is_small = board.grid.shape.size <= FEW_SQUARES
        move = rng.choice(members(squares) if is_small else ranked(board, squares)[:_CHOICES])
        moves, board = [*moves, move], board.play(move)
