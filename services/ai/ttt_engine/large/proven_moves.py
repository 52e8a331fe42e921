"""What is proven about each move of one position, and what follows from that."""

from dataclasses import dataclass

from ttt_engine.interface import Value
from ttt_engine.large.board import EVERY, Board, members, symmetries
from ttt_engine.large.chains import win_on, win_or_fork
from ttt_engine.large.evaluation import ranked
from ttt_engine.large.proofs import Proof
from ttt_shared.terms import Prospect

_DRAW = Value(Prospect.DRAW)
_UNKNOWN = Value(Prospect.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Bounds:
    """What is proven of a score, where a loss is 0, a draw 0.5 and a win 1."""

    low: float = 0.0
    high: float = 1.0

    def __and__(self, other: "Bounds") -> "Bounds":
        return Bounds(max(self.low, other.low), min(self.high, other.high))

    @property
    def opposite(self) -> "Bounds":
        return Bounds(1 - self.high, 1 - self.low)

    @property
    def outcome(self) -> Prospect:
        proven = (each for each in Prospect if self.low == each.chance == self.high)
        return next(proven, Prospect.UNKNOWN)

    def clamp(self, chance: float) -> float:
        return min(max(chance, self.low), self.high)


class ProvenMoves:
    """A move is won or lost by a Proof, and drawn once it is known to do neither."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._legal = board.legal(board.empty)
        self._symmetries = symmetries(board)
        self.wins: dict[int, Proof] = {
            move: win_on(move) for move in members(board.gaps(board.mine[1]))
        }
        self.refutations: dict[int, Proof] = {}  # how the opponent wins after each lost move
        self._losing = 0
        self.not_winning = 0
        self.not_losing = 0
        if board.empty.bit_count() == 1 and not self.wins:
            self.not_winning = self.not_losing = board.empty
        threat = win_or_fork(board.passed())
        if threat and (board.zones_hold or threat.plies == 1):
            self.add_threat(threat)
        elif threat:
            for move in members(self._legal & ~board.gaps(board.mine[1])):
                if refutation := win_or_fork(board.play(move)):
                    self.add_loss(move, refutation)

    @property
    def value(self) -> Value:
        if self.wins:
            return Value(Prospect.WIN, self.fastest_win().plies)
        if self.is_lost:
            return Value(Prospect.LOSS, self._plies_to_lose())
        return _DRAW if self.cannot_win and self.not_losing else _UNKNOWN

    @property
    def is_settled(self) -> bool:
        return bool(self.wins or self.is_lost or (self.cannot_win and self.not_losing))

    @property
    def is_lost(self) -> bool:
        return len(self.refutations) == self._legal.bit_count()

    @property
    def cannot_win(self) -> bool:
        return self.not_winning == self._legal

    def bounds(self, moves: int = EVERY) -> Bounds:
        """On the best of a set of moves."""
        moves &= self._legal
        if any(moves >> move & 1 for move in self.wins):
            return Bounds(1.0, 1.0)
        high = 1.0 if moves & ~self.not_winning else 0.5 if moves & ~self._losing else 0.0
        return Bounds(0.5 if moves & self.not_losing else 0.0, high)

    def value_of(self, move: int) -> Value:
        if move in self.wins:
            return Value(Prospect.WIN, self.wins[move].plies)
        if move in self.refutations:
            return Value(Prospect.LOSS, 1 + self.refutations[move].plies)
        return _DRAW if (self.not_winning & self.not_losing) >> move & 1 else _UNKNOWN

    def is_proven(self, move: int) -> bool:
        return self.value_of(move) is not _UNKNOWN

    def moves_that_keep(self, outcome: Prospect) -> tuple[int, ...]:
        """The moves that are proven to have this outcome."""
        if outcome is Prospect.DRAW:
            return tuple(sorted(members(self.not_winning & self.not_losing)))
        proofs = {Prospect.WIN: self.wins, Prospect.LOSS: self.refutations}
        return tuple(sorted(proofs.get(outcome, ())))

    def fastest_win(self) -> Proof:
        return min(self.wins.values(), key=lambda proof: proof.plies)

    def line_from(self, move: int) -> tuple[int, ...]:
        """`move`, and the play that follows, if it is known to win or to lose."""
        if move in self.wins:
            return self.wins[move].line
        if move in self.refutations:
            return (move, *self.refutations[move].line)
        return ()

    def learn(self, move: int, following: "ProvenMoves") -> None:
        """Take over what is proven of the position after `move`."""
        if following.wins:
            win, known = following.fastest_win(), self.refutations.get(move)
            if not known or win.plies < known.plies:
                self.add_loss(move, win)
        elif following.is_lost:
            plies = following._plies_to_lose() + 1
            if move not in self.wins or plies < self.wins[move].plies:
                line = following.line_from(following._main_defence())
                self.add_win(Proof(plies, (move, *line), EVERY))
        else:
            if following.not_losing:
                self.add_not_winning(move)
            if following.cannot_win:
                self.add_not_losing(move)

    def add_win(self, proof: Proof) -> None:
        for each in [proof, *(_mirrored(proof, image) for image in self._symmetries[1:])]:
            known = self.wins.get(each.line[0])
            if known is None or each.plies < known.plies:
                self.wins[each.line[0]] = each

    def add_loss(self, move: int, refutation: Proof) -> None:
        self._refute(1 << move, refutation)
        if self._board.marks_never_hurt:  # so it wins without `move` too
            self.add_threat(refutation)

    def add_threat(self, threat: Proof) -> None:
        """The opponent has this win in store: every move outside its zone is lost."""
        self._refute(~threat.zone & ~self._board.gaps(self._board.mine[1]), threat)

    def add_not_winning(self, move: int) -> None:
        self.not_winning |= self._twins(move)

    def add_not_losing(self, move: int) -> None:
        self.not_losing |= self._twins(move)

    def rule_out_winning(self) -> None:
        self.not_winning = self._legal

    def _plies_to_lose(self) -> int:
        return 1 + max(each.plies for each in self.refutations.values())

    def _main_defence(self) -> int:
        """The one to show: the longest that a player would think of, and not a four that delays."""
        board = self._board
        moves = board.gaps(board.theirs[1]) or board.empty ^ board.gaps(board.mine[2])
        defences = ranked(board, moves & self._legal or self._legal)
        return max(defences, key=lambda at: self.refutations[at].plies)

    def _refute(self, moves: int, refutation: Proof) -> None:
        lost = members(moves & self._legal)
        for image in self._symmetries:
            mirrored = _mirrored(refutation, image)
            for move in lost:
                known = self.refutations.get(image[move])
                if known is None or mirrored.plies < known.plies:
                    self.refutations[image[move]] = mirrored
                self._losing |= 1 << image[move]
        self.not_winning |= self._losing

    def _twins(self, move: int) -> int:
        return sum({1 << image[move] for image in self._symmetries})


def _mirrored(proof: Proof, image: list[int]) -> Proof:
    return Proof(proof.plies, tuple([image[square] for square in proof.line]), EVERY)
