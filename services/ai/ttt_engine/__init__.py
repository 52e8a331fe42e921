"""The thinking: `classic` solves 3×3 outright, and `large` searches within a limit. Internal."""

from ttt_engine.classic import coach as classic_coach
from ttt_engine.classic import levels as classic_levels
from ttt_engine.classic.coach import count_tree, count_visited
from ttt_engine.interface import Engine, Limit
from ttt_engine.large import coach as large_coach
from ttt_engine.large import levels as large_levels
from ttt_engine.reasons import Reasons
from ttt_shared import CLASSIC, Shape

__all__ = ["Engine", "Limit", "Reasons", "count_tree", "count_visited", "engine_for"]

_CLASSIC = Engine(
    classic_levels.choose, classic_coach.analyse, classic_coach.review, is_instant=True
)
_LARGE = Engine(large_levels.choose, large_coach.analyse, large_coach.review, is_instant=False)


def engine_for(shape: Shape) -> Engine:
    return _CLASSIC if shape == CLASSIC else _LARGE
