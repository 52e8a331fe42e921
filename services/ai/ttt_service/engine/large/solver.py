"""The complete search: can the side to move force a win, yes or no?"""

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget
from ttt_service.engine.large.chains import FORK_PLIES, win_or_fork
from ttt_service.engine.large.draws import pairing, potential
from ttt_service.engine.large.ordering import ranked
from ttt_service.engine.large.proof import Proof, beat_every_defence
from ttt_service.engine.large.symmetry import distinct
from ttt_service.engine.large.table import Table

_REPLIES_PAIRED = 8


class Solver:
    """Alpha-beta with two values, so that the first move that works ends a node.

    No move that could matter is skipped: None proves that there is no win within `plies`.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: Table[Proof] = Table()
        self._failures: Table[int] = Table()  # the plies within which there is no win

    def win(self, board: Board, plies: int) -> Proof | None:
        if pairing(board.grid, board.mine, board.empty) is not None:
            return None
        return self._attack(board, plies)

    def _attack(self, board: Board, plies: int) -> Proof | None:
        self._budget.step()
        if potential(board.mine) < 1 / 2:  # a move can at most double it
            return None
        marks = board.my_marks, board.their_marks
        if (self._failures.get(marks) or 0) >= plies:
            return None
        known = self._wins.get(marks)
        if known and known.plies <= plies:
            return known
        proof = win_or_fork(board) or self._try_moves(board, plies)
        if proof:
            self._wins.put(marks, proof)
        else:
            self._failures.put(marks, plies)
        return proof

    def _try_moves(self, board: Board, plies: int) -> Proof | None:
        if plies - 2 < FORK_PLIES:
            return None
        untested = board.gaps(board.theirs[1]) or board.empty
        for move in distinct(board, ranked(board, untested)):
            if not untested >> move & 1:
                continue
            self._budget.step()
            after = board.play(move)
            if after.mine[1] or potential(after.theirs) < 1:
                continue
            threat = win_or_fork(after.passed())
            if threat:
                replies = ranked(after, threat.zone)
            else:
                replies = distinct(after, ranked(after, after.empty))
            held_with = self._hold_by_pairing(after, replies[:_REPLIES_PAIRED])
            if held_with:
                untested &= held_with  # the same defence meets any move that leaves it whole
            elif proof := beat_every_defence(
                after, replies, threat, lambda answered: self._attack(answered, plies - 2)
            ):
                return proof.after(move)
        return None

    def _hold_by_pairing(self, board: Board, replies: list[int]) -> int | None:
        """The squares of a reply and a pairing that together stop the attacker for good."""
        for reply in replies:
            self._budget.step()
            blocked = board.grid.lines_through[reply]
            pairs = pairing(board.grid, board.theirs, board.empty ^ 1 << reply, blocked)
            if pairs is not None:
                return pairs | 1 << reply
        return None
