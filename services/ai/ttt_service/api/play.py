"""The stateless routes: moves, analysis and review."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from litestar import post

from ttt_service import answers
from ttt_service.api import cors
from ttt_service.api.contract import Contract
from ttt_service.api.reading import HttpRequest, read_body
from ttt_service.api.resources import resources
from ttt_service.errors import BadRequestError
from ttt_shared import CLASSIC, Position, Shape, read_position
from ttt_shared.game import replay
from ttt_shared.shape import shape_of
from ttt_shared.wire.play import (
    AnalysisReply,
    AnalysisRequest,
    MoveReply,
    MoveRequest,
    PositionRequest,
    ReviewReply,
    ReviewRequest,
)

T = TypeVar("T")

_POSITION_ERRORS = ("invalid_board", "impossible_position", "busy")


@post(
    "/v1/move",
    status_code=200,
    contract=Contract(
        body=MoveRequest,
        example={"board": "XX..O....", "difficulty": "hard"},
        replies={200: MoveReply},
        errors=_POSITION_ERRORS,
    ),
)
async def choose_move(request: HttpRequest) -> MoveReply:
    """Have the computer make a move."""
    asked = await read_body(request, MoveRequest)
    position = _position(asked)
    answer = partial(answers.move, position, asked.difficulty, asked.seed)
    return await _think(request, position.shape, answer, asked.time_ms)


@post(
    "/v1/analysis",
    status_code=200,
    contract=Contract(
        body=AnalysisRequest,
        example={"board": "X../.O./..X", "count_nodes": True},
        replies={200: AnalysisReply},
        errors=_POSITION_ERRORS,
    ),
)
async def analyse_position(request: HttpRequest) -> AnalysisReply:
    """Value a position and each of its moves."""
    asked = await read_body(request, AnalysisRequest)
    position = _position(asked)
    if asked.count_nodes and position.shape != CLASSIC:
        raise BadRequestError("count_nodes works on the 3x3 board only")
    answer = partial(answers.analysis, position, asked.count_nodes)
    return await _think(request, position.shape, answer, asked.time_ms)


@post(
    "/v1/review",
    status_code=200,
    contract=Contract(
        body=ReviewRequest,
        example={"moves": [0, 1, 4, 8, 6, 3, 2]},
        replies={200: ReviewReply},
        errors=("illegal_move", "busy"),
    ),
)
async def review_game(request: HttpRequest) -> ReviewReply:
    """Judge each move of a game."""
    asked = await read_body(request, ReviewRequest)
    shape = shape_of(asked.width, asked.height, asked.k)
    positions = replay(Position.empty(shape, asked.first), asked.moves)
    answer = partial(answers.review, positions, asked.moves)
    return await _think(request, shape, answer, asked.time_ms)


def _position(asked: PositionRequest) -> Position:
    return read_position(
        asked.board, to_move=asked.to_move, width=asked.width, height=asked.height, k=asked.k
    )


async def _think(
    request: HttpRequest, shape: Shape, answer: Callable[[float], T], time_ms: int
) -> T:
    """3×3 is answered on the spot. Anything larger is a timed search in another process."""
    deadline = time.monotonic() + time_ms / 1000
    if shape == CLASSIC:
        return answer(deadline)
    return await resources(request).pool.run(partial(answer, deadline), deadline)


ROUTES = [cors.open_to_pages(choose_move, analyse_position, review_game)]
