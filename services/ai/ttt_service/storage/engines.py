"""How each kind of database is connected to, so that several processes can share it."""

import contextlib
import errno
import os
import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event

from ttt_service.settings import PostgresAddress

CONNECTIONS = 15

_LOCK_SECONDS = 4
_OLDEST_SQLITE = (3, 35)  # for RETURNING
_POOL: dict[str, Any] = {"pool_size": 5, "max_overflow": CONNECTIONS - 5, "hide_parameters": True}
# Unless the URL says otherwise. They end the wait for a server whose machine has gone.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
    "client_encoding": "utf8",
}


def postgres_engine(address: PostgresAddress) -> Engine:
    return create_engine(
        "postgresql+psycopg://",
        # PgBouncer in transaction mode cannot keep prepared statements.
        connect_args=_POSTGRES_DEFAULTS | address.keywords | {"prepare_threshold": None},
        isolation_level="READ COMMITTED",  # whatever the server's own default is
        use_native_hstore=False,
        pool_pre_ping=True,
        **_POOL,
    )


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_SECONDS, "isolation_level": None},
        **_POOL,
    )

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def create_sqlite_file(path: Path) -> None:
    """Make the file if it is new, in WAL mode, so that readers never wait for a writer."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise sqlite3.NotSupportedError(f"it needs SQLite 3.35 or later, and this is {found}")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(path.parent, os.W_OK):  # SQLite would say only "unable to open"
        raise PermissionError(errno.EACCES, "its folder cannot be written to")
    give_up = time.monotonic() + _LOCK_SECONDS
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
