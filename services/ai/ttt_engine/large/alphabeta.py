"""Alpha-beta over the likeliest moves, for positions where nothing can be proven yet.

It is the search of `classic/search.py`, with what a large board needs:

- It stops at a `depth`, and there takes an estimate. It starts shallow and goes ever deeper.
- An unlikely move uses up more depth than a likely one, and is skipped if too little is left.
- A move that refuted the opponent's last one elsewhere is tried early (the countermove).
- After the first move, it asks only whether another is better, which is far cheaper to answer
  than how good it is (principal-variation search).

It skips moves, so even a score of WON is only an opinion.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from operator import itemgetter

from ttt_engine.large.board import highest, members, symmetries
from ttt_engine.large.evaluation import (
    URGENCY_UNIT,
    WON,
    evaluate,
    most_urgent,
    urgencies,
    urgency_of,
)
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.patterns import PatternBoard
from ttt_engine.large.threat_search import winning_chain

INFINITY = 2 * WON

# Each of these was settled by matches.
_FIRST_MOVES = 28
_LATER_MOVES = 14
CHAIN_PLIES = 15
_LATENESS = [log(1 + place) for place in range(_FIRST_MOVES)]  # depth lost by a move's place
_LATENESS_AT_THE_ROOT = 0.7
_PER_URGENCY = 0.35 / URGENCY_UNIT  # and by how much less urgent it is than the first
_SLACK = 2.2  # a move that would lose this much more depth than is left is skipped
_DEPTH_OF_A_DEFENCE = 0.5
_MARGIN_A_PLY = 60  # how far one more ply is likely to move a score
_FOR_A_GOOD_REPLY = 3 * URGENCY_UNIT


@dataclass(slots=True)
class _Known:
    """What is known of a position. A search of `depth` put its score within these bounds."""

    estimate: int
    block: int | None = None  # the move that is forced, if one is
    depth: float = -INFINITY
    at_least: int = -INFINITY
    at_most: int = INFINITY
    moves: Sequence[tuple[int, int]] = ()  # those worth trying, with their urgency; best first
    defences: int | None = None  # the squares that could stop a chain, if one is threatened


class AlphaBeta:
    """Searches any positions of one game, and remembers what it found in each."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: Table[_Known] = Table()
        self._good_replies: dict[int, int] = {}  # to each mark, the move that last refuted it

    def score(self, node: PatternBoard, depth: float, alpha: int, beta: int) -> int:
        """The mover's lead: exact between `alpha` and `beta`, and otherwise only a bound."""
        self._budget.step()
        known = self._known.get(node.marks) or self._first_look(node)
        if known.block is not None:  # it costs no depth
            return -self.score(node.play(known.block), depth, -beta, -alpha)
        if known.estimate >= WON or depth <= 0:
            return known.estimate
        if known.depth >= depth:
            if known.at_least >= beta or known.at_least == known.at_most:
                return known.at_least
            if known.at_most <= alpha:
                return known.at_most
        if known.defences is None:
            known.defences = self._defences(node)
        # So far above the window that the last few moves will not bring it back.
        if not known.defences and known.estimate - _MARGIN_A_PLY * depth >= beta:
            return known.estimate
        moves = known.moves = known.moves or self._find_moves(node, known.defences)
        if not moves:
            return 0  # neither side has a line left to play for

        best, best_place = -INFINITY, 0
        top = max(urgency for _, urgency in moves[:2])
        depth_after = depth - (_DEPTH_OF_A_DEFENCE if known.defences else 1)
        for place, (move, urgency) in enumerate(moves):
            if place == 0:
                score = -self.score(node.play(move), depth_after, -beta, -alpha)
            else:
                reduction = _LATENESS[place] + _PER_URGENCY * max(top - urgency, 0)
                if reduction > depth + _SLACK and best > -WON:
                    continue
                score = self.challenge(
                    node.play(move), depth_after, reduction, max(alpha, best), beta
                )
            if score > best:
                best, best_place = score, place
                if best >= beta or best >= WON:
                    break
        if best >= beta and not known.defences:
            self._good_replies[node.last_mark] = moves[best_place][0]
        if best > alpha and best_place:
            known.moves = [moves[best_place], *moves[:best_place], *moves[best_place + 1 :]]
        known.depth = depth
        known.at_least = best if best > alpha else -INFINITY
        known.at_most = best if best < beta else INFINITY
        return best

    def challenge(
        self, after: PatternBoard, depth: float, reduction: float, alpha: int, beta: int
    ) -> int:
        """The score of the move that led to `after`. It is exact only if it beats `alpha`."""
        score = -self.score(after, depth - reduction, -alpha - 1, -alpha)
        if score > alpha and depth > 0:
            score = -self.score(after, depth, -beta, -alpha)
        return score

    def likeliest_line(self, node: PatternBoard, longest: int) -> list[int]:
        """The best moves from here on, as far as they have been searched."""
        line: list[int] = []
        while len(line) < longest:
            board, known = node.board, self._known.get(node.marks)
            if board.mine[1]:
                return [*line, highest(board.gaps(board.mine[1]))]
            if board.theirs[1]:
                line.append(highest(board.gaps(board.theirs[1])))
            elif known and known.moves:
                line.append(known.moves[0][0])
            else:
                break
            node = node.play(line[-1])
        return line

    def _first_look(self, node: PatternBoard) -> _Known:
        board = node.board
        if board.theirs[1] and not board.mine[1]:
            known = _Known(0, block=highest(board.gaps(board.theirs[1])))
        elif chain := winning_chain(board, CHAIN_PLIES, self._budget):
            empty_at_the_end = board.empty.bit_count() - chain.plies  # so a faster win is better
            known = _Known(WON + 1 + max(empty_at_the_end, 0), moves=[(chain.line[0], 0)])
        else:
            known = _Known(evaluate(node.tallies()))
        self._known.put(node.marks, known)
        return known

    def _defences(self, node: PatternBoard) -> int:
        threat = winning_chain(node.board.passed(), CHAIN_PLIES, self._budget)
        return threat.zone if threat else 0

    def _find_moves(self, node: PatternBoard, defences: int) -> list[tuple[int, int]]:
        tallies = node.tallies()
        squares = members(defences) or most_urgent(urgencies(tallies))[:_LATER_MOVES]
        moves = {square: urgency_of(tallies[square]) for square in squares}
        reply = self._good_replies.get(node.last_mark)
        if reply is not None and tallies[reply] and (reply in moves or not defences):
            moves[reply] = urgency_of(tallies[reply]) + _FOR_A_GOOD_REPLY
        return sorted(moves.items(), key=itemgetter(1), reverse=True)[:_LATER_MOVES]


