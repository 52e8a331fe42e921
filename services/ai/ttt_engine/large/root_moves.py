"""The moves of the position that is being searched: their order, and their scores."""

from collections.abc import Sequence
from functools import cached_property

from ttt_engine.large.board import distinct
from ttt_engine.large.evaluation import policy, ranked
from ttt_engine.large.patterns import PatternBoard
from ttt_engine.large.proven_moves import ProvenMoves


class RootMoves:
    """The searches report here, and nothing else changes the order of the moves.

    A move's `noise` is added to its score, to vary the play among moves that are about as good.
    """

    def __init__(self, node: PatternBoard, noise: dict[int, int] | None = None) -> None:
        self.node = node
        self.noise = noise or {}
        self.proven = ProvenMoves(node.board)
        self.scores: dict[int, int] = {}  # the latest for each move that has one
        self.by_depth: list[dict[int, int]] = []  # the scores as each whole search left them

    @property
    def depth(self) -> int:
        return len(self.by_depth)

    @property
    def candidates(self) -> Sequence[int]:
        """The moves that are not known to lose, best first."""
        return self._order

    @cached_property
    def at_a_glance(self) -> list[int]:
        """Every move, best first by its live lines. Even in a lost game, a block comes first."""
        board = self.node.board
        blocks = board.gaps(board.theirs[1])
        return ranked(board, blocks) + ranked(board, board.empty ^ blocks)

    def sort_by_policy(self, first: int | None = None) -> None:
        self._order.sort(key=policy(self.node.tallies()).__getitem__, reverse=True)
        if first is not None:
            self._order = list(dict.fromkeys([first, *self._order]))

    def add_score(self, move: int, score: int, rank: int) -> None:
        self.scores[move] = score
        self._order.remove(move)
        self._order.insert(rank, move)

    def drop_score(self, move: int) -> None:
        self.scores.pop(move, None)

    def finish_depth(self) -> None:
        self.by_depth.append(dict(self.scores))

    def drop_losers(self) -> None:
        self._order = self._without_losers(self._order)

    def best_first(self) -> list[int]:
        """Every move: wins from the fastest, draws, the unknown, and losses from the slowest."""
        proven = self.proven

        def rank(move: int) -> tuple[int, int]:
            if move in proven.wins:
                return 0, proven.wins[move].plies
            if move in proven.refutations:
                return 3, -proven.refutations[move].plies
            if proven.not_losing >> move & 1:
                return 1, -(proven.not_winning >> move & 1)
            return 2, 0

        preferred = self._without_losers(self._order)
        return sorted(dict.fromkeys([*proven.wins, *preferred, *self.at_a_glance]), key=rank)

    @cached_property
    def _order(self) -> list[int]:
        return self._without_losers(distinct(self.node.board, self.at_a_glance))

    def _without_losers(self, moves: list[int]) -> list[int]:
        return [move for move in moves if move not in self.proven.refutations]
