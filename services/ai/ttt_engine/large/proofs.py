"""What a proven win is, and when every defence has been beaten.

Every search that proves a win ends each of the defender's turns here. So this is where a
defence is passed over without being tried, and where the arguments for that are made.
Each is made only under the rules for which the `Board` says that it holds.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ttt_engine.large.board import EVERY, Board


@dataclass(slots=True)
class Proof:
    """The attacker wins within `plies` moves of both sides, whatever the defender does.

    `line` is one way that it goes. One more mark of the defender's could spoil the win only on
    a square of `zone`, so those are the only defences worth trying. In renju that is only likely.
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


class Defences:
    """The moves that might save the side to move, which cannot win at once.

    `threat` is the chain by which it would lose if it passed. With none, the attacker's last move
    was a quiet one, and any square may be a defence.
    """

    __slots__ = (
        *("_kind", "_main", "_plies", "_risky_lines", "_zone"),
        *("fours", "is_quiet", "likely", "untested"),
    )

    def __init__(self, board: Board, threat: Chain | None) -> None:
        self._kind = type(board)
        self.is_quiet = threat is None
        self.untested = board.legal(board.empty)
        self.likely = threat.zone if threat else EVERY
        if board.theirs[1]:  # under any rules, only a block stops a win at once
            self.untested = self.untested & self.likely or self.untested
        self.fours = board.gaps(board.mine[2])
        self._main: Proof | None = None
        self._plies = self._risky_lines = 0
        # With one more mark on a line that needs two, the defender would win at once.
        self._zone = EVERY if self.is_quiet else self.fours
        if threat:
            self.add_threat(threat)

    def add_threat(self, threat: Proof) -> None:
        """The attacker has this win in store, so it beats every move outside its zone."""
        self._rest_on(threat)
        # A defence that is passed over is one more mark, and our own zone must allow for a second.
        # Only a chain says what two marks could do. After a quiet move, the zone is every square.
        if isinstance(threat, Chain):
            self._risky_lines |= threat.risky_lines
        if self._kind.zones_hold and (isinstance(threat, Chain) or self.is_quiet):
            self.untested &= threat.zone

    def add_refutation(self, move: int, proof: Proof) -> None:
        self.untested &= ~(1 << move)
        if self._kind.marks_never_hurt:  # so this wins without `move` too
            self.add_threat(proof)
        else:
            self._rest_on(proof)
        defence = proof.after(move)
        self._main = max(self._main or defence, defence, key=self._interest)

    def proof(self, board: Board) -> Proof | None:
        """Once all are beaten. None if there was no move to make."""
        zone = self._zone | board.gaps(self._risky_lines)
        return self._main and Proof(self._plies, self._main.line, zone)

    def _rest_on(self, proof: Proof) -> None:
        self._zone |= proof.zone
        self._plies = max(self._plies, proof.plies + 1)

    def _interest(self, defence: Proof) -> tuple[bool, int]:
        """The line to show is the longest, but fours that only put the loss off teach nothing."""
        return not self.fours >> defence.line[0] & 1, defence.plies


def beat_every_defence(
    board: Board,
    moves: Iterable[int],
    threat: Chain | None,
    attack: Callable[[Board], Proof | None],
) -> Proof | None:
    """Prove that the side to move is lost. `moves` must cover its `Defences`."""
    defences = Defences(board, threat)
    for move in moves:
        if defences.untested >> move & 1:
            proof = attack(board.play(move))
            if proof is None:
                return None
            defences.add_refutation(move, proof)
    return defences.proof(board)
