"""What the service has proven so far in this run, so that no two screens disagree.

Each search is limited, and the next one may not reach what an earlier one proved.
"""

from msgspec.structs import replace

from ttt_shared import CLASSIC, Position
from ttt_shared.game import Game
from ttt_shared.terms import Grade, Prospect
from ttt_shared.wire.play import AnalysisReply, JudgedMove, ReviewReply, ValuedMove

_POSITIONS_KEPT = 2_000
_ORDER = (Prospect.WIN, Prospect.DRAW, Prospect.UNKNOWN, Prospect.LOSS)


class Proofs:
    def __init__(self) -> None:
        self._known: dict[Position, dict[int, Prospect]] = {}
        self._played: dict[Position, int] = {}

    def played_in(self, position: Position) -> int | None:
        """The move that a reviewed game had here."""
        return self._played.get(position)

    def outcome_of(self, position: Position, move: int) -> Prospect:
        return self._known.get(position, {}).get(move, Prospect.UNKNOWN)

    def with_analysis(self, position: Position, analysis: AnalysisReply) -> AnalysisReply:
        """Learn from the analysis, and give it back with all that is known."""
        if position.shape == CLASSIC or position.is_over:
            return analysis
        self._learn(position, {move.index: move.outcome for move in analysis.moves})
        moves = [self._valued(position, move) for move in analysis.moves]
        if moves == analysis.moves:
            return analysis
        moves.sort(key=lambda move: _ORDER.index(move.outcome))
        best, outcome = moves[0], self._outcome(position)
        line = analysis.line if analysis.line[:1] == [best.index] else [best.index]
        return replace(analysis, moves=moves, outcome=outcome, chance=best.chance, line=line)

    def with_review(self, game: Game, review: ReviewReply) -> ReviewReply:
        if game.shape == CLASSIC:
            return review
        moves = []
        for position, after, move in zip(
            game.positions, game.positions[1:], review.moves, strict=False
        ):
            self._learn(position, dict.fromkeys(move.best, move.best_outcome))
            self._learn(position, {move.index: move.outcome})
            self._played[position] = move.index
            if move.outcome is Prospect.LOSS:
                self._learn(after, dict.fromkeys(move.line[:1], Prospect.WIN))
            moves.append(self._judged(position, after, move))
        if moves == review.moves:
            return review
        turns = [
            place
            for place, move in enumerate(moves)
            if move.player is not review.winner and move.grade in (Grade.BLUNDER, Grade.MISSED_WIN)
        ]
        return replace(review, moves=moves, turning_point=max(turns, default=review.turning_point))

    def _learn(self, position: Position, outcomes: dict[int, Prospect]) -> None:
        proven = {move: outcome for move, outcome in outcomes.items() if outcome.chance is not None}
        self._known[position] = self._known.pop(position, {}) | proven
        if len(self._known) > _POSITIONS_KEPT:
            oldest = next(iter(self._known))
            del self._known[oldest]
            self._played.pop(oldest, None)

    def _outcome(self, position: Position) -> Prospect:
        outcomes = {self.outcome_of(position, move) for move in position.legal_moves}
        if Prospect.UNKNOWN in outcomes and Prospect.WIN not in outcomes:
            return Prospect.UNKNOWN
        return min(outcomes, key=_ORDER.index, default=Prospect.UNKNOWN)

    def _valued(self, position: Position, move: ValuedMove) -> ValuedMove:
        known = self.outcome_of(position, move.index)
        if move.outcome is known or move.outcome is not Prospect.UNKNOWN:
            return move
        return replace(
            move, outcome=known, chance=known.chance, comment=_proven(move.square, known)
        )

    def _judged(self, position: Position, after: Position, move: JudgedMove) -> JudgedMove:
        known = self.outcome_of(position, move.index)
        if known is Prospect.UNKNOWN:
            known = self._outcome(after).opposite
        if move.outcome is not Prospect.UNKNOWN or known is Prospect.UNKNOWN:
            return move
        comment = _proven(move.square, known)
        move = replace(move, outcome=known, chance=known.chance, comment=comment, line=[])
        if known is Prospect.WIN:
            return replace(move, grade=Grade.BEST, best_chance=1.0, better=[])
        if known is Prospect.LOSS and self._outcome(position) is Prospect.LOSS:
            return replace(move, grade=Grade.LOST, best_chance=0.0, better=[])
        return replace(move, grade=Grade.BLUNDER) if known is Prospect.LOSS else move


def _proven(square: str, outcome: Prospect) -> str:
    return f"An earlier search proved that {square or 'this move'} leads to a {outcome}."
