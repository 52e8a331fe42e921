"""Which moves alpha-beta tries, and in what order. The policy starts it, and the search mends it.

A move's *priority* is its prior, raised if it:

- refuted the opponent's last move elsewhere in the tree (the countermove),
- has lately been best more often than not, whatever came before (the history heuristic),
- or shares a line with the mover's own last mark.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

from ttt_engine.large.board import members
from ttt_engine.large.evaluation import POLICY_UNIT, likeliest
from ttt_engine.large.node import Node

Moves = Sequence[tuple[int, float]]  # squares with their priorities, in the order to try them

# Each of these was settled by matches.
_MOST_MOVES = 14
_FOR_THE_COUNTERMOVE = 3 * POLICY_UNIT
_FOR_HISTORY = 2.5 * POLICY_UNIT
_FOR_A_SHARED_LINE = 0.6 * POLICY_UNIT
_HISTORY_A_PLY = 0.05  # how far one result moves a square's history, for each ply behind it
_MOST_HISTORY_AT_ONCE = 0.5
_FOR_A_SHORTFALL = 0.7  # in priority, for each point that a move scored below the best
_GREATEST_SHORTFALL = 600
_SHORTFALL_IF_SKIPPED = 150


class Ordering:
    """Learns from every position of one search."""

    def __init__(self) -> None:
        self._countermoves: dict[int, int] = {}  # to each mark, the move that last refuted it
        self._history: list[dict[int, float]] = [defaultdict(float), defaultdict(float)]  # -1 to 1

    def moves_of(self, node: Node, defences: int) -> Moves:
        """The `defences` if there are any, and otherwise the likeliest moves."""
        board, history, own_last = node.board, self._history[node.mover], node.own_last_square
        squares = members(board.legal(defences))
        squares = squares or board.legal_among(likeliest(node.priors())[:_MOST_MOVES])
        moves = node.priors_of(squares)
        reply = self._countermoves.get(node.last_mark)
        if (
            reply is not None
            and node.prior(reply)
            and (reply in moves or (not defences and board.legal(1 << reply)))
        ):
            moves[reply] = node.prior(reply) + _FOR_THE_COUNTERMOVE
        through = board.grid.lines_through
        own_lines = 0 if own_last is None else through[own_last]
        for square in moves:
            moves[square] += _FOR_HISTORY * history[square]
            if through[square] & own_lines:
                moves[square] += _FOR_A_SHARED_LINE
        return sorted(moves.items(), key=itemgetter(1), reverse=True)[:_MOST_MOVES]

    def add_countermove(self, node: Node, move: int) -> None:
        self._countermoves[node.last_mark] = move

    def add_history(self, node: Node, depth: float, best: int, scores: dict[int, int]) -> None:
        """`best` rises, and those that were tried before it fall."""
        history = self._history[node.mover]
        rate = min(_HISTORY_A_PLY * (1 + depth), _MOST_HISTORY_AT_ONCE)
        for move in scores:
            if move == best:
                break
            history[move] += rate * (-1 - history[move])
        history[best] += rate * (1 - history[best])


def by_scores(moves: Moves, scores: dict[int, int]) -> Moves:
    """The order for the next visit, once every move has had its turn."""
    best = max(scores.values())

    def promise(each: tuple[int, float]) -> float:
        move, priority = each
        shortfall = best - scores[move] if move in scores else _SHORTFALL_IF_SKIPPED
        return priority - _FOR_A_SHORTFALL * min(shortfall, _GREATEST_SHORTFALL)

    return sorted(moves, key=promise, reverse=True)
