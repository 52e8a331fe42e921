"""Game records, Study and rooms, in SQLite or PostgreSQL.

SQLAlchemy and Alembic take longer to import than all the rest of the service, so they are loaded
in the background and the first move does not wait for them.
"""

import asyncio
import contextlib
import importlib
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_service.errors import StorageUnavailableError
from ttt_service.settings import PostgresAddress

if TYPE_CHECKING:
    from ttt_service.storage.database import Database
    from ttt_service.storage.games import GameRecords
    from ttt_service.storage.rooms import Rooms
    from ttt_service.storage.study import StudyRecords

_HEAD_START_SECONDS = 0.5


class Storage:
    def __init__(self, address: Path | PostgresAddress) -> None:
        self._address = address
        self._database: Database | None = None
        self._opening: asyncio.Task[None] | None = None
        self._trial: asyncio.Task[None] | None = None
        self._loading = threading.Lock()

    def open_soon(self) -> None:
        async def open_quietly() -> None:
            await asyncio.sleep(_HEAD_START_SECONDS)
            with contextlib.suppress(StorageUnavailableError):  # the database has logged why
                await (await self._load()).read(lambda _: None)

        self._opening = asyncio.create_task(open_quietly())

    async def games(self, owner: str) -> "GameRecords":
        database = await self._load()
        from ttt_service.storage.games import GameRecords

        return GameRecords(database, owner)

    async def study(self, owner: str) -> "StudyRecords":
        database = await self._load()
        from ttt_service.storage.study import StudyRecords

        return StudyRecords(database, owner)

    async def rooms(self) -> "Rooms":
        database = await self._load()
        from ttt_service.storage.rooms import Rooms

        return Rooms(database)

    async def check(self) -> None:
        """Callers who arrive together share one trial, since each is a write."""
        games = await self.games(owner="")
        if self._trial is None or self._trial.done():
            self._trial = asyncio.create_task(games.try_saving())
        await asyncio.shield(self._trial)

    async def close(self) -> None:
        if self._opening:
            self._opening.cancel()
        if self._database:
            await self._database.close()

    async def _load(self) -> "Database":
        if self._database is None:
            return await asyncio.to_thread(self._make_database)
        return self._database

    def _make_database(self) -> "Database":
        with self._loading:
            importlib.import_module("ttt_service.storage.study")
            from ttt_service.storage.database import Database

            self._database = self._database or Database(self._address)
            return self._database
