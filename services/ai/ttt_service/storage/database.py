"""Transactions, with every kind of outage turned into one error."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from ttt_service.errors import StorageUnavailableError
from ttt_service.settings import PostgresAddress
from ttt_service.storage import engines, migrations, tables

_RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class Database:
    def __init__(self, address: Path | PostgresAddress) -> None:
        self._address = address
        self._write_turn: contextlib.AbstractAsyncContextManager[None]
        if isinstance(address, Path):
            self._engine = engines.sqlite_engine(address)
            # SQLite takes one writer at a time, and queueing here is fairer than its polling.
            self._write_turn = asyncio.Lock()
        else:
            self._engine = engines.postgres_engine(address)
            self._write_turn = contextlib.nullcontext()
        self._is_migrated = False
        self._migration: asyncio.Task[None] | None = None
        self._logged_outage: str | None = None

    async def migrate(self) -> None:
        """Bring the tables up to date. Callers who arrive together share one attempt."""
        if self._is_migrated:
            return
        if self._migration is None or self._migration.done():
            self._migration = asyncio.create_task(self._migrate())
        await asyncio.shield(self._migration)

    def reading(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        return self._transaction(writes=False)

    @contextlib.asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """On disk when the block ends, or rolled back if it raises."""
        async with self._write_turn, self._transaction(writes=True) as connection:
            yield connection

    async def check(self) -> None:
        async with self.reading() as connection:
            await connection.execute(select(tables.games.c.id).limit(1))

    async def close(self) -> None:
        if self._migration:
            await asyncio.gather(self._migration, return_exceptions=True)
        await self._engine.dispose()

    async def _migrate(self) -> None:
        if isinstance(self._address, Path):
            try:
                await asyncio.to_thread(engines.create_sqlite_file, self._address)
            except Exception as error:
                raise self._outage(error) from None
        try:
            async with self.writing() as connection:
                await connection.run_sync(migrations.upgrade)
        except migrations.NewerDatabaseError as error:
            raise self._outage(error) from None
        self._is_migrated = True

    @contextlib.asynccontextmanager
    async def _transaction(self, *, writes: bool) -> AsyncIterator[AsyncConnection]:
        try:
            connection = await self._engine.connect()
        except Exception as error:  # the drivers raise many unrelated types here
            raise self._outage(error) from None
        try:
            async with contextlib.aclosing(connection):
                await connection.execution_options(writes=writes)
                async with connection.begin():
                    yield connection
        except (DBAPIError, OSError, tables.DamagedRowError) as error:
            raise self._outage(error) from None
        if self._logged_outage and writes:
            log.info("Storage is available again")
            self._logged_outage = None

    def _outage(self, error: BaseException) -> StorageUnavailableError:
        """Log the cause once, and give callers what is safe for them to know."""
        if isinstance(error, DBAPIError) and error.orig:
            error = error.orig
        cause = str(error).partition("\n")[0] or type(error).__name__
        if isinstance(self._address, Path):
            logged = f"{self._address}: {cause}"
            told = error.strerror if isinstance(error, OSError) else cause
        else:
            password = self._address.password
            logged = cause.replace(password, "***") if password else cause
            is_newer = isinstance(error, migrations.NewerDatabaseError)
            told = cause if is_newer else "the service's log has the cause"
        if logged != self._logged_outage:
            log.error("Storage is unavailable: %s", logged)
            self._logged_outage = logged
        return StorageUnavailableError(f"the game database is unavailable: {told}", _RETRY_SECONDS)
