"""Alpha-beta over the likeliest moves, for positions where nothing can be proven yet.

It is the search of `classic/search.py`, with what a large board needs:

- It stops at a `depth`, and there takes an estimate. It starts shallow and goes ever deeper.
- An unlikely move uses up more depth than a likely one (late move reductions), and is skipped if
  too little is left (late move pruning).
- A position that is far above the window is not searched (reverse futility pruning).
- It tries the moves in the order that `ordering` gives.
- At the root, it expects about the last score again, and looks further afield only if that is wrong
  (the aspiration window).
- After the first move, it asks only whether another is better, which is far cheaper to answer
  than how good it is (principal-variation search).

It skips moves, so even a score of WON is only an opinion.
"""

from dataclasses import dataclass
from math import log

from ttt_engine.large.board import highest, symmetries
from ttt_engine.large.chains import winning_chain
from ttt_engine.large.evaluation import POLICY_UNIT, WON
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.node import Node
from ttt_engine.large.ordering import Moves, Ordering, by_scores
from ttt_engine.large.root_moves import RootMoves

INFINITY = 2 * WON

# Each of these was settled by matches.
_FIRST_MOVES = 28
_ASPIRATION = 60
CHAIN_PLIES = 15
_LATE_MOVE_REDUCTIONS = [1.2 * log(1 + place) for place in range(_FIRST_MOVES)]  # in plies
_ROOT_REDUCTION = 0.6  # the share of that which applies at the root
_POLICY_REDUCTION = 0.35 / POLICY_UNIT  # more, for a priority below the first move's
_LATE_MOVE_PRUNING = 2.2  # a move that would lose this much more depth than is left is skipped
_DEPTH_OF_A_DEFENCE = 0.5
_REVERSE_FUTILITY_MARGIN = 60  # how far one more ply is likely to move a score


@dataclass(slots=True)
class _TranspositionEntry:
    """What is known of a position. A search of `depth` put its score within these bounds."""

    estimate: int
    block: int | None = None  # the move that is forced, if one is
    depth: float = -INFINITY
    at_least: int = -INFINITY
    at_most: int = INFINITY
    moves: Moves = ()  # those worth trying
    defences: int | None = None  # the squares that could stop a chain, if one is threatened


TranspositionTable = Table[_TranspositionEntry]


