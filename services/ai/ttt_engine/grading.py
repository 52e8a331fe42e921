"""The rules by which a move is judged, on a board of any size. Grades follow from chances alone."""

from collections.abc import Sequence

from ttt_engine.interface import Judgement
from ttt_engine.threats import winning_squares
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Grade, Prospect, Verdict

MOST_BETTER = 3
# Falls in a chance.
INACCURACY = 0.1
MISTAKE = 0.2
ALL_BUT_PROVEN = 0.99  # a chance: alpha-beta sees a win
HOPELESS = 0.1  # a chance, at or below which a stronger engine mostly finds a forced loss


def verdict_between(best: Prospect, played: Prospect) -> Verdict:
    """Judge a move by outcomes alone."""
    if played is Prospect.WIN or best is Prospect.LOSS:
        return Verdict.BEST
    if Prospect.UNKNOWN in (best, played):
        return Verdict.UNKNOWN
    if best is played:
        return Verdict.BEST
    return Verdict.BLUNDER if played is Prospect.LOSS else Verdict.MISSED_WIN


def grade_of(
    position: Position,
    move: int,
    best: float | None,
    played: float | None,
    *,
    is_slow: bool = False,
) -> Grade | None:
    """From the chances before and after the move. Only a proof makes one 0 or 1.

    A move `is_slow` if it passes over a win in one or two.
    """
    if best is None or played is None:
        return None
    fall = round(best - played, 2)
    if best == 0:
        return Grade.LOST
    if not fall and is_forced(position, move):
        return Grade.FORCED
    if best <= HOPELESS:
        return Grade.HOPELESS
    if played == 0:
        return Grade.BLUNDER
    if best == 1 and played < (1 if is_slow else ALL_BUT_PROVEN):
        return Grade.MISSED_WIN
    if fall >= MISTAKE:
        return Grade.MISTAKE
    if fall >= INACCURACY or played <= HOPELESS:
        return Grade.INACCURACY
    return Grade.GOOD if fall or is_slow else Grade.BEST


def is_forced(position: Position, move: int) -> bool:
    """Whether it was the only move that did not lose at once."""
    if position.legal_moves == (move,):
        return True
    threats = winning_squares(position, position.to_move.other)
    if not threats:
        return False
    blocks = threats if len(threats) == 1 else set()
    return blocks | winning_squares(position, position.to_move) == {move}


def last_chance(game: Game, chances: Sequence[float | None]) -> int | None:
    """The place of the loser's last move from a position with hope, or else of its first."""
    winner = game.position.outcome.winner
    places = [at for at, (before, _) in enumerate(game.steps) if before.to_move.other is winner]
    hopeful = [at for at in places if (chance := chances[at]) is None or chance > HOPELESS]
    return max(hopeful or places[:1], default=None)


def turning_point(game: Game, judgements: Sequence[Judgement]) -> int | None:
    """The move that lost. With no loser, the last that let a win or a draw go."""
    if game.position.outcome.winner:
        return last_chance(game, [each.best_chance for each in judgements])
    grades = Grade.BLUNDER, Grade.MISSED_WIN
    return max((at for at, each in enumerate(judgements) if each.grade in grades), default=None)
