"""The engine's findings, put as the API's replies.

On larger boards these run in a search process, so this module stays clear of Litestar.
"""

from functools import lru_cache
from random import Random
from typing import Any

from msgspec.structs import asdict

from ttt_engine import Limit, Reasons, count_tree, count_visited, engine_for
from ttt_shared import Position
from ttt_shared.game import Game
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


def move(position: Position, difficulty: Difficulty, seed: int | None, limit: Limit) -> MoveReply:
    if position.is_over:
        return MoveReply(**_describe(position), move=None)
    rng = _unseeded if seed is None else Random(f"{seed} {position.cells} {position.to_move}")
    choice = engine_for(position.shape).choose(position, difficulty, rng, limit)
    return _move_reply(position, choice.index)


def analysis(position: Position, count_nodes: bool, limit: Limit) -> AnalysisReply:
    reply = AnalysisReply(**_describe(position), outcome=None, plies=None, line=[], moves=[])
    if count_nodes:
        reply.nodes = Nodes(count_visited(position), count_tree(position))
    if position.is_over:
        return reply

    # Described before the search, so that this work counts against the limit too.
    reasons = Reasons(position)
    moves = {index: _explain(position, index, reasons) for index in position.legal_moves}
    found = engine_for(position.shape).analyse(position, limit)
    reply.outcome, reply.plies = found.value.outcome, found.value.plies
    reply.line = list(found.line)
    reply.moves = [
        ValuedMove(**asdict(moves[index]), outcome=value.outcome, plies=value.plies)
        for index, value in found.moves.items()
    ]
    return reply


def review(game: Game, limit: Limit) -> ReviewReply:
    played = [_explain(position, index, Reasons(position)) for position, index in game.steps]
    judgements = engine_for(game.shape).review(game, limit)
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
    return ReviewReply(**_describe(game.position), moves=judged)


@lru_cache(2**14)  # on 3×3, describing a move costs more than choosing it
def _move_reply(position: Position, index: int) -> MoveReply:
    played = _explain(position, index, Reasons(position))
    return MoveReply(**_describe(position.play(index)), move=played)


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
