"""The engine's findings, put as the API's replies.

On larger boards these run in a search process, so this module stays clear of Litestar.
"""

import time
from functools import lru_cache
from random import Random
from typing import Any

from msgspec.structs import asdict

import ttt_engine as engine
from ttt_engine import Limit, Reasons, engine_for
from ttt_service.errors import BusyError, NoPuzzleError
from ttt_shared import Position, Shape
from ttt_shared.game import Game, square_name
from ttt_shared.wire.learning import PuzzleMoveReply, PuzzleReply, TreeNode, TreeReply
from ttt_shared.wire.play import (
    AnalysisReply,
    JudgedMove,
    Move,
    MoveReply,
    Nodes,
    ReviewReply,
    ValuedMove,
)

_MOVES_COMMENTED = 5
_unseeded = Random()


def move(position: Position, level: int, seed: int | None, limit: Limit) -> MoveReply:
    if position.is_over:
        return MoveReply(**position_fields(position), move=None)
    return move_reply(position, choose(position, level, seed, limit))


def choose(position: Position, level: int, seed: int | None, limit: Limit) -> int:
    rng = _unseeded if seed is None else Random(f"{seed} {position.cells} {position.to_move}")
    return engine_for(position.shape).choose(position, level, rng, limit).index


def move_reply(position: Position, index: int) -> MoveReply:
    played = _explain(position, index, Reasons(position))
    return MoveReply(**position_fields(position.play(index)), move=played)


def analysis(position: Position, count_nodes: bool, limit: Limit) -> AnalysisReply:
    reply = AnalysisReply(**position_fields(position), outcome=None, plies=None, line=[], moves=[])
    if count_nodes:
        reply.nodes = Nodes(engine.count_visited(position), engine.count_tree(position))
    if position.is_over:
        return reply

    # Described before the search, so that this work counts against the limit too.
    reasons = Reasons(position)
    moves = {index: _explain(position, index, reasons) for index in position.legal_moves}
    found = engine_for(position.shape).analyse(position, limit)
    reply.outcome, reply.plies = found.value.outcome, found.value.plies
    reply.line, reply.chance = list(found.line), _rounded(found.chance)
    reply.depth, reply.visited = found.depth, found.visited
    reply.moves = [
        ValuedMove(
            **asdict(moves[index]),
            outcome=each.value.outcome,
            plies=each.value.plies,
            chance=_rounded(each.chance),
            comment=engine.comment_on_forecast(position, each)
            if place < _MOVES_COMMENTED
            else None,
        )
        for place, (index, each) in enumerate(found.moves.items())
    ]
    return reply


def review(game: Game, limit: Limit) -> ReviewReply:
    played = [_explain(position, index, Reasons(position)) for position, index in game.steps]
    judgements = engine_for(game.shape).review(game, limit)
    judged = [
        JudgedMove(
            **asdict(move),
            verdict=each.verdict,
            outcome=each.outcome,
            best=list(each.best),
            best_outcome=each.best_outcome,
            grade=each.grade,
            chance=_rounded(each.chance),
            best_chance=_rounded(each.best_chance),
            better=list(each.better),
            line=list(each.line),
            comment=engine.comment_on_played(position, move.index, each),
        )
        for position, move, each in zip(game.positions, played, judgements, strict=False)
    ]
    turning_point = engine.turning_point(game, judgements)
    return ReviewReply(**position_fields(game.position), moves=judged, turning_point=turning_point)


def puzzle(shape: Shape, win_in: int, seed: int | None, limit: Limit) -> PuzzleReply:
    rng = _unseeded if seed is None else Random(f"{seed} {shape} {win_in}")
    try:
        found = engine.make_puzzle(shape, win_in, rng, limit)
    except engine.NoPuzzleError:
        raise _not_found(f"no win in {win_in} was found on {shape}", limit) from None
    return PuzzleReply(
        **position_fields(found.position),
        win_in=win_in,
        solutions=found.solutions,
        line=list(found.line),
        comment=engine.how_to_win(found.position, found.line),
    )


def puzzle_move(position: Position, win_in: int, index: int, limit: Limit) -> PuzzleMoveReply:
    try:
        tried = engine.judge_try(position, win_in, index, limit)
    except engine.NoPuzzleError:
        raise _not_found(f"a win in {win_in} is too deep to judge here", limit) from None
    after, reply, comment = position.play(index), None, engine.describe(position, index)
    if tried.reply is not None:
        reply = _explain(after, tried.reply, Reasons(after))
        if not tried.is_correct:
            comment = f"That is no win in {win_in}."
        comment += f" {engine.describe(after, tried.reply)}"
        after = after.play(tried.reply)
    return PuzzleMoveReply(
        **position_fields(after),
        correct=tried.is_correct,
        reply=reply,
        solutions=tried.solutions,
        comment=comment,
    )


@lru_cache(64)  # the largest, which are asked for most, take a tenth of a second
def tree(position: Position) -> TreeReply:
    def node(visit: engine.SearchNode, index: int | None) -> TreeNode:
        tried = zip(visit.children, visit.position.legal_moves, strict=False)
        children = [node(child, move) for child, move in tried]
        window = visit.alpha, visit.beta
        return TreeNode(index, *window, visit.score, visit.ended_by, list(visit.skipped), children)

    return TreeReply(engine.count_visited(position), node(engine.record_search(position), None))


def _not_found(detail: str, limit: Limit) -> Exception:
    """Only the limit on positions is the same everywhere, so only it gives a lasting answer."""
    if limit.deadline - time.monotonic() < 1:
        return BusyError("there was no time for this puzzle: try again shortly")
    return NoPuzzleError(detail)


def _rounded(chance: float | None) -> float | None:
    return chance and round(chance, 3)


def _explain(position: Position, index: int, reasons: Reasons) -> Move:
    row, col = divmod(index, position.shape.width)
    reason, cells = reasons.of(index)
    return Move(
        index=index,
        row=row,
        col=col,
        player=position.to_move,
        reason=reason,
        reason_cells=cells,
        square=square_name(position.shape, index),
    )


def position_fields(position: Position) -> dict[str, Any]:
    """The fields of a `PositionReply`."""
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
