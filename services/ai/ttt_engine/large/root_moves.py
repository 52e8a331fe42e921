"""The moves of the position that is being searched: their order, and their scores."""

from functools import cached_property

from ttt_engine.large.board import EVERY, distinct
from ttt_engine.large.evaluation import WON, chance, likeliest, ranked
from ttt_engine.large.node import Node
from ttt_engine.large.proven_moves import ProvenMoves

_NATURAL_MOVES = 8


class RootMoves:
    """The searches report here, and nothing else changes the order of the moves.

    A move's `noise` is added to its score, to vary the play among moves that are about as good.
    A move that was `played` is no candidate: the position after it has a search of its own.
    """

    def __init__(
        self, node: Node, *, noise: dict[int, int] | None = None, played: int | None = None
    ) -> None:
        self.node = node
        self.noise = noise or {}
        self.proven = ProvenMoves(node.board)
        self.attacked: set[int] = set()  # those that the prover has tried to refute
        self.scores: dict[int, int] = {}  # the latest for each move that has an exact one
        self.playouts: list[float] = []  # the mean lead in each
        self.depth = 0  # of the last search that got through all candidates
        self._ceilings: dict[int, int] = {}  # for those only shown to be worse than another
        self.played = played

    @property
    def candidates(self) -> list[int]:
        """The moves that are not known to lose, best first."""
        return [move for move in self._order if move not in self.proven.refutations]

    @property
    def unplayed(self) -> int:
        """The set of every move but the one that was played."""
        return EVERY if self.played is None else ~(1 << self.played)

    @property
    def lead(self) -> int:
        """The score of the best candidate, or a ceiling on it if the better ones were refuted."""
        if not self.scores:
            return 0
        best = next(iter(self.candidates), -1)
        return self.scores.get(best, self._ceilings.get(best, -WON))

    @property
    def worth(self) -> int:
        """The best that is known of the mover's lead: by a proof, a search, or a glance."""
        if (proven := self.proven.value.chance) is not None:
            return round(WON * (2 * proven - 1))
        return self.lead if self.scores else self.node.estimate()

    def chance(self, score: float) -> float:
        refuted = len(self._natural & self.proven.refutations.keys()) if score < 0 else 0
        return chance(score, self.node.marks.bit_count(), refuted)

    def add_score(self, move: int, score: int, rank: int) -> None:
        self.scores[move] = score
        self._order[:] = self.candidates
        self._order.remove(move)
        self._order.insert(rank, move)

    def add_ceiling(self, move: int, score: int) -> None:
        self.scores.pop(move, None)
        self._ceilings[move] = score

    def best_first(self) -> list[int]:
        """Every move: wins from the fastest, the safe, the unknown, and losses from the slowest."""
        proven = self.proven

        def rank(move: int) -> tuple[int, int]:
            if move in proven.wins:
                return 0, proven.wins[move].plies
            if move in proven.refutations:
                return 3, -proven.refutations[move].plies
            if proven.not_losing >> move & 1:
                return 1, proven.not_winning >> move & 1
            return 2, 0

        return sorted(dict.fromkeys([*proven.wins, *self.candidates, *self._at_a_glance]), key=rank)

    @cached_property
    def _natural(self) -> set[int]:
        """The moves that a good player would think of first."""
        return set(likeliest(self.node.priors())[:_NATURAL_MOVES])

    @cached_property
    def _at_a_glance(self) -> list[int]:
        """Every move, best first by its live lines. Even in a lost game, a block comes first."""
        board = self.node.board
        legal, blocks = board.legal(board.empty), board.gaps(board.theirs[1])
        return ranked(board, legal & blocks) + ranked(board, legal & ~blocks)

    @cached_property
    def _order(self) -> list[int]:
        """One of each set of mirror images."""
        board, moves = self.node.board, self._at_a_glance
        if self.played is None:
            moves = distinct(board, moves)
        else:
            moves = distinct(board, list(dict.fromkeys([self.played, *moves])))[1:]
        if not board.their_marks:
            return moves  # nothing beats the centre, which is in front
        return sorted(moves, key=self.node.priors().__getitem__, reverse=True)