class Ranking:
    """The moves of one position, put in order by ever deeper searches.

    The first `exact` of them get a score of their own, and so does the move that was `played`.
    The rest are only shown to be worse. A move's `liking` is added to its score, to vary the play
    among moves that are about as good.
    """

    def __init__(
        self,
        search: AlphaBeta,
        node: PatternBoard,
        *,
        exact: int = 1,
        played: int | None = None,
        liking: dict[int, int] | None = None,
    ) -> None:
        self.exact = exact
        self.urgency = urgencies(node.tallies())
        self.scores: dict[int, int] = {}  # the latest for each move that has one
        self.by_depth: list[dict[int, int]] = []  # the scores as each whole search left them
        self._search = search
        self._node = node
        self._played = played
        self._liking = liking or {}
        # A move stands for its mirror images too, or the list would reach far from the play.
        self._breadth = max(_FIRST_MOVES // len(symmetries(node.board)), exact)

    @property
    def depth(self) -> int:
        return len(self.by_depth)

    def deepen(self, moves: list[int]) -> None:
        """Search one ply deeper, and bring the best of `moves` to the front as they are found."""
        leaders: list[int] = []  # the exact scores so far, with their liking, best first
        for place, move in enumerate(moves[: self._breadth]):
            after, liking = self._node.play(move), self._liking.get(move, 0)
            if place < self.exact or move == self._played:
                score = -self._search.score(after, self.depth, -INFINITY, INFINITY)
            else:
                alpha = leaders[self.exact - 1] - liking
                reduction = _LATENESS_AT_THE_ROOT * _LATENESS[place]
                score = self._search.challenge(after, self.depth, reduction, alpha, INFINITY)
                if score <= alpha:
                    self.scores.pop(move, None)
                    continue
            self.scores[move] = score
            liked = score + liking if abs(score) < WON else score
            rank = sum(leader >= liked for leader in leaders)
            leaders.insert(rank, liked)
            moves.insert(rank, moves.pop(place))
        self.by_depth.append(dict(self.scores))

    def line_from(self, move: int) -> tuple[int, ...]:
        """`move`, and the likeliest play after it."""
        return (move, *self._search.likeliest_line(self._node.play(move), self.depth + 2))
