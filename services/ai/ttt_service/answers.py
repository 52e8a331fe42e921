"""The engine's findings, put as the API's replies.

On larger boards these run in a search process, so this module stays clear of Litestar.
A `deadline` is a value of `time.monotonic()`, which all processes on a machine share.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import asdict

from ttt_service.engine import classic, large
from ttt_service.engine.reasons import Reasons
from ttt_shared import CLASSIC, Position
from ttt_shared.terms import Difficulty
from ttt_shared.wire.play import (
    AnalysisReply,
    JudgedMove,
    Move,
    MoveReply,
    Nodes,
    ReviewReply,
    ValuedMove,
)

_unseeded = Random()


def move(
    position: Position, difficulty: Difficulty, seed: int | None, deadline: float
) -> MoveReply:
    if position.is_over:
        return MoveReply(**_describe(position), move=None)
    rng = _unseeded if seed is None else Random(f"{seed} {position.cells} {position.to_move}")
    if position.shape == CLASSIC:
        return _classic_move_reply(position, classic.choose_move(position, difficulty, rng))
    return _move_reply(position, large.choose_move(position, difficulty, rng, deadline))


def analysis(position: Position, count_nodes: bool, deadline: float) -> AnalysisReply:
    reply = AnalysisReply(**_describe(position), outcome=None, plies=None, line=[], moves=[])
    if count_nodes:
        reply.nodes = Nodes(classic.count_visited(position), classic.count_tree(position))
    if position.is_over:
        return reply

    # Described before the search, so that this work counts against the budget too.
    reasons = Reasons(position)
    moves = {index: _explain(position, index, reasons) for index in position.legal_moves}
    is_classic = position.shape == CLASSIC
    found = classic.analyse(position) if is_classic else large.analyse(position, deadline)
    reply.outcome, reply.plies = found.value.outcome, found.value.plies
    reply.line = list(found.line)
    reply.moves = [
        ValuedMove(**asdict(moves[index]), outcome=value.outcome, plies=value.plies)
        for index, value in found.moves.items()
    ]
    return reply


def review(positions: Sequence[Position], moves: Sequence[int], deadline: float) -> ReviewReply:
    steps = list(zip(positions, moves, strict=False))
    played = [_explain(position, index, Reasons(position)) for position, index in steps]
    if positions[0].shape == CLASSIC:
        judgements = [classic.judge(position, index) for position, index in steps]
    else:
        judgements = large.review(positions, moves, deadline)
    judged = [
        JudgedMove(
            **asdict(move),
            verdict=judgement.verdict,
            outcome=judgement.outcome,
            best=list(judgement.best),
            best_outcome=judgement.best_outcome,
        )
        for move, judgement in zip(played, judgements, strict=True)
    ]
    return ReviewReply(**_describe(positions[-1]), moves=judged)


def _move_reply(position: Position, index: int) -> MoveReply:
    played = _explain(position, index, Reasons(position))
    return MoveReply(**_describe(position.play(index)), move=played)


_classic_move_reply = cache(_move_reply)


def _explain(position: Position, index: int, reasons: Reasons) -> Move:
    row, col = divmod(index, position.shape.width)
    return Move(index, row, col, position.to_move, *reasons.of(index))


def _describe(position: Position) -> dict[str, Any]:
    shape, outcome = position.shape, position.outcome
    return {
        "board": position.cells,
        "width": shape.width,
        "height": shape.height,
        "k": shape.k,
        "to_move": None if position.is_over else position.to_move,
        "status": outcome.status,
        "winner": outcome.winner,
        "winning_cells": list(outcome.winning_cells),
    }
