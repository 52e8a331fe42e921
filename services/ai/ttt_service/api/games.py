"""The routes that save, list, count, delete, export and import a key's games."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from typing import IO, TYPE_CHECKING, Annotated, Any, Literal
from uuid import UUID

from litestar import Controller, Response, delete, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery, QueryParameter
from litestar.response import Stream

from ttt_service import limit_log
from ttt_service.api import cors
from ttt_service.api.access import counts_as_write, needs_key, owner_of
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import StrictRequest
from ttt_service.api.recording import make_record, read_lines, write_lines
from ttt_service.errors import BadRequestError, BusyError, StorageUnavailableError
from ttt_service.protocol import BoundedProtocol
from ttt_service.storage import Storage
from ttt_service.study.examiner import Examiner
from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.rules import rules_on
from ttt_shared.terms import LEVELS, Difficulty, Result
from ttt_shared.wire.records import MAX_IMPORT_BYTES, ImportReport, NewRecord, Page, Record, Stats

if TYPE_CHECKING:
    from ttt_service.storage.games import GameRecords
else:
    GameRecords = Any  # importing it would load SQLAlchemy before the first move

IMPORTS_AT_ONCE = 2  # each keeps a thread busy, at the cost of every other request
_QUEUE_SECONDS = 60

OwnGames = NamedDependency[GameRecords]

_A_SHAPE = "A board, written `WxH:K`, such as `15x15:5`."
_INCLUDE = "`all` adds the games that were resigned, and those of every other rules."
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
        request: StrictRequest,
        data: Annotated[NewRecord, example(moves=[0, 3, 1, 4, 2], difficulty="easy")],
    ) -> Response[Record]:
        """Store a game that has ended. The same id and game again gets 200 and the first record."""
        stored, is_new = await games.save(make_record(data))
        examiner: Examiner = request.app.state.examiner
        examiner.wake(owner_of(request))
        return Response(stored, status_code=201 if is_new else 200)

    @get("/games", **documented(*_READ_ERRORS))
    async def list_games(
        self,
        games: OwnGames,
        limit: Annotated[int, QueryParameter(ge=1, le=200)] = 50,
        cursor: Annotated[str | None, QueryParameter(description="The last `next`.")] = None,
        difficulty: FromQuery[Difficulty | None] = None,
        level: Annotated[int | None, QueryParameter(ge=LEVELS[0], le=LEVELS[-1])] = None,
        result: FromQuery[Result | None] = None,
        shape: Annotated[str | None, QueryParameter(description=_A_SHAPE)] = None,
        rules: FromQuery[Rules | None] = None,
        include: Annotated[Literal["all"] | None, QueryParameter(description=_INCLUDE)] = None,
    ) -> Page:
        """List games, newest first: by default, the finished games of freestyle."""
        board = Shape.parse(shape) if shape else None
        if board and rules:
            rules = rules_on(board, rules)
        # Clients of 1.0 and 1.1 replay every game that is listed as a finished one of freestyle.
        return await games.page(
            limit,
            cursor,
            difficulty=difficulty,
            level=level,
            result=result,
            shape=board,
            rules=rules or (None if include else Rules.FREESTYLE),
            with_resigned=bool(include),
        )

    @delete("/games", guards=[counts_as_write], **documented(*_WRITE_ERRORS))
    async def delete_all_games(
        self,
        games: OwnGames,
        request: StrictRequest,
        all: Annotated[bool, QueryParameter(description="Must be true.")] = False,
    ) -> None:
        """Delete all of this key's games."""
        if not all:  # a request for one game with an empty id lands here too
            raise BadRequestError("name a game's id, or add ?all=true to delete every game")
        await request.while_connected(games.delete_all())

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
        request: StrictRequest,
        shape: Annotated[str, QueryParameter(description=_A_SHAPE)] = str(CLASSIC),
        rules: FromQuery[Rules] = Rules.FREESTYLE,
    ) -> Stats:
        """Count results and streaks on one board shape, under one set of rules."""
        board = Shape.parse(shape)
        return await request.while_connected(games.stats(board, rules_on(board, rules)))

    @get("/games/export", media_type="application/x-ndjson", **documented(*_READ_ERRORS))
    async def export_games(self, games: OwnGames, request: StrictRequest) -> Stream:
        """Stream every game as JSON Lines, oldest first."""
        batches = games.batches()
        # Fetched before the status is sent, so that an outage is still a 503.
        first: list[Record] = await anext(batches, [])
        return Stream(_lines(first, batches, request.connection))

    @post(
        "/games/import",
        status_code=200,
        guards=[counts_as_write],
        request_max_body_size=MAX_IMPORT_BYTES,
        **documented(*_SAVE_ERRORS, "busy", takes_file=True),
    )
    async def import_games(self, games: OwnGames, request: StrictRequest) -> ImportReport:
        """Store every game of an export, or none. Games that are there already are skipped."""
        importing: asyncio.Semaphore = request.app.state.importing
        try:
            with tempfile.TemporaryFile() as upload:
                async for chunk in request.stream():
                    upload.write(chunk)
                upload.seek(0)
                return await request.while_connected(_import(games, upload, importing))
        except OSError as error:
            raise StorageUnavailableError(f"the upload cannot be held: {error.strerror}") from None


async def _import(
    games: GameRecords, upload: IO[bytes], importing: asyncio.Semaphore
) -> ImportReport:
    try:
        await asyncio.wait_for(importing.acquire(), _QUEUE_SECONDS)
    except TimeoutError:
        limit_log.reached("an import has waited %d seconds for its turn.", _QUEUE_SECONDS)
        raise BusyError("other imports are running: try again shortly", retry_after=10) from None
    try:
        return await games.save_all(read_lines(upload))
    finally:
        importing.release()


async def _lines(
    batch: list[Record], more: AsyncIterator[list[Record]], connection: BoundedProtocol
) -> AsyncIterator[bytes]:
    try:
        while batch:
            yield write_lines(batch)
            batch = await anext(more, [])
    except StorageUnavailableError:  # too late for a 503, and the database has logged why
        connection.hang_up()
