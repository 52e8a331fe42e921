"""Alpha-beta over the likeliest moves, for positions where nothing can be proven yet."""

from math import inf
from typing import NamedTuple

from ttt_engine.large.board import Board, highest, symmetries
from ttt_engine.large.evaluation import WON, evaluate, promising, ranked
from ttt_engine.large.limits import Budget, Table
from ttt_engine.large.threat_search import winning_chain

_FIRST_MOVES = 16
_LATER_MOVES = 8
_DEFENCES_AT_THE_HORIZON = 3
_CHAIN_PLIES = 11


class _Searched(NamedTuple):
    """What a search of `depth` showed: the score is within these bounds."""

    depth: int
    at_least: float
    at_most: float
    best_move: int


class AlphaBeta:
    """Deepens step by step. It skips moves, so even a score of WON is only an opinion."""

    def __init__(self, board: Board, budget: Budget) -> None:
        self._board = board
        self._budget = budget
        self._searched: Table[_Searched] = Table()
        self._depth = 1
        # A move stands for its mirror images too, or the list would reach far from the play.
        self._breadth = _FIRST_MOVES // len(symmetries(board))

    def reorder(self, moves: list[int]) -> None:
        """Bring the best of `moves` to the front, looking ever deeper until the turn is over."""
        while True:
            self._bring_best_forward(moves)
            if self._depth >= self._board.empty.bit_count():
                return
            self._depth += 1

    def _bring_best_forward(self, moves: list[int]) -> None:
        best = -inf
        for place, move in enumerate(moves[: self._breadth]):
            score = -self._score(self._board.play(move), self._depth - 1, -inf, -best)
            if score > best:
                best = score
                moves.insert(0, moves.pop(place))
            if best >= WON:
                break

    def _score(self, board: Board, depth: int, alpha: float, beta: float) -> float:
        """The worth of a board to its mover: exact between alpha and beta, a bound outside."""
        self._budget.step()
        if board.mine[1]:
            return WON
        if board.theirs[1]:  # a forced block costs no depth
            block = highest(board.gaps(board.theirs[1]))
            return -self._score(board.play(block), depth, -beta, -alpha)
        marks = board.my_marks, board.their_marks
        known = self._searched.get(marks)
        if known and known.depth >= depth:
            if known.at_least >= beta or known.at_least == known.at_most:
                return known.at_least
            if known.at_most <= alpha:
                return known.at_most
        if winning_chain(board, _CHAIN_PLIES, self._budget):
            return WON
        moves = self._moves_worth_trying(board, depth)
        if not moves:
            return evaluate(board)
        if known:
            moves = [known.best_move, *(move for move in moves if move != known.best_move)]

        best, best_move = -inf, moves[0]
        for move in moves:
            score = -self._score(board.play(move), depth - 1, -beta, -max(alpha, best))
            if score > best:
                best, best_move = score, move
                if best >= min(beta, WON):
                    break
        at_least = best if best > alpha else -inf
        at_most = best if best < beta else inf
        self._searched.put(marks, _Searched(depth, at_least, at_most, best_move))
        return best

    def _moves_worth_trying(self, board: Board, depth: int) -> list[int]:
        """Under threat, the defences, even one move past the horizon. Otherwise the likeliest."""
        if depth < 0:
            return []
        if threat := winning_chain(board.passed(), _CHAIN_PLIES, self._budget):
            return ranked(board, threat.zone)[: _LATER_MOVES if depth else _DEFENCES_AT_THE_HORIZON]
        return promising(board, _LATER_MOVES) if depth else []
