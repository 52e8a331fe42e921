"""Alpha-beta over the likeliest moves, for positions where nothing can be proven yet.

It is the search of `classic/search.py`, with what a large board needs:

- It stops at a `depth`, and there takes an estimate. It starts shallow and goes ever deeper.
- An unlikely move uses up more depth than a likely one (late move reductions), and is skipped if
  too little is left (late move pruning).
- A position that is far above the window is not searched (reverse futility pruning).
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
from ttt_engine.large.chains import winning_chain
from ttt_engine.large.evaluation import POLICY_UNIT, WON, likeliest
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.node import Node
from ttt_engine.large.root_moves import RootMoves

INFINITY = 2 * WON

# Each of these was settled by matches.
_FIRST_MOVES = 28
_LATER_MOVES = 14
CHAIN_PLIES = 15
_LATE_MOVE_REDUCTIONS = [log(1 + place) for place in range(_FIRST_MOVES)]  # in plies
_ROOT_REDUCTION = 0.7  # the share of that which applies at the root
_POLICY_REDUCTION = 0.35 / POLICY_UNIT  # more, for a prior below the first move's
_LATE_MOVE_PRUNING = 2.2  # a move that would lose this much more depth than is left is skipped
_DEPTH_OF_A_DEFENCE = 0.5
_REVERSE_FUTILITY_MARGIN = 60  # how far one more ply is likely to move a score
_COUNTERMOVE_BONUS = 3 * POLICY_UNIT


@dataclass(slots=True)
class _TranspositionEntry:
    """What is known of a position. A search of `depth` put its score within these bounds."""

    estimate: int
    block: int | None = None  # the move that is forced, if one is
    depth: float = -INFINITY
    at_least: int = -INFINITY
    at_most: int = INFINITY
    moves: Sequence[tuple[int, int]] = ()  # those worth trying, with their priors; best first
    defences: int | None = None  # the squares that could stop a chain, if one is threatened


TranspositionTable = Table[_TranspositionEntry]


class AlphaBeta:
    """Searches any positions of one game, and remembers what it found in each."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.table: TranspositionTable = Table()
        self._countermoves: dict[int, int] = {}  # to each mark, the move that last refuted it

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
                score = -self.score(after, root.depth, -INFINITY, INFINITY)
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
        moves = entry.moves = entry.moves or self._find_moves(node, entry.defences)
        if not moves:
            return 0  # neither side has a line left to play for

        best, best_place = -INFINITY, 0
        top = max(prior for _, prior in moves[:2])
        depth_after = depth - (_DEPTH_OF_A_DEFENCE if entry.defences else 1)
        for place, (move, prior) in enumerate(moves):
            if place == 0:
                score = -self.score(node.play(move), depth_after, -beta, -alpha)
            else:
                reduction = _LATE_MOVE_REDUCTIONS[place] + _POLICY_REDUCTION * max(top - prior, 0)
                if reduction > depth + _LATE_MOVE_PRUNING and best > -WON:
                    continue
                score = self._challenge(
                    node.play(move), depth_after, reduction, max(alpha, best), beta
                )
            if score > best:
                best, best_place = score, place
                if best >= beta or best >= WON:
                    break
        if best >= beta and not entry.defences:
            self._countermoves[node.last_mark] = moves[best_place][0]
        if best > alpha and best_place:
            entry.moves = [moves[best_place], *moves[:best_place], *moves[best_place + 1 :]]
        entry.depth = depth
        entry.at_least = best if best > alpha else -INFINITY
        entry.at_most = best if best < beta else INFINITY
        return best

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

    def _find_moves(self, node: Node, defences: int) -> list[tuple[int, int]]:
        board = node.board
        squares = members(board.legal(defences))
        squares = squares or board.legal_among(likeliest(node.priors())[:_LATER_MOVES])
        moves = {square: node.prior(square) for square in squares}
        reply = self._countermoves.get(node.last_mark)
        if (
            reply is not None
            and node.prior(reply)
            and (reply in moves or (not defences and board.legal(1 << reply)))
        ):
            moves[reply] = node.prior(reply) + _COUNTERMOVE_BONUS
        return sorted(moves.items(), key=itemgetter(1), reverse=True)[:_LATER_MOVES]
