"""The rules by which a move is judged, on a board of any size."""

from collections.abc import Sequence

from ttt_engine.interface import Judgement
from ttt_engine.threats import winning_squares
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Grade, Prospect, Verdict

MOST_BETTER = 3


def verdict_between(best: Prospect, played: Prospect) -> Verdict:
    """Judge a move by outcomes alone."""
    if played is Prospect.WIN or best is Prospect.LOSS:
        return Verdict.BEST
    if Prospect.UNKNOWN in (best, played):
        return Verdict.UNKNOWN
    if best is played:
        return Verdict.BEST
    return Verdict.BLUNDER if played is Prospect.LOSS else Verdict.MISSED_WIN


def is_forced(position: Position, move: int) -> bool:
    """Whether it was the only move that did not lose at once."""
    if position.legal_moves == (move,):
        return True
    threats = winning_squares(position, position.to_move.other)
    if not threats:
        return False
    blocks = threats if len(threats) == 1 else set()
    return blocks | winning_squares(position, position.to_move) == {move}


def turning_point(game: Game, judgements: Sequence[Judgement]) -> int | None:
    """The loser's last move from a position not yet lost, or else the last win or draw let go."""
    winner = game.position.outcome.winner
    places = [
        place
        for place, (position, judged) in enumerate(zip(game.positions, judgements, strict=False))
        if (
            position.to_move is not winner and judged.best_outcome is not Prospect.LOSS
            if winner
            else judged.grade in (Grade.BLUNDER, Grade.MISSED_WIN)
        )
    ]
    return max(places, default=None)
