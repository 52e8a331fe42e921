"""The engine's findings, put as the API's replies.

On larger boards these run in a search process, so this module stays clear of Litestar.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any

import ttt_engine as engine
from ttt_engine import Limit, Reasons, engine_for
from ttt_service.errors import NoPuzzleError, OutOfTimeError
from ttt_shared import Mark, Position, Rules, Shape
from ttt_shared.game import Game, replay, square_name, why_forbidden
from ttt_shared.game_files import play_moves
from ttt_shared.position import fouls
from ttt_shared.shape import shape_of
from ttt_shared.terms import ERRORS, Grade, Prospect
from ttt_shared.wire.learning import PuzzleKind, PuzzleMoveReply, PuzzleReply, TreeNode, TreeReply
from ttt_shared.wire.play import (
    AnalysisReply,
    ForbiddenSquare,
    GameRequest,
    JudgedMove,
    Move,
    MoveReply,
    Nodes,
    ReviewMoveReply,
    ReviewReply,
    Swap2Reply,
    ValuedMove,
)

PUZZLE_POSITIONS = 400_000
PUZZLE_SECONDS = 20

_MOVES_COMMENTED = 5
_WORDS_TAKE = 9  # in a game of nothing but errors
_MOST_FOR_WORDS = 0.75  # of the time
_unseeded = Random()


def move(position: Position, level: int, seed: int | None, limit: Limit) -> MoveReply:
    if position.is_over:
        return MoveReply(**position_fields(position), move=None)
    return move_reply(position, choose(position, level, seed, limit))


def choose(position: Position, level: int, seed: int | None, limit: Limit) -> int:
    return engine_for(position.shape).choose(position, level, _rng(position, seed), limit).index


def _rng(position: Position, seed: int | None) -> Random:
    return _unseeded if seed is None else Random(f"{seed} {position.cells} {position.to_move}")


def move_reply(position: Position, index: int) -> MoveReply:
    played = _described(position, index, you=position.to_move.other)
    return MoveReply(**position_fields(position.play(index)), move=played)


def swap2(position: Position, seed: int | None, limit: Limit) -> Swap2Reply:
    step = engine.swap2(position, _rng(position, seed), limit)
    after = replay(position, step.moves)[-1]
    reply = Swap2Reply(**position_fields(after), moves=list(step.moves), takes=None, comment="")
    if step.takes_first is None:
        *others, last = (square_name(position.shape, index) for index in step.moves)
        reply.comment = f"The computer lays {', '.join(others)} and {last}, and lets you choose."
    elif step.takes_first:
        reply.takes, reply.comment = "first", "The computer takes the first side, so you move next."
    else:
        reply.takes, reply.comment = "second", "The computer takes the second side, and moves next."
    return reply


def analysis(
    position: Position, count_nodes: bool, limit: Limit, you: Mark | None = None
) -> AnalysisReply:
    reply = AnalysisReply(**position_fields(position), outcome=None, plies=None, line=[], moves=[])
    if count_nodes:
        reply.nodes = Nodes(engine.count_visited(position), engine.count_tree(position))
    if position.is_over:
        return reply

    # Described before the search, so that this work counts against the limit too.
    reasons = Reasons(position)
    moves = {index: _move_fields(position, index, reasons) for index in position.legal_moves}
    found = engine_for(position.shape).analyse(position, limit)
    reply.outcome, reply.plies = found.value.outcome, found.value.plies
    reply.line, reply.chance = list(found.line), _rounded(found.chance)
    reply.depth, reply.visited = found.depth, found.visited
    is_lost = found.value.outcome is Prospect.LOSS
    for index, each in list(found.moves.items())[:_MOVES_COMMENTED]:
        comment = engine.comment_on_forecast(position, each, you, is_lost=is_lost)
        moves[index] |= comment_fields(comment)
    reply.moves = [_valued(moves[index], each) for index, each in found.moves.items()]
    return reply


def review(game: Game, limit: Limit, you: Mark | None = None) -> ReviewReply:
    started = time.monotonic()
    played = [_move_fields(position, index, Reasons(position)) for position, index in game.steps]
    # The words come after the search, and take some multiple of the time that those fields took.
    now = time.monotonic()
    for_words = min(_WORDS_TAKE * (now - started), max(limit.deadline - now, 0) * _MOST_FOR_WORDS)
    limit = replace(limit, deadline=limit.deadline - for_words)
    judgements = engine_for(game.shape).review(game, limit)
    turning_point = engine.turning_point(game, judgements)
    key_moments = engine.key_moments(game, judgements, turning_point)

    def judged(place: int) -> JudgedMove:
        each, index = judgements[place], game.moves[place]
        before, after = game.positions[place : place + 2]
        lost_it = place == turning_point and game.position.outcome.winner is not None
        line_starts = before if each.grade is Grade.MISSED_WIN else after
        is_a_lesson = each.grade in ERRORS or place in key_moments
        return JudgedMove(
            **played[place],
            **comment_fields(engine.comment_on_played(before, index, each, you)),
            heading=engine.heading(game, place, each, you, lost_it=lost_it),
            verdict=each.verdict,
            outcome=each.outcome,
            best=list(each.best),
            best_outcome=each.best_outcome,
            grade=each.grade,
            chance=each.chance,
            best_chance=each.best_chance,
            better=list(each.better),
            line=list(each.line),
            steps=steps_of(line_starts, each.line, you) if is_a_lesson else [],
        )

    return ReviewReply(
        **position_fields(game.position),
        moves=[judged(place) for place in range(len(game.moves))],
        turning_point=turning_point,
        key_moments=key_moments,
        summary={mark: engine.summary(game, judgements, mark, you) for mark in Mark},
    )


def review_move(
    position: Position, index: int, chance: float, best_chance: float, limit: Limit
) -> ReviewMoveReply:
    after, fields = position.play(index), _move_fields(position, index, Reasons(position))
    tried = engine.forecast_of(engine_for(position.shape), position, index, limit)
    is_correct = engine.is_better(position, tried, chance, best_chance)
    fields |= comment_fields(engine.comment_on_try(position, tried, is_correct=is_correct))
    return ReviewMoveReply(
        **position_fields(after),
        correct=is_correct,
        move=_valued(fields, tried),
        steps=[] if is_correct else steps_of(after, tried.line[1:], position.to_move),
    )


def puzzle_limit() -> Limit:
    return replace(Limit.of_seconds(PUZZLE_SECONDS), positions=PUZZLE_POSITIONS)


def puzzle(
    shape: Shape,
    win_in: int,
    seed: int | None,
    limit: Limit,
    *,
    rules: Rules = Rules.FREESTYLE,
    kind: PuzzleKind = PuzzleKind.WIN,
) -> PuzzleReply:
    rng = _unseeded if seed is None else Random(f"{seed} {shape} {win_in}")
    sought = f"win in {win_in}" if kind is PuzzleKind.WIN else f"defence to a win in {win_in}"
    with _within(limit, f"no {sought} was found on {shape}"):
        if kind is PuzzleKind.WIN:
            found = engine.make_puzzle(shape, win_in, rng, limit, rules)
            comment = engine.how_to_win(found.position, found.line, found.position.to_move)
        else:
            found = engine.make_defence(shape, win_in, rng, limit, rules)
            shown = engine.judge_defence(found.position, win_in, found.line[0], limit, would=True)
            comment = shown.comment
    return PuzzleReply(
        **position_fields(found.position),
        **comment_fields(comment),
        kind=kind,
        win_in=win_in,
        solutions=found.solutions,
        line=list(found.line),
        steps=steps_of(found.position, found.line, found.position.to_move),
    )


def puzzle_move(position: Position, win_in: int, index: int, limit: Limit) -> PuzzleMoveReply:
    with _within(limit, f"a win in {win_in} is too deep to judge here"):
        tried = engine.judge_try(position, win_in, index, limit)
    after, you = position.play(index), position.to_move
    steps = steps_of(after, [] if tried.reply is None else [tried.reply], you)
    if steps and not tried.is_correct:
        comment = engine.comment_on_wrong_solution(position, index, steps[0].index, win_in)
    else:
        comment = engine.describe(position, index, you)
        if steps:
            comment += steps[0].comment or ""
    return try_reply(after, tried.is_correct, comment, steps, tried.solutions)


def defence_move(position: Position, win_in: int, index: int, limit: Limit) -> PuzzleMoveReply:
    with _within(limit, f"a win in {win_in} is too deep to judge here"):
        ruling = engine.judge_defence(position, win_in, index, limit)
    after = position.play(index)
    steps = steps_of(after, ruling.line, position.to_move)
    return try_reply(after, ruling.is_correct, ruling.comment, steps, [])


def try_reply(
    after: Position,
    is_correct: bool,
    comment: engine.Comment,
    steps: list[Move],
    solutions: list[int],
) -> PuzzleMoveReply:
    """`steps` are the play after the try, of which the reply is the first."""
    reply = steps[0] if steps else None
    return PuzzleMoveReply(
        **position_fields(after.play(reply.index) if reply else after),
        **comment_fields(comment),
        correct=is_correct,
        reply=reply,
        solutions=solutions,
        steps=[] if is_correct else steps,
    )


def game_of(asked: GameRequest) -> Game:
    shape = shape_of(asked.width, asked.height, asked.k)
    return play_moves(Game.of(shape, asked.first, rules=asked.rules), asked.moves)


@lru_cache(32)  # the largest, which are asked for most, take a tenth of a second
def tree(position: Position, *, prune: bool = True) -> TreeReply:
    def node(visit: engine.SearchNode, index: int | None) -> TreeNode:
        tried = zip(visit.children, visit.position.legal_moves, strict=False)
        children = [node(child, move) for child, move in tried]
        window = visit.alpha, visit.beta
        return TreeNode(index, *window, visit.score, visit.ended_by, list(visit.skipped), children)

    count = engine.count_visited if prune else engine.count_tree
    return TreeReply(count(position), node(engine.record_search(position, prune=prune), None))


@contextmanager
def _within(limit: Limit, detail: str) -> Iterator[None]:
    """Only the limit on positions is the same everywhere, so only it gives a lasting answer."""
    try:
        yield
    except engine.NoPuzzleError:
        if limit.deadline - time.monotonic() < 1:
            raise OutOfTimeError("there was no time for this puzzle: try again shortly") from None
        raise NoPuzzleError(detail) from None


def _rounded(chance: float | None) -> float | None:
    return chance and round(chance, 3)


def steps_of(position: Position, line: Sequence[int], you: Mark | None) -> list[Move]:
    before = replay(position, line[:-1])
    return [_described(*step, you) for step in zip(before, line, strict=False)]


def _described(position: Position, index: int, you: Mark | None) -> Move:
    comment = comment_fields(engine.describe(position, index, you))
    return Move(**_move_fields(position, index, Reasons(position)), **comment)


def _valued(fields: dict[str, Any], forecast: engine.Forecast) -> ValuedMove:
    value, chance = forecast.value, _rounded(forecast.chance)
    return ValuedMove(**fields, outcome=value.outcome, plies=value.plies, chance=chance)


def _move_fields(position: Position, index: int, reasons: Reasons) -> dict[str, Any]:
    row, col = divmod(index, position.shape.width)
    reason, cells = reasons.of(index)
    return {
        "index": index,
        "row": row,
        "col": col,
        "player": position.to_move,
        "reason": reason,
        "reason_cells": cells,
        "square": square_name(position.shape, index),
    }


def comment_fields(comment: engine.Comment) -> dict[str, Any]:
    return {"comment": comment.text, "theme": comment.theme, "theme_cells": sorted(comment.cells)}


def position_fields(position: Position) -> dict[str, Any]:
    """The fields of a `PositionReply`."""
    shape, outcome, forbidden = position.shape, position.outcome, fouls(position)
    return {
        "board": position.cells,
        "width": shape.width,
        "height": shape.height,
        "k": shape.k,
        "to_move": None if position.is_over else position.to_move,
        "status": outcome.status,
        "winner": outcome.winner,
        "winning_cells": list(outcome.winning_cells),
        "rules": position.rules,
        "forbidden": list(forbidden),
        "fouls": [
            ForbiddenSquare(index, why_forbidden(shape, index, foul), list(foul.cells))
            for index, foul in forbidden.items()
        ],
    }
