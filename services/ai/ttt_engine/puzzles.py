"""Puzzles: positions from quick games in which the side to move wins in so many moves.

Everything here is exact. Searches are limited by positions, so a seed means the same anywhere.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from ttt_engine.interface import Limit
from ttt_engine.large import levels
from ttt_engine.large.board import EVERY, Board, members
from ttt_engine.large.chains import win_on, win_or_fork, winning_chain
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.patterns import PatternBoard
from ttt_engine.large.proof_numbers import ProofNumberSearch
from ttt_engine.large.proofs import Chain, Proof, beat_every_defence
from ttt_engine.threats import winning_squares
from ttt_shared import Mark, Position, Shape

_MOST_MOVES = 4_000  # in all the games that are played to find one
_MOST_MOVES_WITH_NO_THREAT = 500  # on some boards, such as 19×19:19, nobody comes near a win
_LONGEST_GAME = 120
_MOST_FOR_ONE = 30_000  # positions: one that takes more to be sure of is passed over
_PLAYERS_LEVELS = (1, 2, 3)
_FEW_SQUARES = 16  # with so few, random games vary more, and every position is worth a search
_DANGER_PLIES = 7
_A_GLANCE = 150  # positions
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


def make_puzzle(shape: Shape, win_in: int, rng: Random, limit: Limit) -> Puzzle:
    budget, passed_over = Budget(limit), 0
    search = _WinSearch(budget)
    with budget.part():
        for position in _likely_positions(shape, win_in, rng, limit):
            board = Board.of(position)
            with budget.turn(_MOST_FOR_ONE):
                if search.fewest_moves(board, win_in) != win_in:
                    continue
                solutions = search.solutions(board, win_in)
                if len(solutions) <= _FEW_SOLUTIONS or passed_over == _PASSED_OVER:
                    return Puzzle(position, solutions, search.line(board, solutions[0], win_in))
                passed_over += 1
    raise NoPuzzleError


def judge_try(position: Position, win_in: int, move: int, limit: Limit) -> Try:
    after, budget = position.play(move), Budget(limit)
    if after.is_over:
        return Try(after.outcome.winner is not None, None, [])
    search, board = _WinSearch(budget), Board.of(after)
    with budget.part():
        reply, needed = search.best_defence(board, win_in - 1)
        solutions = search.solutions(board.play(reply), win_in - 1) if needed else []
        return Try(bool(needed), reply, solutions)
    raise NoPuzzleError


def _likely_positions(shape: Shape, win_in: int, rng: Random, limit: Limit) -> Iterator[Position]:
    """From games between low levels, the positions where a quick look sees such a win."""
    played, has_seen_a_threat = 0, False
    while played < (_MOST_MOVES if has_seen_a_threat else _MOST_MOVES_WITH_NO_THREAT):
        seen = list(islice(_quick_game(shape, rng, limit), _LONGEST_GAME))
        played += len(seen)
        has_seen_a_threat = has_seen_a_threat or any(
            winning_squares(position, position.to_move.other) for position in seen
        )
        rng.shuffle(seen)
        for position in seen:
            if shape.size <= _FEW_SQUARES or _looks_won(Board.of(position), win_in):
                yield position


def _quick_game(shape: Shape, rng: Random, limit: Limit) -> Iterator[Position]:
    position, level = Position.empty(shape, rng.choice(list(Mark))), rng.choice(_PLAYERS_LEVELS)
    while not position.is_over:
        Budget(limit).check()
        yield position
        if shape.size <= _FEW_SQUARES:
            position = position.play(rng.choice(position.legal_moves))
        else:
            position = position.play(levels.choose(position, level, rng, limit).index)


def _looks_won(board: Board, win_in: int) -> bool:
    if win_in == 1 or board.mine[1]:
        return win_in == 1 and bool(board.mine[1])
    budget = Budget(Limit())
    with budget.turn(_A_GLANCE):
        proof = ProofNumberSearch(budget).win(
            PatternBoard.of(board), 2 * win_in - 1, threats_only=True
        )
        return proof is not None and proof.plies == 2 * win_in - 1
    return False


class _WinSearch:
    """Whether the side to move wins within so many of its own moves, yes or no.

    A mark never hurts its owner. So a winning move must threaten a win one move shorter, which
    rules out nearly every move without trying a single defence.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: Table[tuple[Proof | None]] = Table()

    def fewest_moves(self, board: Board, most: int) -> int | None:
        return next((moves for moves in range(1, most + 1) if self._win(board, moves)), None)

    def solutions(self, board: Board, moves: int) -> list[int]:
        # Where there is time to spare, any square at all may do.
        squares = board.empty if self._win(board, moves - 1) else self._useful(board, moves)
        return [move for move in sorted(members(squares)) if self._win_by(board, move, moves)]

    def best_defence(self, board: Board, moves: int) -> tuple[int, int | None]:
        """The reply that holds out longest, and how many moves the other side then needs."""
        if board.mine[1]:
            return members(board.gaps(board.mine[1]))[0], None
        needs = {}
        blocks = board.gaps(board.theirs[1])
        for reply in ranked(board, blocks or board.empty):
            if (needed := self.fewest_moves(board.play(reply), moves)) is None:
                return reply, None
            needs[reply] = needed
        return max(needs.items(), key=lambda item: item[1])

    def line(self, board: Board, move: int, moves: int) -> tuple[int, ...]:
        if board.gaps(board.mine[1]) >> move & 1:
            return (move,)
        reply, needed = self.best_defence(board.play(move), moves - 1)
        board = board.play(move).play(reply)
        assert needed
        proof = self._win(board, needed)
        assert proof
        return (move, reply, *self.line(board, proof.line[0], needed))

    def _win(self, board: Board, moves: int) -> Proof | None:
        self._budget.step()
        if moves <= 1:
            wins = members(board.gaps(board.mine[1])) if moves else []
            return win_on(wins[0]) if wins else None
        if moves == 2:
            return win_or_fork(board)
        key = board.my_marks, board.their_marks, moves
        if known := self._known.get(key):
            return known[0]
        proof: Proof | None = winning_chain(board, 2 * moves - 1, self._budget)
        proof = proof or self._win(board, moves - 1)
        if not proof:
            tries = (
                self._win_by(board, move, moves)
                for move in ranked(board, self._useful(board, moves))
            )
            proof = next(filter(None, tries), None)
        self._known.put(key, (proof,))
        return proof

    def _win_by(self, board: Board, move: int, moves: int) -> Proof | None:
        after = board.play(move)
        if after.theirs[0]:
            return win_on(move)
        threat = None if after.mine[1] else self._win(after.passed(), moves - 1)
        if threat is None:
            return None
        likeliest = after.empty & threat.zone
        chain = threat if isinstance(threat, Chain) else None
        defences = ranked(after, likeliest) + ([] if chain else members(after.empty ^ likeliest))
        proof = beat_every_defence(after, defences, chain, lambda next: self._win(next, moves - 1))
        return proof and proof.after(move)

    def _useful(self, board: Board, moves: int) -> int:
        """The squares that could make a win shorter: on our lines, or in the way of theirs.

        If the opponent threatens a chain, they must stop that too.
        """
        ours, theirs = sum(board.mine[1 : moves + 1]), sum(board.theirs[1:moves])
        danger = winning_chain(board.passed(), _DANGER_PLIES, self._budget)
        useful = board.gaps(ours | theirs) & (danger.zone if danger else EVERY)
        return board.gaps(board.mine[1]) | (board.gaps(board.theirs[1]) or useful)
