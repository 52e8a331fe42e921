"""What is proven about each move of one position, and what follows from that."""

from ttt_engine.interface import Value
from ttt_engine.large.board import EVERY, Board, members, symmetries
from ttt_engine.large.threat_search import Proof, win_on
from ttt_shared.terms import Prospect

_DRAW = Value(Prospect.DRAW)
_UNKNOWN = Value(Prospect.UNKNOWN)


class ProvenMoves:
    """A move is won or lost by a Proof, and drawn once it is known to do neither."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._symmetries = symmetries(board)
        self.wins: dict[int, Proof] = {
            move: win_on(move) for move in members(board.gaps(board.mine[1]))
        }
        self.refutations: dict[int, Proof] = {}  # how the opponent wins after each lost move
        self.not_winning = 0
        self.not_losing = 0
        if board.empty.bit_count() == 1 and not self.wins:
            self.not_winning = self.not_losing = board.empty

    @property
    def value(self) -> Value:
        if self.wins:
            return Value(Prospect.WIN, self.fastest_win().plies)
        if self.is_lost:
            return Value(Prospect.LOSS, 1 + max(each.plies for each in self.refutations.values()))
        return _DRAW if self.cannot_win and self.not_losing else _UNKNOWN

    @property
    def is_settled(self) -> bool:
        return bool(self.wins or self.is_lost or (self.cannot_win and self.not_losing))

    @property
    def is_lost(self) -> bool:
        return len(self.refutations) == self._board.empty.bit_count()

    @property
    def cannot_win(self) -> bool:
        return self.not_winning == self._board.empty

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
        """`move`, and the play that follows if it is known to win or to lose."""
        if move in self.wins:
            return self.wins[move].line
        if move in self.refutations:
            return (move, *self.refutations[move].line)
        return (move,)

    def add_win(self, proof: Proof) -> None:
        for each in [_mirrored(proof, image) for image in self._symmetries]:
            known = self.wins.get(each.line[0])
            if known is None or each.plies < known.plies:
                self.wins[each.line[0]] = each

    def add_loss(self, move: int, refutation: Proof) -> None:
        self._refute(1 << move, refutation)
        self.add_threat(refutation)

    def add_threat(self, threat: Proof) -> None:
        """The opponent has this win in store: every move that cannot spoil it is lost."""
        self._refute(~threat.zone & ~self._board.gaps(self._board.mine[1]), threat)

    def add_not_winning(self, move: int) -> None:
        self.not_winning |= self._twins(move)

    def add_not_losing(self, move: int) -> None:
        self.not_losing |= self._twins(move)

    def rule_out_winning(self) -> None:
        self.not_winning = self._board.empty

    def _refute(self, moves: int, refutation: Proof) -> None:
        lost = members(moves & self._board.empty)
        for image in self._symmetries:
            mirrored = _mirrored(refutation, image)
            for move in lost:
                known = self.refutations.get(image[move])
                if known is None or mirrored.plies < known.plies:
                    self.refutations[image[move]] = mirrored
                self.not_winning |= 1 << image[move]

    def _twins(self, move: int) -> int:
        return sum({1 << image[move] for image in self._symmetries})


def _mirrored(proof: Proof, image: list[int]) -> Proof:
    return Proof(proof.plies, tuple([image[square] for square in proof.line]), EVERY)
