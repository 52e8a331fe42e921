"""Gives the two searches that can prove a win their turns."""

from enum import Enum, auto
from math import ceil

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget
from ttt_service.engine.large.proof import Proof
from ttt_service.engine.large.solver import Solver
from ttt_service.engine.large.threats import ThreatSearch

_EASY_TO_SOLVE = 16  # empty squares: with so few, the solver needs no help
_WITHIN_REACH = 30  # with more, it rarely finishes, and its turns get ever shorter
_SOLVERS_SHARE = 6
_STEPS_TO_SHORTEN = 8_000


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
        return self._seek(board, board.empty.bit_count(), steps, _SOLVERS_SHARE * steps)

    def faster_win(self, board: Board, proof: Proof) -> Proof | None:
        """A win in fewer plies than `proof`, if a little work finds one."""
        found = self._seek(board, proof.plies - 2, _STEPS_TO_SHORTEN, _STEPS_TO_SHORTEN)
        return found if isinstance(found, Proof) else None

    def _seek(self, board: Board, plies: int, steps: int, solver_steps: int) -> Proof | NoProof:
        empty = board.empty.bit_count()
        if empty > _EASY_TO_SOLVE:
            with self._budget.turn(steps):
                if proof := self._threats.win(board, plies):
                    return proof
        hope = (_WITHIN_REACH / max(empty, _WITHIN_REACH)) ** 4
        with self._budget.turn(ceil(hope * solver_steps)):
            return self._solver.win(board, plies) or NoProof.THERE_IS_NONE
        return NoProof.NOT_YET
