"""The engine for boards too large to search to the end."""

import random
import time
from collections.abc import Sequence

from ttt_service.engine.findings import Analysis, Judgement, Value, verdict_between
from ttt_shared import Position
from ttt_shared.geometry import lines, marks_on
from ttt_shared.terms import Difficulty, Prospect

__all__ = ["analyse", "choose_move", "prove", "review"]

_OPPOSITE = {Prospect.WIN: Prospect.LOSS, Prospect.LOSS: Prospect.WIN}
_RANK = [Prospect.WIN, Prospect.DRAW, Prospect.UNKNOWN, Prospect.LOSS]


def choose_move(
    position: Position, difficulty: Difficulty, rng: random.Random, deadline: float
) -> int:
    """The move that `difficulty` plays."""
    if difficulty is Difficulty.EASY:
        best = _ranked(position)[0]
        return best if position.play(best).is_over else rng.choice(position.legal_moves)
    if difficulty is Difficulty.MEDIUM:
        return _ranked(position)[0]
    return analyse(position, deadline).line[0]


def analyse(position: Position, deadline: float) -> Analysis:
    """Every legal move's value, best first."""
    values = {move: _move_value(position, move, deadline) for move in _ranked(position)}
    moves = dict(sorted(values.items(), key=lambda item: _RANK.index(item[1].outcome)))
    best = next(iter(moves))
    value = moves[best]
    if value.outcome is not Prospect.WIN and Value(Prospect.UNKNOWN) in moves.values():
        value = Value(Prospect.UNKNOWN)
    elif value.outcome is Prospect.LOSS:
        value = Value(Prospect.LOSS, max(each.plies or 0 for each in moves.values()))
    return Analysis(value, (best,), moves)


def prove(position: Position, deadline: float) -> Value:
    """The position's value, `unknown` unless it is proven in time."""
    return analyse(position, deadline).value


def review(positions: Sequence[Position], moves: Sequence[int], deadline: float) -> list[Judgement]:
    """Judge each move, from the last to the first."""
    judgements = []
    for position, move in reversed(list(zip(positions, moves, strict=False))):
        analysis = analyse(position, deadline)
        best, played = analysis.value.outcome, analysis.moves[move].outcome
        keeping = tuple(
            each
            for each, value in analysis.moves.items()
            if value.outcome is best is not Prospect.UNKNOWN
        )
        judgements.append(Judgement(verdict_between(best, played), played, keeping, best))
    return judgements[::-1]


def _move_value(position: Position, move: int, deadline: float) -> Value:
    if time.monotonic() > deadline:
        return Value(Prospect.UNKNOWN)
    after = position.play(move)
    if after.is_over:
        return Value(Prospect.WIN, 1) if after.outcome.winner else Value(Prospect.DRAW)
    if len(after.legal_moves) > 6:
        return Value(Prospect.UNKNOWN)
    reply = prove(after, deadline)
    return Value(_OPPOSITE.get(reply.outcome, reply.outcome), reply.plies and reply.plies + 1)


def _ranked(position: Position) -> list[int]:
    scores = dict.fromkeys(position.legal_moves, 0)
    for line in lines(position.shape):
        marks = marks_on(position.cells, line)
        for mark, weight in ((position.to_move, 4), (position.to_move.other, 1)):
            if mark.other not in marks:
                for square in scores.keys() & line:
                    scores[square] += weight * 64 ** marks.count(mark)
    return sorted(scores, key=scores.__getitem__, reverse=True)
