"""A SQLite file that never stops the game.

A damaged file is set aside. If the file cannot be written, a copy in memory takes its place.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

FORMAT = 1


class _NewerFormatError(Exception):
    pass


class Database:
    def __init__(self, path: Path, schema: str, tell: Callable[[str], None]) -> None:
        self._path = path
        self._schema = schema
        self._tell = tell
        self._in_memory: sqlite3.Connection | None = None

    @property
    def is_saving(self) -> bool:
        return self._in_memory is None

    def run(self, work: Work[T]) -> T:
        """Do `work` in one transaction. It may raise ValueError for a row that it cannot read."""
        if self._in_memory is None:
            try:
                return self._run_on_disk(work)
            except _NewerFormatError:
                cause = f"{self._path.name} is from a newer ttt, so upgrade to use it"
                self._in_memory = _connect(":memory:")
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or str(error)
                self._in_memory = self._copy_into_memory()
            self._tell(f"Cannot save in {self._path.parent}: {cause}. You can still play.")
        try:
            return self._transact(self._in_memory, work)
        except (ValueError, sqlite3.Error, _NewerFormatError):  # the copy is no good either
            self._in_memory.close()
            self._in_memory = _connect(":memory:")
            return self._transact(self._in_memory, work)

    def execute(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return self.run(lambda db: db.execute(statement, values).fetchall())

    def close(self) -> None:
        if self._in_memory is not None:
            self._in_memory.close()

    def _run_on_disk(self, work: Work[T]) -> T:
        try:
            with closing(self._open()) as db:
                return self._transact(db, work)
        except (ValueError, sqlite3.Error) as error:
            if not _is_damage(error):
                raise
        self._set_aside()
        with closing(self._open()) as db:
            return self._transact(db, work)

    def _open(self) -> sqlite3.Connection:
        """Opened for each transaction, so that none is left on a file that was set aside."""
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        return _connect(self._path)

    def _transact(self, db: sqlite3.Connection, work: Work[T]) -> T:
        with db:
            db.execute("BEGIN IMMEDIATE")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise _NewerFormatError
            if version < FORMAT:
                for statement in self._schema.split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {FORMAT}")
            return work(db)

    def _set_aside(self) -> None:
        mark = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self._path.rename(f"{self._path}.damaged-{mark}")
        self._tell(f"{self._path.name} was damaged, so a new one is in use. It is kept as {aside}")

    def _copy_into_memory(self) -> sqlite3.Connection:
        copy = _connect(":memory:")
        read_only = f"{self._path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(_connect(read_only, uri=True)) as db:
            # Take the read lock first: `backup` would wait for it for ever.
            db.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            db.backup(copy)
        return copy


def _is_damage(error: ValueError | sqlite3.Error) -> bool:
    if isinstance(error, ValueError):
        return True
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_misshapen = any(sign in str(error) for sign in ("no such", "already exists", "decode"))
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or is_misshapen


def _connect(where: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(where, isolation_level=None, uri=uri)
    db.row_factory = sqlite3.Row
    return db
