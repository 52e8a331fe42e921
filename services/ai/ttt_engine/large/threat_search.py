"""Proofs of a win by threats alone, which is how most games of five in a row end.

- VCF, victory by continuous fours: every move threatens to win at once, so each reply is forced.
  Such a win is a `Chain`, and `winning_chain` finds it.
- VCT, victory by continuous threats: every move threatens at least a chain, as an open three does.
  `ThreatSearch` finds it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from ttt_engine.large.board import EVERY, Board, highest, members
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.limits import Budget, Table

FORK_PLIES = 3  # two threats at once, a block, and the win
_ANY_DEPTH = 1000


@dataclass(slots=True)
class Proof:
    """The attacker wins within `plies` moves of both sides, whatever the defender does.

    `line` is one way that it goes. One more mark of the defender's could spoil the win only on
    a square of `zone`, so those are the only defences worth trying.
    """

    plies: int
    line: tuple[int, ...]
    zone: int

    def after(self, move: int) -> "Proof":
        """The same win, seen from before the move that led to it."""
        return Proof(self.plies + 1, (move, *self.line), self.zone | 1 << move)


@dataclass(slots=True)
class Chain(Proof):
    """A win that leaves the defender no choice at any point.

    Two more marks of the defender's, both outside `zone`, could spoil it only by making a threat
    together on one of `risky_lines`.
    """

    risky_lines: int


def beat_every_defence(
    board: Board,
    defences: Iterable[int],
    threat: Chain | None,
    attack: Callable[[Board], Proof | None],
) -> Proof | None:
    """Prove that the side to move, which cannot win at once, is lost.

    `threat` is how it would lose if it passed. `defences` must cover that threat's zone, or
    every move if there is no threat.
    """
    longest = None
    untested = EVERY
    zone, risky_lines = (threat.zone, threat.risky_lines) if threat else (EVERY, 0)
    for move in defences:
        if not untested >> move & 1:
            continue
        proof = attack(board.play(move))
        if proof is None:
            return None
        zone |= proof.zone
        if isinstance(proof, Chain):
            # A mark never hurts its owner, so what fails on top of this move also fails alone.
            untested &= proof.zone
            risky_lines |= proof.risky_lines
        if longest is None or proof.plies >= longest.plies:
            longest = proof.after(move)
    if longest is None:
        return None
    plies = max(longest.plies, threat.plies + 1) if threat else longest.plies
    # With one more mark on these lines, a defence that was skipped might be a threat, or win.
    return Proof(plies, longest.line, zone | board.gaps(risky_lines | board.mine[2]))


def win_on(square: int) -> Chain:
    """The shortest chain: a move that completes a line."""
    return Chain(1, (square,), 1 << square, 0)


def win_or_fork(board: Board, lines: int = EVERY) -> Chain | None:
    """A win at once, or two threats made by one move on `lines`. None proves there is neither."""
    if board.mine[1]:
        return win_on(highest(board.gaps(board.mine[1])))
    if board.mine[2].bit_count() < 2:
        return None
    through = board.grid.lines_through
    for move in _threatening_moves(board, lines):
        raised = board.mine[2] & through[move]
        if raised.bit_count() > 1:
            block, *others = members(board.gaps(raised) ^ 1 << move)
            if others:
                return _prefixed(board, move, block, win_on(others[0]))
    return None


def winning_chain(board: Board, plies: int, budget: Budget, lines: int = EVERY) -> Chain | None:
    """A run of threats, the first on one of `lines`, that wins within `plies`, which is 3 or more.

    Each threat must build on the one before. That keeps this fast enough to ask everywhere,
    and means that None proves nothing.
    """
    chain = win_or_fork(board, lines)
    if chain or plies - 2 < FORK_PLIES or not board.mine[2]:
        return chain
    through = board.grid.lines_through
    for move in _threatening_moves(board, lines):
        block = highest(board.gaps(board.mine[2] & through[move]) ^ 1 << move)
        if board.mine[3] & through[move] & ~through[block]:  # there is a next threat to make
            budget.step()
            blocked = board.play(move).play(block)
            if rest := winning_chain(blocked, plies - 2, budget, through[move]):
                return _prefixed(board, move, block, rest)
    return None


def _threatening_moves(board: Board, lines: int) -> list[int]:
    """The moves that make a threat and leave the opponent none."""
    if not board.theirs[1]:
        return members(board.gaps(board.mine[2] & lines))
    blocks = board.gaps(board.theirs[1])
    return members(blocks & board.gaps(board.mine[2])) if blocks.bit_count() == 1 else []


def _prefixed(board: Board, move: int, block: int, rest: Chain) -> Chain:
    """A threat and its block, then the rest. A threat of the defender's would break the chain."""
    still_live = ~board.grid.lines_through[move]
    counter_threats = board.gaps(board.theirs[2] & still_live)
    return Chain(
        rest.plies + 2,
        (move, block, *rest.line),
        rest.zone | 1 << move | 1 << block | counter_threats,
        rest.risky_lines | board.theirs[3] & still_live,
    )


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