class AlphaBeta:
    """Searches any positions of one game, and remembers what it found in each."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.table: TranspositionTable = Table()
        self._ordering = Ordering()

    def deepen(self, root: RootMoves, exact: int = 1) -> None:
        """Search one ply deeper, and report the best moves as they are found.

        The first `exact` of them get a score of their own. The rest are only shown to be worse.
        """
        # A move stands for its mirror images too, or the list would reach far from the play.
        breadth = max(_FIRST_MOVES // len(symmetries(root.node.board)), exact)
        leaders: list[int] = []  # the exact scores so far, with their noise, best first
        for place, move in enumerate(root.candidates[:breadth]):
            after, noise = root.node.play(move), root.noise.get(move, 0)
            if place < exact:
                score = self._aspire(after, root.depth, root.scores.get(move))
            else:
                alpha = leaders[exact - 1] - noise
                reduction = _ROOT_REDUCTION * _LATE_MOVE_REDUCTIONS[place]
                score = self._challenge(after, root.depth, reduction, alpha, INFINITY)
                if score <= alpha:
                    root.add_ceiling(move, score)
                    continue
            noisy = score + noise if abs(score) < WON else score
            rank = sum(leader >= noisy for leader in leaders)
            leaders.insert(rank, noisy)
            root.add_score(move, score, rank)
        root.depth += 1

    def score(self, node: Node, depth: float, alpha: int, beta: int) -> int:
        """The mover's lead: exact between `alpha` and `beta`, and otherwise only a bound."""
        self._budget.step()
        entry = self.table.get(node.marks) or self._first_look(node)
        if entry.block is not None:  # it costs no depth
            return -self.score(node.play(entry.block), depth, -beta, -alpha)
        if entry.estimate >= WON or depth <= 0:
            return entry.estimate
        if entry.depth >= depth:
            if entry.at_least >= beta or entry.at_least == entry.at_most:
                return entry.at_least
            if entry.at_most <= alpha:
                return entry.at_most
        if entry.defences is None:
            entry.defences = self._defences(node)
        if not entry.defences and entry.estimate - _REVERSE_FUTILITY_MARGIN * depth >= beta:
            return entry.estimate
        moves = entry.moves = entry.moves or self._ordering.moves_of(node, entry.defences)
        if not moves:
            return 0  # neither side has a line left to play for

        best, best_place = -INFINITY, 0
        scores: dict[int, int] = {}
        top = max(priority for _, priority in moves[:2])
        depth_after = depth - (_DEPTH_OF_A_DEFENCE if entry.defences else 1)
        for place, (move, priority) in enumerate(moves):
            if place == 0:
                score = -self.score(node.play(move), depth_after, -beta, -alpha)
            else:
                reduction = _LATE_MOVE_REDUCTIONS[place]
                reduction += _POLICY_REDUCTION * max(top - priority, 0)
                if reduction > depth + _LATE_MOVE_PRUNING and best > -WON:
                    continue
                score = self._challenge(
                    node.play(move), depth_after, reduction, max(alpha, best), beta
                )
            scores[move] = score
            if score > best:
                best, best_place = score, place
                if best >= beta or best >= WON:
                    break

        if best > alpha:
            self._ordering.add_history(node, depth, moves[best_place][0], scores)
        else:
            best_place = 0  # these are only bounds, so the first move keeps its place
        others: Moves = [*moves[:best_place], *moves[best_place + 1 :]]
        if best < beta:
            others = by_scores(others, scores)
        elif not entry.defences:
            self._ordering.add_countermove(node, moves[best_place][0])
        entry.moves = [moves[best_place], *others]
        entry.depth = depth
        entry.at_least = best if best > alpha else -INFINITY
        entry.at_most = best if best < beta else INFINITY
        return best

    def _aspire(self, after: Node, depth: float, expected: int | None) -> int:
        """The exact score of the move that led to `after`."""
        if expected is not None and abs(expected) < WON and depth > 1:
            alpha, beta = expected - _ASPIRATION, expected + _ASPIRATION
            if alpha < (score := -self.score(after, depth, -beta, -alpha)) < beta:
                return score
        return -self.score(after, depth, -INFINITY, INFINITY)

    def _challenge(self, after: Node, depth: float, reduction: float, alpha: int, beta: int) -> int:
        """The score of the move that led to `after`. It is exact only if it beats `alpha`."""
        score = -self.score(after, depth - reduction, -alpha - 1, -alpha)
        if score > alpha and depth > 0:
            score = -self.score(after, depth, -beta, -alpha)
        return score

    def likeliest_line(self, node: Node, longest: int) -> list[int]:
        """The best moves from here on, as far as they have been searched."""
        line: list[int] = []
        while len(line) < longest:
            board, entry = node.board, self.table.get(node.marks)
            if board.mine[1]:
                return [*line, highest(board.gaps(board.mine[1]))]
            if blocks := board.legal(board.gaps(board.theirs[1])):
                line.append(highest(blocks))
            elif entry and entry.moves:
                line.append(entry.moves[0][0])
            else:
                break
            node = node.play(line[-1])
        return line

    def _first_look(self, node: Node) -> _TranspositionEntry:
        board = node.board
        if board.theirs[1] and not board.mine[1]:
            if blocks := board.legal(board.gaps(board.theirs[1])):
                entry = _TranspositionEntry(0, block=highest(blocks))
            else:
                lost = -WON - board.empty.bit_count()
                entry = _TranspositionEntry(lost, depth=INFINITY, at_least=lost, at_most=lost)
        elif chain := winning_chain(board, CHAIN_PLIES, self._budget):
            empty_at_the_end = board.empty.bit_count() - chain.plies  # so a faster win is better
            entry = _TranspositionEntry(
                WON + 1 + max(empty_at_the_end, 0), moves=[(chain.line[0], 0)]
            )
        else:
            entry = _TranspositionEntry(node.estimate())
        self.table.put(node.marks, entry)
        return entry

    def _defences(self, node: Node) -> int:
        threat = winning_chain(node.board.passed(), CHAIN_PLIES, self._budget)
        return threat.zone if threat else 0
