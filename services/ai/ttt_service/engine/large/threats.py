"""Wins in which every move threatens at least a winning chain, as an open three does."""

from itertools import count

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget
from ttt_service.engine.large.chains import FORK_PLIES, winning_chain
from ttt_service.engine.large.grid import EVERY, highest
from ttt_service.engine.large.ordering import ranked
from ttt_service.engine.large.proof import Proof, beat_every_defence
from ttt_service.engine.large.table import Table

_ANY_DEPTH = 1000


class ThreatSearch:
    """Tries only the attacker's threats, but every defence: a Proof is sure, None says nothing.

    `depth` is how many threats the attacker may still make before its final chain. `focus` is
    where it may make the next: in line with the last one.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: Table[Proof] = Table()
        self._failures: Table[tuple[int, int]] = Table()  # the depth and plies that were too few
        self._horizons = 0  # counts the times that depth ran out, to tell if more could help

    def win(self, board: Board, plies: int) -> Proof | None:
        """Deepen until the side to move wins within `plies`, or has no threats left to try."""
        for depth in count():
            horizons = self._horizons
            proof = self._attack(board, plies, depth, EVERY)
            if proof or horizons == self._horizons:
                break
        return proof

    def _attack(self, board: Board, plies: int, depth: int, focus: int) -> Proof | None:
        self._budget.step()
        marks = board.my_marks, board.their_marks
        known = self._wins.get(marks)
        if known and known.plies <= plies:
            return known
        failure = self._failures.get((*marks, focus))
        if failure and failure[0] >= depth and failure[1] >= plies:
            self._horizons += failure[0] != _ANY_DEPTH
            return None
        horizons = self._horizons
        proof = winning_chain(board, plies, self._budget) or self._threaten(
            board, plies, depth, focus
        )
        if proof:
            self._wins.put(marks, proof)
        else:
            enough = _ANY_DEPTH if horizons == self._horizons else depth
            self._failures.put((*marks, focus), (enough, plies))
        return proof

    def _threaten(self, board: Board, plies: int, depth: int, focus: int) -> Proof | None:
        if plies - 2 < FORK_PLIES:
            return None
        star = board.grid.star
        if board.theirs[1]:
            # A forced block costs no depth, or the defender could hide a loss behind its threats.
            block = highest(board.gaps(board.theirs[1]))
            proof = self._defend(board.play(block), plies - 1, depth, focus | star[block])
            return proof and proof.after(block)
        if depth == 0:
            self._horizons += 1
            return None
        for move in ranked(board, board.gaps(board.mine[2] | board.mine[3]) & focus):
            if proof := self._defend(board.play(move), plies - 1, depth - 1, star[move]):
                return proof.after(move)
        return None

    def _defend(self, board: Board, plies: int, depth: int, focus: int) -> Proof | None:
        self._budget.step()
        if board.mine[1]:
            return None
        threat = winning_chain(board.passed(), plies - 1, self._budget)
        return threat and beat_every_defence(
            board,
            ranked(board, threat.zone),
            threat,
            lambda after: self._attack(after, plies - 1, depth, focus),
        )
