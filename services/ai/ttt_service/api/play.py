"""The stateless routes: moves, analysis and review."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated

import msgspec
from litestar import Controller, post
from litestar.response.base import ASGIResponse

from ttt_engine import Limit, engine_for
from ttt_service import answers
from ttt_service.api import cors
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import StrictRequest
from ttt_service.errors import BadRequestError
from ttt_service.pool import SearchPool
from ttt_shared import CLASSIC, Position, Shape, read_position
from ttt_shared.game import Game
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

_ERRORS = ("too_large", "busy")
_POSITION_ERRORS = (*_ERRORS, "invalid_board", "impossible_position")

# Reading a 3×3 board costs more than choosing its move. There is room for every position.
_SHORT_BOARD = len("XO./.X./..O")
_read_remembered = lru_cache(2**14)(read_position)


class PlayController(Controller):
    path = "/v1"
    tags = ("play",)
    response_headers = cors.HEADERS
    options = cors.options(["/move", "/analysis", "/review"], "POST", is_open=True)

    @post("/move", status_code=200, **documented(*_POSITION_ERRORS, ok=MoveReply))
    async def choose_move(
        self,
        request: StrictRequest,
        data: Annotated[MoveRequest, example(board="XX..O....", difficulty="hard")],
    ) -> ASGIResponse:
        """Have the computer make a move."""
        position = _position(data)
        answer = partial(answers.move, position, data.difficulty, data.seed)
        return await _think(request, position.shape, answer, _limit(data.time_ms))

    @post("/analysis", status_code=200, **documented(*_POSITION_ERRORS, ok=AnalysisReply))
    async def analyse_position(
        self,
        request: StrictRequest,
        data: Annotated[AnalysisRequest, example(board="X../.O./..X", count_nodes=True)],
    ) -> ASGIResponse:
        """Value a position and each of its moves."""
        position = _position(data)
        if data.count_nodes and position.shape != CLASSIC:
            raise BadRequestError("count_nodes works on the 3x3 board only")
        answer = partial(answers.analysis, position, data.count_nodes)
        return await _think(request, position.shape, answer, _limit(data.time_ms))

    @post("/review", status_code=200, **documented(*_ERRORS, "illegal_move", ok=ReviewReply))
    async def review_game(
        self,
        request: StrictRequest,
        data: Annotated[ReviewRequest, example(moves=[0, 1, 4, 8, 6, 3, 2])],
    ) -> ASGIResponse:
        """Judge each move of a game."""
        limit = _limit(data.time_ms)  # replaying a long game is part of the work
        game = Game.of(shape_of(data.width, data.height, data.k), data.first, data.moves)
        return await _think(request, game.shape, partial(answers.review, game), limit)


def _position(asked: PositionRequest) -> Position:
    is_short = isinstance(asked.board, str) and len(asked.board) <= _SHORT_BOARD
    read = _read_remembered if is_short else read_position
    return read(
        asked.board, to_move=asked.to_move, width=asked.width, height=asked.height, k=asked.k
    )


def _limit(time_ms: int) -> Limit:
    return Limit.of_seconds(time_ms / 1000)


async def _think(
    request: StrictRequest, shape: Shape, answer: Callable[[Limit], msgspec.Struct], limit: Limit
) -> ASGIResponse:
    """3×3 is answered on the spot. Anything larger is a timed search in another process."""
    if engine_for(shape).is_instant:
        reply = answer(limit)
    else:
        pool: SearchPool = request.app.state.pool
        reply = await pool.run(partial(answer, limit), limit.deadline)
    # A dependency, or Litestar's full Response, would cost more than a 3×3 move does.
    return ASGIResponse(body=msgspec.json.encode(reply), headers=cors.HEADERS)
