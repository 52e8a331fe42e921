"""The routes that save, list, count, delete, export and import a key's games."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from typing import IO, TYPE_CHECKING, Annotated, Any
from uuid import UUID

import anyio.lowlevel
import msgspec
from litestar import Controller, Response, delete, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream

from ttt_service.api import cors
from ttt_service.api.access import counts_as_write, needs_key, owner_of
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import StrictRequest
from ttt_service.api.recording import make_record, read_lines, write_lines
from ttt_service.errors import BadRequestError, StorageUnavailableError
from ttt_service.storage import Storage
from ttt_shared import CLASSIC, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import ImportReport, NewRecord, Page, Record, Stats

if TYPE_CHECKING:
    from ttt_service.storage.games import GameRecords
else:
    GameRecords = Any  # importing it would load SQLAlchemy before the first move

MAX_IMPORT_BYTES = 64 * 1024 * 1024

OwnGames = NamedDependency[GameRecords]

_A_SHAPE = "A board, written `WxH:K`, such as `15x15:5`."
_READ_ERRORS = ("unauthorized", "storage_unavailable")
_WRITE_ERRORS = (*_READ_ERRORS, "rate_limited")
_SAVE_ERRORS = (*_WRITE_ERRORS, "too_large", "conflict", "illegal_move", "unfinished_game")


async def _own_games(request: StrictRequest, storage: NamedDependency[Storage]) -> GameRecords:
    return await storage.games(owner_of(request))


class GamesController(Controller):
    path = "/v1"
    tags = ("records",)
    security = ({"key": []},)
    guards = (needs_key,)
    dependencies = {"games": Provide(_own_games)}  # noqa: RUF012
    options = cors.options(["/games"], "DELETE, GET, POST", is_open=False)
    options_of_one = cors.options(["/games/{id:uuid}"], "DELETE, GET", is_open=False)

    @post("/games", guards=[counts_as_write], **documented(*_SAVE_ERRORS, ok=Record))
    async def save_game(
        self,
        games: OwnGames,
        data: Annotated[NewRecord, example(moves=[0, 3, 1, 4, 2], difficulty="easy")],
    ) -> Response[Record]:
        """Store a finished game. The same id and game again gets 200 and the first record."""
        stored, is_new = await games.save(make_record(data))
        return Response(stored, status_code=201 if is_new else 200)

    @get("/games", **documented(*_READ_ERRORS))
    async def list_games(
        self,
        games: OwnGames,
        limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
        cursor: Annotated[str | None, QueryParameter(description="The last `next`.")] = None,
        difficulty: FromQuery[Difficulty | None] = None,
        result: FromQuery[Result | None] = None,
        shape: Annotated[str | None, QueryParameter(description=_A_SHAPE)] = None,
    ) -> Page:
        """List games, newest first."""
        board = Shape.parse(shape) if shape else None
        return await games.page(limit, cursor, difficulty=difficulty, result=result, shape=board)

    @delete("/games", guards=[counts_as_write], **documented(*_WRITE_ERRORS))
    async def delete_all_games(
        self,
        games: OwnGames,
        all: Annotated[bool, QueryParameter(description="Must be true.")] = False,
    ) -> None:
        """Delete all of this key's games."""
        if not all:  # a request for one game with an empty id lands here too
            raise BadRequestError("name a game's id, or add ?all=true to delete every game")
        await games.delete_all()

    @get("/games/{id:uuid}", **documented(*_READ_ERRORS, "not_found"))
    async def get_game(self, games: OwnGames, id: FromPath[UUID]) -> Record:
        """Fetch one game."""
        return await games.get(id)

    @delete(
        "/games/{id:uuid}",
        guards=[counts_as_write],
        **documented(*_WRITE_ERRORS, "not_found"),
    )
    async def delete_game(self, games: OwnGames, id: FromPath[UUID]) -> None:
        """Delete one game."""
        await games.delete(id)

    @get("/stats", **documented(*_READ_ERRORS))
    async def get_stats(
        self,
        games: OwnGames,
        shape: Annotated[str, QueryParameter(description=_A_SHAPE)] = str(CLASSIC),
    ) -> Stats:
        """Count results and streaks on one board shape."""
        return await games.stats(Shape.parse(shape))

    @get("/games/export", media_type="application/x-ndjson", **documented(*_READ_ERRORS))
    async def export_games(self, games: OwnGames) -> Stream:
        """Stream every game as JSON Lines, oldest first."""
        batches = games.batches()
        # Fetched before the status is sent, so that an outage is still a 503.
        first: list[Record] = await anext(batches, [])
        return Stream(_lines(first, batches))

    @post(
        "/games/import",
        status_code=200,
        guards=[counts_as_write],
        request_max_body_size=MAX_IMPORT_BYTES,
        **documented(*_SAVE_ERRORS, takes_file=True),
    )
    async def import_games(self, games: OwnGames, request: StrictRequest) -> ImportReport:
        """Store every game of an export, or none. Games that are there already are skipped."""
        # Received and checked on disk first, so that a slow or bad upload holds no lock.
        try:
            with tempfile.TemporaryFile() as upload, tempfile.TemporaryFile() as checked:
                async for chunk in request.stream():
                    upload.write(chunk)
                await asyncio.to_thread(_check, upload, checked)
                decoder = msgspec.json.Decoder(tuple[int, Record])
                return await games.save_all(map(decoder.decode, checked))
        except OSError as error:
            raise StorageUnavailableError(f"the upload cannot be held: {error.strerror}") from None


async def _lines(batch: list[Record], more: AsyncIterator[list[Record]]) -> AsyncIterator[bytes]:
    while batch:
        yield write_lines(batch)
        # Litestar cancels this when the client hangs up, which would strand a query's connection.
        with anyio.CancelScope(shield=True):
            batch = await anext(more, [])
        await anyio.lowlevel.checkpoint()


def _check(upload: IO[bytes], checked: IO[bytes]) -> None:
    upload.seek(0)
    checked.writelines(msgspec.json.encode(line) + b"\n" for line in read_lines(upload))
    checked.seek(0)
