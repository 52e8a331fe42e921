"""The routes that save, list, count and delete a key's games."""

from typing import Annotated
from uuid import UUID

from litestar import Response, delete, get, post
from litestar.params import FromPath
from msgspec import UNSET, Meta, Struct, UnsetType

from ttt_service.api import cors
from ttt_service.api.access import owner_of
from ttt_service.api.contract import Contract
from ttt_service.api.reading import HttpRequest, NoQuery, read_body, read_query
from ttt_service.api.recording import make_record
from ttt_service.api.resources import admit_writer, resources
from ttt_service.errors import BadRequestError
from ttt_shared import CLASSIC, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import NewRecord, Page, Record, Stats

WrittenShape = Annotated[str, Meta(description="A board, written `WxH:K`.", examples=["3x3:3"])]


class ListQuery(Struct):
    limit: Annotated[int, Meta(ge=1, le=200)] = 50
    cursor: Annotated[str, Meta(description="The `next` of the page before.")] | UnsetType = UNSET
    difficulty: Difficulty | UnsetType = UNSET
    result: Result | UnsetType = UNSET
    shape: WrittenShape | UnsetType = UNSET


class StatsQuery(Struct):
    shape: WrittenShape = str(CLASSIC)


class DeleteQuery(Struct):
    all: Annotated[bool, Meta(description="Must be true.")] = False


@post(
    "/v1/games",
    contract=Contract(
        needs_key=True,
        body=NewRecord,
        example={"moves": [0, 3, 1, 4, 2], "difficulty": "easy"},
        replies={201: Record, 200: Record},
        errors=("conflict", "illegal_move", "unfinished_game"),
    ),
)
async def save_game(request: HttpRequest) -> Response[Record]:
    """Store a finished game. The same id and game again gets 200 and the first record."""
    owner = admit_writer(request)
    record = make_record(await read_body(request, NewRecord))
    games = await resources(request).storage.games(owner)
    stored, is_new = await games.save(record)
    return Response(stored, status_code=201 if is_new else 200)


@get("/v1/games", contract=Contract(needs_key=True, query=ListQuery, replies={200: Page}))
async def list_games(request: HttpRequest) -> Page:
    """List games, newest first."""
    owner = owner_of(request)
    query = read_query(request, ListQuery)
    shape = Shape.parse(query.shape) if query.shape else None
    games = await resources(request).storage.games(owner)
    return await games.page(
        query.limit,
        query.cursor or None,
        difficulty=query.difficulty or None,
        result=query.result or None,
        shape=shape,
    )


@delete("/v1/games", contract=Contract(needs_key=True, query=DeleteQuery, replies={204: None}))
async def delete_all_games(request: HttpRequest) -> None:
    """Delete all of this key's games."""
    owner = admit_writer(request)
    # A request for one game with an empty id lands here too.
    if not read_query(request, DeleteQuery).all:
        raise BadRequestError("name a game's id, or add ?all=true to delete every game")
    games = await resources(request).storage.games(owner)
    await games.delete_all()


@get(
    "/v1/games/{id:uuid}",
    contract=Contract(needs_key=True, replies={200: Record}, errors=("not_found",)),
)
async def get_game(request: HttpRequest, id: FromPath[UUID]) -> Record:
    """Fetch one game."""
    owner = owner_of(request)
    read_query(request, NoQuery)
    games = await resources(request).storage.games(owner)
    return await games.get(id)


@delete(
    "/v1/games/{id:uuid}",
    contract=Contract(needs_key=True, replies={204: None}, errors=("not_found",)),
)
async def delete_game(request: HttpRequest, id: FromPath[UUID]) -> None:
    """Delete one game."""
    owner = admit_writer(request)
    read_query(request, NoQuery)
    games = await resources(request).storage.games(owner)
    await games.delete(id)


@get("/v1/stats", contract=Contract(needs_key=True, query=StatsQuery, replies={200: Stats}))
async def get_stats(request: HttpRequest) -> Stats:
    """Count results and streaks on one board shape."""
    owner = owner_of(request)
    shape = Shape.parse(read_query(request, StatsQuery).shape)
    games = await resources(request).storage.games(owner)
    return await games.stats(shape)


ROUTES = [
    cors.closed_to_pages(save_game, list_games, delete_all_games),
    cors.closed_to_pages(get_game, delete_game),
    get_stats,
]
