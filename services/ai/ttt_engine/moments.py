"""A game's key moments: the few moves that their player could have got right.

The move that lost is not always one of them. No beginner can see a loss in thirty plies, but anyone
can learn to see an open three.
"""

from collections.abc import Sequence
from enum import IntEnum

from ttt_engine.interface import Judgement
from ttt_engine.themes import QUICK, ignored
from ttt_shared import Mark, Position
from ttt_shared.game import Game
from ttt_shared.terms import ERRORS, Grade

_MOST_A_SIDE = 3
_WITHIN_SIGHT = 7  # plies: a win in four
_WITH_AN_EFFORT = 13


class _Depth(IntEnum):
    """How far a player had to look."""

    AT_A_GLANCE = 0
    WITHIN_SIGHT = 1
    WITH_AN_EFFORT = 2
    OUT_OF_SIGHT = 3


def key_moments(
    game: Game, judgements: Sequence[Judgement], turning_point: int | None
) -> list[int]:
    """Their places, the most instructive first."""
    ranks = {}
    for place, ((position, move), judged) in enumerate(zip(game.steps, judgements, strict=True)):
        depth = _depth(position, move, judged, lost_it=place == turning_point)
        if depth is not None:
            fall = (judged.best_chance or 0) - (judged.chance or 0)
            ranks[place] = depth, place != turning_point, -fall, place

    chosen = []
    for side in Mark:
        places = sorted(
            (at for at in ranks if game.positions[at].to_move is side), key=ranks.__getitem__
        )
        # What is out of sight is a lesson only for a player who made no plainer error.
        places = [at for at in places if ranks[at][0] < _Depth.OUT_OF_SIGHT] or places[:1]
        lessons: dict[int, int] = {}  # the same thing, overlooked move after move, is one lesson
        for place in places:
            lessons.setdefault(judgements[place].better[0], place)
        chosen += list(lessons.values())[:_MOST_A_SIDE]
    return sorted(chosen, key=ranks.__getitem__)


def _depth(position: Position, move: int, judged: Judgement, *, lost_it: bool) -> _Depth | None:
    if not judged.better:
        return None
    if judged.grade in (Grade.LOST, Grade.HOPELESS):  # even in a lost game, a threat should be seen
        return _Depth.WITHIN_SIGHT if ignored(position, move, judged.line) else None
    if judged.grade not in ERRORS:
        return None
    if judged.grade is Grade.INACCURACY:
        return _Depth.OUT_OF_SIGHT if lost_it else None
    if judged.grade is Grade.MISTAKE:
        return _Depth.WITH_AN_EFFORT
    limits = QUICK, _WITHIN_SIGHT, _WITH_AN_EFFORT
    return _Depth(sum(len(judged.line) > plies for plies in limits))
