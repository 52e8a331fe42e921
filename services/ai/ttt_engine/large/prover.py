"""Puts a question to the two searches that can prove: by proof numbers, and the solver."""

from collections.abc import Callable, Hashable
from enum import Enum, auto
from functools import partial

from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.large.node import Node
from ttt_engine.large.proof_numbers import ProofNumberSearch
from ttt_engine.large.proofs import Chain, Proof
from ttt_engine.large.solver import Solver

_EASY_TO_SOLVE = 16  # empty squares: with so few, the solver needs no help
_WITHIN_REACH = 30  # with more, it rarely finishes, and its turns get ever shorter
_WORTH_SOLVING = 49
_SOLVERS_SHARE = 12

Search = Callable[[], Proof | None]


def is_worth_solving(board: Board) -> bool:
    return board.empty.bit_count() <= _WORTH_SOLVING


class NoProof(Enum):
    """Why a question has no proof."""

    THERE_IS_NONE = auto()  # only the solver can say so
    NOT_YET = auto()


class Prover:
    """Works for some `steps` on a question. One that is asked again is taken further."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._by_numbers = ProofNumberSearch(budget)
        self._solver = Solver(budget)

    def seek_win(self, node: Node, steps: float, *, threats_only: bool) -> Proof | NoProof:
        """Whether the side to move can force a win."""
        solver = partial(self._solver.win, node.board, node.board.empty.bit_count())
        threats_only |= is_worth_solving(node.board)  # the quiet moves are then left to the solver
        threats_only |= not node.board.zones_hold  # each would need a long proof for every square
        by_numbers = partial(self._by_numbers.win, node, threats_only=threats_only)
        return self._seek(node, steps, by_numbers, solver)

    def seek_faster_win(self, node: Node, steps: float, plies: int) -> Proof | NoProof:
        by_threats = partial(self._by_numbers.win, node, plies, threats_only=True)
        return self._seek(node, steps, by_threats, partial(self._solver.win, node.board, plies), 1)

    def seek_loss(self, node: Node, steps: float) -> Proof | NoProof:
        """Whether the side to move loses, whatever it plays."""
        by_numbers = partial(self._by_numbers.loss, node, threats_only=not node.board.zones_hold)
        return self._seek(node, steps, by_numbers, partial(self._solver.loss, node.board))

    def long_wins(self) -> list[tuple[Hashable, Proof]]:
        """Those of its wins that took some finding, each after the key of its position."""
        return [each for each in self._by_numbers.wins.items() if not isinstance(each[1], Chain)]

    def _seek(
        self,
        node: Node,
        steps: float,
        by_numbers: Search,
        solver: Search,
        solvers_share: int = _SOLVERS_SHARE,
    ) -> Proof | NoProof:
        empty = node.board.empty.bit_count()
        if empty > _EASY_TO_SOLVE:
            with self._budget.turn(steps):
                if proof := by_numbers():
                    return proof
        hope = (_WITHIN_REACH / max(empty, _WITHIN_REACH)) ** 9
        if (solvers_steps := hope * solvers_share * steps) >= 1:
            with self._budget.turn(solvers_steps):
                return solver() or NoProof.THERE_IS_NONE
        return NoProof.NOT_YET
