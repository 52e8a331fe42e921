"""Gives the two searches that can prove a win their turns."""

from enum import Enum, auto

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget
from ttt_service.engine.large.proof import Proof
from ttt_service.engine.large.solver import Solver
from ttt_service.engine.large.threats import ThreatSearch

_WITHIN_REACH = 30  # empty squares: with more, the solver rarely finishes
_STEPS_TO_SHORTEN = 10_000


class NoProof(Enum):
    """Why no win is proven."""

    THERE_IS_NONE = auto()
    NOT_YET = auto()


class Prover:
    """Remembers its work, so a question that is asked again is taken further."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._threats = ThreatSearch(budget)
        self._solver = Solver(budget)

    def seek_win(self, board: Board, steps: int) -> Proof | NoProof:
        """Work for some `steps` on whether the side to move can force a win."""
        return self._seek(board, board.empty.bit_count(), steps)

    def faster_win(self, board: Board, proof: Proof) -> Proof | None:
        """A win in fewer plies than `proof`, if a little work finds one."""
        found = self._seek(board, proof.plies - 2, _STEPS_TO_SHORTEN)
        return found if isinstance(found, Proof) else None

    def _seek(self, board: Board, plies: int, steps: int) -> Proof | NoProof:
        empty = board.empty.bit_count()
        if empty <= _WITHIN_REACH:
            return self._solve(board, plies, 3 * steps)
        with self._budget.turn(steps):
            if proof := self._threats.win(board, plies):
                return proof
        return self._solve(board, plies, 1 + int(2 * steps * (_WITHIN_REACH / empty) ** 3))

    def _solve(self, board: Board, plies: int, steps: int) -> Proof | NoProof:
        with self._budget.turn(steps):
            return self._solver.win(board, plies) or NoProof.THERE_IS_NONE
        return NoProof.NOT_YET
