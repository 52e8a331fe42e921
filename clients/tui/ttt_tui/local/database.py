"""A SQLite file that never stops the game.

A damaged file is set aside. If the file cannot be written, a copy in memory takes its place, and
the changes are tried on the file once more at the end.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]


class _NewerFormatError(Exception):
    pass


class Database:
    """`migrations[n]` is the SQL that takes the file from format n to n + 1.

    `loss` tells the player what a damaged file costs them. Work is done in one transaction,
    and may raise ValueError for a row that it cannot read.
    """

    def __init__(
        self, path: Path, migrations: Sequence[str], loss: str, tell: Callable[[str], None]
    ) -> None:
        self._path = path
        self._migrations = migrations
        self._loss = loss
        self._tell = tell
        self._in_memory: sqlite3.Connection | None = None
        self._unsaved: list[Work[object]] = []

    @property
    def is_saving(self) -> bool:
        return self._in_memory is None

    def read(self, work: Work[T]) -> T:
        return self._run(work, writes=False)

    def write(self, work: Work[T]) -> T:
        return self._run(work, writes=True)

    def query(self, statement: str, *values: object) -> list[sqlite3.Row]:
        return self.read(lambda db: db.execute(statement, values).fetchall())

    def execute(self, statement: str, *values: object) -> None:
        self.write(lambda db: db.execute(statement, values))

    def close(self) -> None:
        if self._in_memory is not None:
            self._in_memory.close()
        with suppress(OSError, sqlite3.Error, _NewerFormatError):
            while self._unsaved:
                self._run_on_disk(self._unsaved.pop(0), writes=True)

    def _run(self, work: Work[T], writes: bool) -> T:
        if self._in_memory is None:
            try:
                return self._run_on_disk(work, writes)
            except _NewerFormatError:
                cause = f"{self._path.name} is from a newer ttt, so upgrade to use it"
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or str(error)
            self._tell(
                f"Cannot save in {self._path.parent}: {cause}. "
                "You can still play, but results will be lost when you quit."
            )
            self._in_memory = self._copy_into_memory()

        changes = self._in_memory.total_changes
        try:
            result = self._transact(self._in_memory, work, writes)
        except (ValueError, sqlite3.Error, _NewerFormatError):  # the copy is no good either
            self._in_memory.close()
            self._in_memory, changes = _connect(":memory:"), 0
            result = self._transact(self._in_memory, work, writes)
        if self._in_memory.total_changes != changes:
            self._unsaved.append(work)
        return result

    def _run_on_disk(self, work: Work[T], writes: bool) -> T:
        try:
            with closing(self._open()) as db:
                return self._transact(db, work, writes)
        except (ValueError, sqlite3.Error) as error:
            if not _is_damage(error):
                raise
        self._set_aside()
        with closing(self._open()) as db:
            return self._transact(db, work, writes)

    def _open(self) -> sqlite3.Connection:
        """Opened for each transaction, so that none is left on a file that was set aside."""
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        return _connect(self._path)

    def _transact(self, db: sqlite3.Connection, work: Work[T], writes: bool) -> T:
        latest = len(self._migrations)
        with db:
            db.execute("BEGIN IMMEDIATE" if writes or _format_of(db) < latest else "BEGIN")
            if (found := _format_of(db)) > latest:
                raise _NewerFormatError
            for number, migration in enumerate(self._migrations[found:], found + 1):
                for statement in migration.split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {number}")
            return work(db)

    def _set_aside(self) -> None:
        mark = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self._path.rename(f"{self._path}.damaged-{mark}")
        self._tell(f"{self._path.name} was damaged, and is set aside as {aside}. {self._loss}")

    def _copy_into_memory(self) -> sqlite3.Connection:
        copy = _connect(":memory:")
        read_only = f"{self._path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(_connect(read_only, uri=True)) as db:
            # Take the read lock first: `backup` would wait for it for ever.
            db.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            db.backup(copy)
        return copy


def _format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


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
