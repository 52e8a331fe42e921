"""A verdict on each move of a game."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from ttt_service.engine.findings import Judgement, verdict_between
from ttt_service.engine.large.board import Board
from ttt_service.engine.large.budget import Budget, OutOfTimeError, longer_turns
from ttt_service.engine.large.prover import Prover
from ttt_service.engine.large.study import Study
from ttt_shared import Position
from ttt_shared.terms import Prospect, Verdict

_NOT_REACHED = Judgement(Verdict.UNKNOWN, Prospect.UNKNOWN, (), Prospect.UNKNOWN)


def review(positions: Sequence[Position], moves: Sequence[int], deadline: float) -> list[Judgement]:
    """Judge each move. `positions` are those before each move, and the one after the last."""
    if not moves:
        return []
    game = _Review(positions[0], moves, Budget(deadline))
    with suppress(OutOfTimeError):
        for steps in longer_turns():
            if not game.advance_verdicts(steps):
                break
        for steps in longer_turns():
            if not game.advance_best_moves(steps):
                break
    return game.judgements


class _Review:
    """Works from the end backwards, where proofs are cheap and each helps the one before.

    Judgements are kept up to date as it goes, so nothing is left to do when time runs out.
    """

    def __init__(self, start: Position, moves: Sequence[int], budget: Budget) -> None:
        self.judgements = [_NOT_REACHED] * len(moves)
        self._moves = moves
        self._boards = list(accumulate(moves, Board.play, initial=Board.of(start)))
        self._budget = budget
        self._prover = Prover(budget)
        self._studies: dict[int, Study] = {}
        self._judge(len(moves) - 1)  # a winning last move takes no time to see

    def advance_verdicts(self, steps: int) -> bool:
        """One round on the outcomes before and after each move. False if all were proven."""
        unproven = 0
        for ply in reversed(range(len(self._moves))):
            if _is_proven(self.judgements[ply]):
                continue
            self._budget.check_time()
            study, move = self._study(ply), self._moves[ply]
            if ply + 1 in self._studies:
                study.learn(move, self._studies[ply + 1])
            # The further behind an unproven position, the less hope, and so the less work.
            share = 1 + steps // (1 + unproven)
            try:
                study.advance(share)
                study.advance_move(move, share)
            finally:
                self._judge(ply)
            unproven += not _is_proven(self.judgements[ply])
        return unproven > 0

    def advance_best_moves(self, steps: int) -> bool:
        """One round on the moves that were not played. False if all were proven."""
        busy = False
        for ply in reversed(range(len(self._moves))):
            try:
                busy |= self._study(ply).advance_moves(steps)
            finally:
                self._judge(ply)
        return busy

    def _study(self, ply: int) -> Study:
        if ply not in self._studies:
            self._studies[ply] = Study(self._boards[ply], self._prover)
        return self._studies[ply]

    def _judge(self, ply: int) -> None:
        ledger = self._study(ply).ledger
        best, played = ledger.value.outcome, ledger.value_of(self._moves[ply]).outcome
        verdict = verdict_between(best, played)
        self.judgements[ply] = Judgement(verdict, played, ledger.moves_that_keep(best), best)


def _is_proven(judgement: Judgement) -> bool:
    return Prospect.UNKNOWN not in (judgement.outcome, judgement.best_outcome)
