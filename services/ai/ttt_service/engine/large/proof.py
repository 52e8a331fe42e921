"""What a proven win is, and the one rule by which a defender is proven lost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.grid import EVERY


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
