"""The routes that move a whole history out and in, without holding it in memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from typing import IO

import anyio.lowlevel
import msgspec
from litestar import get, post
from litestar.response import Stream

from ttt_service.api.access import owner_of
from ttt_service.api.contract import JSON_LINES, Contract
from ttt_service.api.export_format import read_lines, write_lines
from ttt_service.api.reading import HttpRequest, NoQuery, read_query, stream_body
from ttt_service.api.resources import admit_writer, resources
from ttt_service.errors import StorageUnavailableError
from ttt_shared.wire.records import ImportReport, Record

MAX_IMPORT_BYTES = 64 * 1024 * 1024


@get("/v1/games/export", contract=Contract(needs_key=True, replies={200: bytes}))
async def export_games(request: HttpRequest) -> Stream:
    """Stream every game as JSON Lines, oldest first."""
    owner = owner_of(request)
    read_query(request, NoQuery)
    games = await resources(request).storage.games(owner)
    batches = games.batches()
    # Fetched before the status is sent, so that an outage is still a 503.
    first: list[Record] = await anext(batches, [])
    return Stream(_lines(first, batches), media_type=JSON_LINES)


async def _lines(batch: list[Record], more: AsyncIterator[list[Record]]) -> AsyncIterator[bytes]:
    while batch:
        yield write_lines(batch)
        # Litestar cancels this when the client hangs up, which would strand a query's connection.
        with anyio.CancelScope(shield=True):
            batch = await anext(more, [])
        await anyio.lowlevel.checkpoint()


@post(
    "/v1/games/import",
    status_code=200,
    request_max_body_size=MAX_IMPORT_BYTES,
    contract=Contract(
        needs_key=True,
        body=bytes,
        replies={200: ImportReport},
        errors=("conflict", "illegal_move", "unfinished_game"),
    ),
)
async def import_games(request: HttpRequest) -> ImportReport:
    """Store every game of an export, or none. Games that are there already are skipped."""
    owner = admit_writer(request)
    games = await resources(request).storage.games(owner)
    # Received and checked on disk first, so that a slow or bad upload never holds the write lock.
    try:
        with tempfile.TemporaryFile() as upload, tempfile.TemporaryFile() as checked:
            async for chunk in stream_body(request):
                upload.write(chunk)
            await asyncio.to_thread(_check, upload, checked)
            decoder = msgspec.json.Decoder(tuple[int, Record])
            return await games.save_all(map(decoder.decode, checked))
    except OSError as error:
        raise StorageUnavailableError(f"the upload cannot be held: {error.strerror}") from None


def _check(upload: IO[bytes], checked: IO[bytes]) -> None:
    upload.seek(0)
    checked.writelines(msgspec.json.encode(line) + b"\n" for line in read_lines(upload))
    checked.seek(0)


ROUTES = [export_games, import_games]
