"""The value of a position and its moves, and a verdict on each move of a game."""

from contextlib import suppress
from itertools import accumulate

from ttt_engine.interface import Analysis, Judgement, Limit, Value, verdict_between
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget, LimitReachedError, longer_turns
from ttt_engine.large.root_search import Prover, RootSearch
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Prospect, Verdict

_SHARE_FOR_THE_POSITION = 0.9
_FIRST_GLANCE = 20  # steps: few, so that each of hundreds of moves gets a turn
_NOT_REACHED = Judgement(Verdict.UNKNOWN, Prospect.UNKNOWN, (), Prospect.UNKNOWN)


def prove(position: Position, limit: Limit) -> Value:
    """The position's value alone: `unknown` unless it is proven within the limit."""
    search = RootSearch(Board.of(position), Prover(Budget(limit)))
    search.settle()
    return search.proven.value


def analyse(position: Position, limit: Limit) -> Analysis:
    """The value of the position and of every move. The first move is the one Hard plays."""
    budget = Budget(limit)
    search = RootSearch(Board.of(position), Prover(budget))
    budget.allow(_SHARE_FOR_THE_POSITION)
    search.choose()
    if not search.proven.is_settled:  # a forced move is a clear choice, but proves nothing
        search.settle()
    budget.allow(1)
    with suppress(LimitReachedError):
        for steps in longer_turns(first=_FIRST_GLANCE):
            if not search.advance_moves(steps):
                break
    proven, moves = search.proven, search.best_first()
    values = {move: proven.value_of(move) for move in moves}
    return Analysis(proven.value, proven.line_from(moves[0]), values, budget.visited)


def review(game: Game, limit: Limit) -> list[Judgement]:
    if not game.moves:
        return []
    reviewer = _Reviewer(game, Budget(limit))
    with suppress(LimitReachedError):
        for steps in longer_turns():
            if not reviewer.advance_verdicts(steps):
                break
        for steps in longer_turns():
            if not reviewer.advance_best_moves(steps):
                break
    return reviewer.judgements


class _Reviewer:
    """Works from the end backwards, where proofs are cheap and each helps the one before.

    Judgements are kept up to date as it goes, so nothing is left to do when time runs out.
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        start, moves = game.positions[0], game.moves
        self.judgements = [_NOT_REACHED] * len(moves)
        self._moves = moves
        self._boards = list(accumulate(moves, Board.play, initial=Board.of(start)))
        self._budget = budget
        self._prover = Prover(budget)
        self._searches: dict[int, RootSearch] = {}
        self._judge(len(moves) - 1)  # a winning last move takes no time to see

    def advance_verdicts(self, steps: int) -> bool:
        """One round on the outcomes before and after each move. False if all were proven."""
        unproven = 0
        for ply in reversed(range(len(self._moves))):
            if _is_proven(self.judgements[ply]):
                continue
            self._budget.check()
            search, move = self._search(ply), self._moves[ply]
            if ply + 1 in self._searches:
                search.learn(move, self._searches[ply + 1])
            # The further behind an unproven position, the less hope, and so the less work.
            share = 1 + steps // (1 + unproven)
            try:
                search.advance(share)
                search.advance_move(move, share)
            finally:
                self._judge(ply)
            unproven += not _is_proven(self.judgements[ply])
        return unproven > 0

    def advance_best_moves(self, steps: int) -> bool:
        """One round on the moves that were not played. False if all were proven."""
        busy = False
        for ply in reversed(range(len(self._moves))):
            try:
                busy |= self._search(ply).advance_moves(steps)
            finally:
                self._judge(ply)
        return busy

    def _search(self, ply: int) -> RootSearch:
        if ply not in self._searches:
            self._searches[ply] = RootSearch(self._boards[ply], self._prover)
        return self._searches[ply]

    def _judge(self, ply: int) -> None:
        proven = self._search(ply).proven
        best, played = proven.value.outcome, proven.value_of(self._moves[ply]).outcome
        verdict = verdict_between(best, played)
        self.judgements[ply] = Judgement(verdict, played, proven.moves_that_keep(best), best)


def _is_proven(judgement: Judgement) -> bool:
    return Prospect.UNKNOWN not in (judgement.outcome, judgement.best_outcome)
