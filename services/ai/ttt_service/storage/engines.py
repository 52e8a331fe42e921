"""How each kind of database is connected to, so that several processes can share it."""

import contextlib
import errno
import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from ttt_service.settings import PostgresAddress

_CONNECT_SECONDS = 5
_STATEMENT_SECONDS = 30


def postgres_engine(address: PostgresAddress) -> AsyncEngine:
    engine = create_async_engine(
        "postgresql+asyncpg://",
        # The driver reads the URL itself, so options such as sslmode work as they are pasted.
        connect_args={
            "dsn": address.url,
            "timeout": _CONNECT_SECONDS,
            "command_timeout": _STATEMENT_SECONDS,
        },
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "begin")
    def read_in_index_order(connection: Connection) -> None:
        # Until its statistics catch up with an import, PostgreSQL takes a long history for a
        # short one, and would sort all of it for every page.
        if not connection.get_execution_options().get("writes"):
            connection.exec_driver_sql("SET LOCAL enable_sort = off")

    return engine


def sqlite_engine(path: Path) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": _STATEMENT_SECONDS, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def sync_each_commit(connection: Any, _: object) -> None:
        connection.cursor().execute("PRAGMA synchronous = FULL")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # A plain BEGIN that later writes fails at once if another process wrote in between.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def create_sqlite_file(path: Path) -> None:
    """Make the file if it is new, in WAL mode, so that readers never wait for a writer."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):  # SQLite would say only "unable to open"
        raise PermissionError(errno.EACCES, "its folder cannot be written to")
    give_up = time.monotonic() + _CONNECT_SECONDS
    with contextlib.closing(sqlite3.connect(path)) as connection:
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                # This pragma does not honour the busy timeout when processes race for a new file.
                if "BUSY" not in error.sqlite_errorname or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)
