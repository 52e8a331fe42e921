"""The complete search: can the side to move force a win, yes or no?

Two arguments, potential and pairing, show without search that a side can be stopped for good. Both
need a defender that may take any square.
"""

from itertools import combinations
from math import inf

from ttt_engine.large.board import Board, Grid, distinct, members
from ttt_engine.large.chains import FORK_PLIES, win_or_fork
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.proofs import Chain, Proof, beat_every_defence

_REPLIES_PAIRED = 8
_GAPS_TRIED = 6  # on a long line, the other pairs are many and no better


class Solver:
    """Alpha-beta with two values, so that the first move that works ends a node.

    No move that could matter is skipped: None proves that there is no win within `plies`.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._wins: Table[Proof] = Table()
        self._failures: Table[int] = Table()  # the plies within which there is no win

    def win(self, board: Board, plies: int) -> Proof | None:
        if _has_a_free_defender(board) and pairing(board.grid, board.mine, board.empty) is not None:
            return None
        return self._attack(board, plies)

    def loss(self, board: Board) -> Proof | None:
        """None proves that the side to move is not lost."""
        if board.mine[1]:
            return None
        threat, plies = win_or_fork(board.passed()), board.empty.bit_count() - 1
        return beat_every_defence(
            board, _replies(board, threat), threat, lambda after: self.win(after, plies)
        )

    def _attack(self, board: Board, plies: int) -> Proof | None:
        self._budget.step()
        # A move can at most double the potential. With none at all, no defender is needed.
        if (left := potential(board.mine)) < 1 / 2 and (not left or _has_a_free_defender(board)):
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
        untested = board.legal(board.gaps(board.theirs[1]) or board.empty)
        is_free = _has_a_free_defender(board)
        for move in distinct(board, ranked(board, untested)):
            if not untested >> move & 1:
                continue
            self._budget.step()
            after = board.play(move)
            if after.mine[1] or (is_free and potential(after.theirs) < 1):
                continue
            threat = win_or_fork(after.passed())
            replies = _replies(after, threat)
            if is_free and (held_with := self._hold_by_pairing(after, replies[:_REPLIES_PAIRED])):
                if board.marks_never_hurt:  # or `move` may have killed a line that has no pair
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


def _has_a_free_defender(board: Board) -> bool:
    return not board.has_fouls or board.is_restricted


def _replies(board: Board, threat: Chain | None) -> list[int]:
    if not threat:
        return distinct(board, ranked(board, board.empty))
    others = [] if board.zones_hold else members(board.empty & ~threat.zone)
    return ranked(board, threat.zone) + others


def potential(live: list[int]) -> float:
    """The sum of one side's live lines, each halved for every mark that it needs.

    Erdős and Selfridge: if this is under 1 and the defender moves, the attacker cannot win. The
    defender takes the square that carries most of the sum, the attacker can add no more than
    that back, and a completed line alone would count 1.
    """
    total = 0.0
    for lines in reversed(live):
        total = total / 2 + lines.bit_count()
    return total


def pairing(grid: Grid, live: list[int], empty: int, blocked: int = 0) -> int | None:
    """Separate pairs of `empty` squares, one on each of a side's lines that is not `blocked`.

    The defender answers a mark in a pair by taking its partner, so no line is ever completed.
    The pairs are picked greedily, so None proves nothing.
    """
    through, squares_of = grid.lines_through, grid.squares_of
    free = empty
    unpaired = sum(live) & ~blocked
    if unpaired.bit_count() > empty.bit_count() // 2 * grid.most_lines_on_a_pair:
        return None
    for lines in live:  # the lines with the fewest gaps have the least choice
        while waiting := lines & unpaired:
            gaps = members(squares_of[waiting.bit_length() - 1] & free)
            if len(gaps) < 2:
                return None
            first, second = gaps if len(gaps) == 2 else _best_pair(gaps, through, unpaired)
            unpaired &= ~(through[first] & through[second])
            free ^= 1 << first | 1 << second
    return empty ^ free


def _best_pair(gaps: list[int], through: list[int], unpaired: int) -> tuple[int, int]:
    """The pair that serves the most lines, and takes a square from the fewest others."""
    best, best_merit = (gaps[0], gaps[1]), -inf
    for first, second in combinations(gaps[:_GAPS_TRIED], 2):
        on_first, on_second = through[first] & unpaired, through[second] & unpaired
        merit = 2 * (on_first & on_second).bit_count() - (on_first ^ on_second).bit_count()
        if merit > best_merit:
            best, best_merit = (first, second), merit
    return best
