"""The stateless routes: moves, analysis, review, puzzles and the search tree."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, TypeVar

import msgspec
from litestar import Controller, post
from litestar.response.base import ASGIResponse
from msgspec import UNSET

from ttt_engine import Limit, engine_for
from ttt_service import answers
from ttt_service.api import cors
from ttt_service.api.access import address_of
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import StrictRequest
from ttt_service.api.recording import level_on
from ttt_service.errors import BadRequestError
from ttt_service.pool import SearchPool
from ttt_service.puzzles import Puzzles, check_length
from ttt_shared import CLASSIC, Mark, Position, Shape, read_position
from ttt_shared.game import Game
from ttt_shared.game_files import legal_square, play_moves
from ttt_shared.rules import rules_on
from ttt_shared.shape import playable, shape_of
from ttt_shared.swap2 import check_swap2
from ttt_shared.terms import Difficulty
from ttt_shared.wire.learning import (
    MIN_MARKS_UNPRUNED,
    PuzzleKind,
    PuzzleMoveReply,
    PuzzleMoveRequest,
    PuzzleReply,
    PuzzleRequest,
    TreeReply,
    TreeRequest,
)
from ttt_shared.wire.play import (
    AnalysisReply,
    AnalysisRequest,
    BoardRequest,
    MoveReply,
    MoveRequest,
    PositionReply,
    ReviewMoveReply,
    ReviewMoveRequest,
    ReviewReply,
    ReviewRequest,
    Swap2Reply,
    Swap2Request,
)

T = TypeVar("T")

_ERRORS = ("too_large", "busy")
_BOARD_ERRORS = ("too_large", "invalid_board", "impossible_position", "illegal_move")
_POSITION_ERRORS = (*_BOARD_ERRORS, "busy")

# Reading a 3×3 board costs more than choosing its move, so every such board is cached.
_SHORT_BOARD = len("XO./.X./..O")
_read_remembered = lru_cache(2**14)(read_position)


class PlayController(Controller):
    path = "/v1"
    tags = ("play",)
    response_headers = cors.HEADERS
    options = cors.options(
        [
            "/position",
            "/move",
            "/swap2",
            "/analysis",
            "/review",
            "/review/move",
            "/puzzle",
            "/puzzle/move",
            "/tree",
        ],
        "POST",
        is_open=True,
    )

    @post("/position", status_code=200, **documented(*_BOARD_ERRORS, ok=PositionReply))
    async def describe_position(
        self,
        data: Annotated[
            BoardRequest,
            example(moves="h8 a1 i8 c1 j6 e1 j7 g1", width=15, height=15, k=5, rules="renju"),
        ],
    ) -> ASGIResponse:
        """Say whether a game is over, and which squares are forbidden. There is no search."""
        return _respond(PositionReply(**answers.position_fields(_position(data))))

    @post("/move", status_code=200, **documented(*_POSITION_ERRORS, ok=MoveReply))
    async def choose_move(
        self,
        request: StrictRequest,
        data: Annotated[MoveRequest, example(board="XX..O....", difficulty="hard")],
    ) -> ASGIResponse:
        """Have the computer make a move."""
        position = _position(data)
        level, limit = _level(data, position.shape), _limit(data.time_ms)
        if engine_for(position.shape).is_instant and not position.is_over:
            return _remembered_move(position, answers.choose(position, level, data.seed, limit))
        answer = partial(answers.move, position, level, data.seed)
        return await _think(request, position.shape, answer, limit)

    @post("/swap2", status_code=200, **documented(*_POSITION_ERRORS, ok=Swap2Reply))
    async def take_swap2_step(
        self,
        request: StrictRequest,
        data: Annotated[Swap2Request, example(moves="h8 h9 k6", width=15, height=15, k=5)],
    ) -> ASGIResponse:
        """Have the computer lay a swap2 opening, add to one, or take a side."""
        position = _position(data)
        check_swap2(position)
        answer = partial(answers.swap2, position, data.seed)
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
        answer = partial(answers.analysis, position, data.count_nodes, you=data.you)
        return await _think(request, position.shape, answer, _limit(data.time_ms))

    @post("/review", status_code=200, **documented(*_ERRORS, "illegal_move", ok=ReviewReply))
    async def review_game(
        self,
        request: StrictRequest,
        data: Annotated[ReviewRequest, example(moves=[0, 1, 4, 8, 6, 3, 2])],
    ) -> ASGIResponse:
        """Judge each move of a game."""
        limit = _limit(data.time_ms)  # replaying a long game is part of the work
        game = answers.game_of(data)
        answer = partial(answers.review, game, you=data.you or None)
        return await _think(request, game.shape, answer, limit)

    @post("/review/move", status_code=200, **documented(*_POSITION_ERRORS, ok=ReviewMoveReply))
    async def judge_better_move(
        self,
        request: StrictRequest,
        data: Annotated[
            ReviewMoveRequest, example(moves=[0], move="b2", chance=0, best_chance=0.5)
        ],
    ) -> ASGIResponse:
        """Judge a move that is tried in place of one that a review found fault with."""
        position = _position(data)
        index = legal_square(position, data.move)
        answer = partial(answers.review_move, position, index, data.chance, data.best_chance)
        return await _think(request, position.shape, answer, _limit(data.time_ms))

    @post("/puzzle", status_code=200, **documented(*_ERRORS, "no_puzzle", ok=PuzzleReply))
    async def make_puzzle(
        self,
        request: StrictRequest,
        data: Annotated[PuzzleRequest, example(width=15, height=15, k=5, win_in=2, seed=1)],
    ) -> ASGIResponse:
        """Make a position in which the side to move wins in so many moves, or stops such a win."""
        shape = playable(shape_of(data.width, data.height, data.k))
        rules, address = rules_on(shape, data.rules), address_of(request)
        puzzles: Puzzles = request.app.state.puzzles
        making = puzzles.get(shape, rules, data.kind, data.win_in, data.seed, address)
        return _respond(await request.while_connected(making))

    @post(
        "/puzzle/move",
        status_code=200,
        **documented(*_POSITION_ERRORS, "no_puzzle", ok=PuzzleMoveReply),
    )
    async def judge_puzzle_move(
        self,
        request: StrictRequest,
        data: Annotated[PuzzleMoveRequest, example(board="XOX/O../...", win_in=2, move=4)],
    ) -> ASGIResponse:
        """Judge a try at a puzzle, and answer it."""
        position = _position(data)
        shape = playable(position.shape)
        index = legal_square(position, data.move)
        check_length(shape, position.rules, data.win_in)
        judge = answers.puzzle_move if data.kind is PuzzleKind.WIN else answers.defence_move
        answer = partial(judge, position, data.win_in, index)
        return await _think(request, shape, answer, answers.puzzle_limit())

    @post("/tree", status_code=200, **documented(*_POSITION_ERRORS, ok=TreeReply))
    async def show_search(
        self, data: Annotated[TreeRequest, example(board="XOX/O../...")]
    ) -> ASGIResponse:
        """Give the alpha-beta search of a 3×3 position, as it really ran."""
        position = _position(data)
        if position.shape != CLASSIC:
            raise BadRequestError("the search is recorded on the 3x3 board only")
        if not data.prune and CLASSIC.size - len(position.legal_moves) < MIN_MARKS_UNPRUNED:
            raise BadRequestError("without pruning, the tree is too large until two marks are made")
        return _respond(answers.tree(position, prune=data.prune))


def _position(asked: BoardRequest) -> Position:
    if asked.moves is not UNSET:
        if asked.board is not UNSET or asked.to_move:
            raise BadRequestError("give `board` and `to_move`, or `moves` and `first`, not both")
        shape = shape_of(asked.width or CLASSIC.width, asked.height or CLASSIC.height, asked.k)
        empty = Game.of(shape, asked.first or Mark.X, rules=asked.rules)
        return play_moves(empty, asked.moves).position
    if asked.board is UNSET:
        raise BadRequestError("missing required field `board`, or `moves`")
    if asked.first:
        raise BadRequestError("`first` goes with `moves`: with `board`, give `to_move`")
    is_short = isinstance(asked.board, str) and len(asked.board) <= _SHORT_BOARD
    read = _read_remembered if is_short else read_position
    return read(
        asked.board,
        to_move=asked.to_move,
        width=asked.width,
        height=asked.height,
        k=asked.k,
        rules=asked.rules,
    )


def _level(asked: MoveRequest, shape: Shape) -> int:
    if asked.level is None:
        return (asked.difficulty or Difficulty.HARD).level
    if asked.difficulty:
        raise BadRequestError("give `level` or `difficulty`, not both")
    return level_on(shape, asked.level)


def _limit(time_ms: int) -> Limit:
    return Limit.of_seconds(time_ms / 1000)


async def _think(
    request: StrictRequest, shape: Shape, answer: Callable[[Limit], msgspec.Struct], limit: Limit
) -> ASGIResponse:
    """3×3 is answered on the spot. Anything larger is a timed search in another process."""
    if engine_for(shape).is_instant:
        return _respond(answer(limit))
    return _respond(await in_pool(request, answer, limit))


async def in_pool(request: StrictRequest, answer: Callable[[Limit], T], limit: Limit) -> T:
    pool: SearchPool = request.app.state.pool
    return await request.while_connected(pool.run(answer, limit, address_of(request)))


@lru_cache(2**14)  # on 3×3, describing a move costs more than choosing it
def _remembered_move(position: Position, index: int) -> ASGIResponse:
    return _respond(answers.move_reply(position, index))


def _respond(reply: msgspec.Struct) -> ASGIResponse:
    # A dependency, or Litestar's full Response, would cost more than a 3×3 move does.
    return ASGIResponse(body=msgspec.json.encode(reply), headers=cors.HEADERS)
