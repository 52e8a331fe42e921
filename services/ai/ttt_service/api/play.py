"""The stateless routes: moves, analysis and review."""

import time
from collections.abc import Callable
from functools import lru_cache, partial

import msgspec
from litestar import post
from litestar.response.base import ASGIResponse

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

_POSITION_ERRORS = ("invalid_board", "impossible_position", "busy")

# Reading a 3×3 board costs more than choosing its move. There is room for every position.
_SHORT_BOARD = len("XO./.X./..O")
_read_remembered = lru_cache(2**14)(read_position)


@post(
    "/v1/move",
    contract=Contract(
        body=MoveRequest,
        example={"board": "XX..O....", "difficulty": "hard"},
        replies={200: MoveReply},
        errors=_POSITION_ERRORS,
    ),
)
async def choose_move(request: HttpRequest) -> ASGIResponse:
    """Have the computer make a move."""
    asked = await read_body(request, MoveRequest)
    position = _position(asked)
    answer = partial(answers.move, position, asked.difficulty, asked.seed)
    return await _think(request, position.shape, answer, _deadline(asked.time_ms))


@post(
    "/v1/analysis",
    contract=Contract(
        body=AnalysisRequest,
        example={"board": "X../.O./..X", "count_nodes": True},
        replies={200: AnalysisReply},
        errors=_POSITION_ERRORS,
    ),
)
async def analyse_position(request: HttpRequest) -> ASGIResponse:
    """Value a position and each of its moves."""
    asked = await read_body(request, AnalysisRequest)
    position = _position(asked)
    if asked.count_nodes and position.shape != CLASSIC:
        raise BadRequestError("count_nodes works on the 3x3 board only")
    answer = partial(answers.analysis, position, asked.count_nodes)
    return await _think(request, position.shape, answer, _deadline(asked.time_ms))


@post(
    "/v1/review",
    contract=Contract(
        body=ReviewRequest,
        example={"moves": [0, 1, 4, 8, 6, 3, 2]},
        replies={200: ReviewReply},
        errors=("illegal_move", "busy"),
    ),
)
async def review_game(request: HttpRequest) -> ASGIResponse:
    """Judge each move of a game."""
    asked = await read_body(request, ReviewRequest)
    deadline = _deadline(asked.time_ms)  # replaying a long game is part of the work
    shape = shape_of(asked.width, asked.height, asked.k)
    positions = replay(Position.empty(shape, asked.first), asked.moves)
    answer = partial(answers.review, positions, asked.moves)
    return await _think(request, shape, answer, deadline)


def _position(asked: PositionRequest) -> Position:
    is_short = isinstance(asked.board, str) and len(asked.board) <= _SHORT_BOARD
    read = _read_remembered if is_short else read_position
    return read(
        asked.board, to_move=asked.to_move, width=asked.width, height=asked.height, k=asked.k
    )


def _deadline(time_ms: int) -> float:
    return time.monotonic() + time_ms / 1000


async def _think(
    request: HttpRequest, shape: Shape, answer: Callable[[float], msgspec.Struct], deadline: float
) -> ASGIResponse:
    """3×3 is answered on the spot. Anything larger is a timed search in another process."""
    if shape == CLASSIC:
        reply = answer(deadline)
    else:
        reply = await resources(request).pool.run(partial(answer, deadline), deadline)
    # Litestar's full Response would cost more than a 3×3 move does.
    return ASGIResponse(body=msgspec.json.encode(reply), headers=cors.HEADERS)


ROUTES = [cors.open_to_pages(choose_move, analyse_position, review_game)]
