"""Game records, in SQLite or PostgreSQL.

SQLAlchemy and Alembic take longer to import than all the rest of the service, so they are loaded
in the background and the first move does not wait for them.
"""

import asyncio
import contextlib
import importlib
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_service.errors import StorageUnavailableError
from ttt_service.settings import PostgresAddress

if TYPE_CHECKING:
    from ttt_service.storage.database import Database
    from ttt_service.storage.games import GameRecords

_HEAD_START_SECONDS = 0.5


class Storage:
    """Opens the database at start, and tries again at each use for as long as that fails."""

    def __init__(self, address: Path | PostgresAddress) -> None:
        self._address = address
        self._database: Database | None = None
        self._opening: asyncio.Task[None] | None = None

    def open_soon(self) -> None:
        async def open_quietly() -> None:
            await asyncio.sleep(_HEAD_START_SECONDS)
            with contextlib.suppress(StorageUnavailableError):  # the database has logged why
                await self._open()

        self._opening = asyncio.create_task(open_quietly())

    async def games(self, owner: str) -> "GameRecords":
        database = await self._open()
        from ttt_service.storage.games import GameRecords

        return GameRecords(database, owner)

    async def check(self) -> None:
        await (await self._open()).check()

    async def close(self) -> None:
        if self._opening:
            self._opening.cancel()
            await asyncio.wait([self._opening])
        if self._database:
            await self._database.close()

    async def _open(self) -> "Database":
        if self._database is None:
            await asyncio.to_thread(importlib.import_module, "ttt_service.storage.games")
            from ttt_service.storage.database import Database

            self._database = self._database or Database(self._address)
        await self._database.migrate()
        return self._database
