"""Whether a move that a player tries, in place of one that was reviewed, is a better one."""

from ttt_engine.grading import ALL_BUT_PROVEN, HOPELESS
from ttt_engine.interface import Engine, Forecast, Limit, Value
from ttt_engine.large.board import Board
from ttt_engine.large.chains import meets_the_threat
from ttt_shared import Position
from ttt_shared.terms import Prospect


def forecast_of(engine: Engine, position: Position, move: int, limit: Limit) -> Forecast:
    """What one move leads to, with all of the limit spent on it."""
    after = position.play(move)
    if after.is_over:
        value = Value(Prospect.WIN, 1) if after.outcome.winner else Value(Prospect.DRAW)
        return Forecast(value, value.chance, (move,))
    found = engine.analyse(after, limit)
    value = Value(found.value.outcome.opposite, found.value.plies and found.value.plies + 1)
    return Forecast(value, round(1 - found.chance, 2), (move, *found.line))


def is_better(position: Position, tried: Forecast, played: float, best: float) -> bool:
    """It must win back half of the fall from `best` to `played`, and keep a win that was there."""
    chance = tried.chance or 0
    if best <= HOPELESS:  # all that can be asked is to see the threat
        return chance > HOPELESS or meets_the_threat(Board.of(position), tried.line[0])
    if best == 1:
        return chance >= ALL_BUT_PROVEN
    return chance > HOPELESS and chance >= (best + played) / 2
