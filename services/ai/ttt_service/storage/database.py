"""Transactions that end in time, with every kind of outage turned into one error.

Each runs in a thread. A caller that stops waiting leaves the thread to finish, but not to commit.
"""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from ttt_service.errors import StorageUnavailableError
from ttt_service.settings import PostgresAddress
from ttt_service.storage import engines, migrations, tables

T = TypeVar("T")
Work = Callable[[Connection], T]

QUICK_SECONDS = 4.0
LONG_SECONDS = 600.0  # for work that grows with a history
_CLOSE_SECONDS = 0.5
_RETRY_SECONDS = 5
_NO_ROOM_TO_WRITE = ("53", "25006")  # PostgreSQL's codes for a full or read-only server
_PGBOUNCER_ADVICE = (
    ". PgBouncer does not pass the server's settings on: take them out of the URL, and give them"
    " to the user instead, as in ALTER ROLE ttt SET search_path = games"
)

log = logging.getLogger(__name__)


class Database:
    def __init__(self, address: Path | PostgresAddress) -> None:
        self._address = address
        self._engine = (
            engines.sqlite_engine(address)
            if isinstance(address, Path)
            else engines.postgres_engine(address)
        )
        self._threads = asyncio.Semaphore(engines.CONNECTIONS)
        # SQLite takes one writer at a time, and queueing here is fairer than its polling.
        self._sqlite_turn = threading.Lock()
        self._migrating = threading.Lock()
        self._is_migrated = False
        self._logged_outage: str | None = None

    async def read(self, work: Work[T], *, is_long: bool = False) -> T:
        return await self._run(work, is_long, writes=False)

    async def write(
        self,
        work: Work[T],
        *,
        is_long: bool = False,
        stage: Callable[[Connection], Iterator[None]] | None = None,
    ) -> T:
        """On disk when it returns, or rolled back if it raises.

        `stage` first fills temporary tables, holding no lock. It yields wherever it may be dropped.
        """
        return await self._run(work, is_long, writes=True, stage=stage)

    async def close(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(_in_a_thread(self._engine.dispose), _CLOSE_SECONDS)

    async def _run(
        self,
        work: Work[T],
        is_long: bool,
        writes: bool,
        stage: Callable[[Connection], Iterator[None]] | None = None,
    ) -> T:
        if is_long:  # so that a silent database is still told of quickly
            await self.read(lambda _: None)
        seconds, is_dropped = LONG_SECONDS if is_long else QUICK_SECONDS, threading.Event()

        def go_on() -> None:
            if is_dropped.is_set():
                raise TimeoutError

        def transact() -> T:
            self._migrate()
            with self._engine.connect() as connection:
                if stage:
                    connection.detach()  # its temporary tables go with it
                    with self._transaction(connection, seconds, writes=False):
                        for _ in stage(connection):
                            go_on()
                with self._transaction(connection, seconds, writes):
                    go_on()
                    result = work(connection)
                    go_on()
                    connection.commit()
                return result

        try:
            async with asyncio.timeout(seconds):
                await self._threads.acquire()
                running = _in_a_thread(transact)
                running.add_done_callback(self._free_thread)
                await asyncio.wait([running])  # which, if cancelled, leaves it running
                result = running.result()
        except TimeoutError:
            raise self._outage(f"it did not answer within {seconds:g} seconds") from None
        except (DBAPIError, OSError, sqlite3.Error, tables.UnreadableError) as error:
            raise self._outage(error) from None
        finally:
            is_dropped.set()
        if self._logged_outage and writes:
            log.info("Storage is available again")
            self._logged_outage = None
        return result

    def _free_thread(self, running: asyncio.Future[T]) -> None:
        self._threads.release()
        if not running.cancelled():
            running.exception()  # marks it as seen, or asyncio logs it if its caller has gone

    @contextmanager
    def _transaction(self, connection: Connection, seconds: float, writes: bool) -> Iterator[None]:
        """On PostgreSQL it stays open after the block, for the caller to commit.

        Behind PgBouncer, an import's temporary table would not outlive its transaction.
        """
        if not isinstance(self._address, Path):
            # Until its statistics catch up with an import, PostgreSQL takes a long history for
            # a short one, and would sort all of it for every page.
            settings = {"statement_timeout": f"{seconds * 1000:.0f}", "enable_sort": str(writes)}
            connection.execute(select(*(func.set_config(*each, True) for each in settings.items())))
            yield
            return
        if writes and not self._sqlite_turn.acquire(timeout=seconds):
            raise TimeoutError
        try:
            # A plain BEGIN that later writes fails at once if another process wrote in between.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield
            connection.commit()
        finally:
            try:
                connection.rollback()
            finally:
                if writes:
                    self._sqlite_turn.release()

    def _migrate(self) -> None:
        """Bring the tables up to date, at each use for as long as that fails."""
        with self._migrating:
            if self._is_migrated:
                return
            if isinstance(self._address, Path):
                engines.create_sqlite_file(self._address)
            with self._engine.connect() as link, self._transaction(link, LONG_SECONDS, writes=True):
                migrations.upgrade(link)
                link.commit()
            self._is_migrated = True

    def _outage(self, error: BaseException | str) -> StorageUnavailableError:
        """Log the cause once, and give callers what is safe for them to know."""
        if isinstance(error, DBAPIError) and error.orig:
            error = error.orig
        cause = str(error).partition("\n")[0] or type(error).__name__
        if isinstance(self._address, Path):
            logged = f"{self._address}: {cause}"
            told = error.strerror if isinstance(error, OSError) else cause
        else:
            password = self._address.keywords.get("password")
            logged = cause.replace(password, "***") if password else cause
            if "unsupported startup parameter" in cause:
                logged += _PGBOUNCER_ADVICE
            is_ours = isinstance(error, str | tables.UnreadableError)
            is_full = (getattr(error, "sqlstate", None) or "").startswith(_NO_ROOM_TO_WRITE)
            told = logged if is_ours or is_full else "the service's log has the cause"
        if logged != self._logged_outage:
            log.error("Storage is unavailable: %s", logged)
            self._logged_outage = logged
        return StorageUnavailableError(f"the game database is unavailable: {told}", _RETRY_SECONDS)


def _in_a_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """In a daemon thread: at its exit, the process would wait for an executor's threads."""
    outcome = Future[T]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)
