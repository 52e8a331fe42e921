"""A SQLite file that never stops the game.

A damaged file is set aside. If the file cannot be written, a copy in memory takes its place, and
the changes are tried on the file once more at the end.
"""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


class _NewerFormatError(Exception):
    pass


class DamageError(Exception):
    """SQLite can read the file, but it holds what ttt never wrote."""


@contextmanager
def reading_row() -> Iterator[None]:
    """Around the few lines that parse a row, so that no bug elsewhere is taken for damage."""
    try:
        yield
    except ValueError as error:
        raise DamageError from error


class Format(NamedTuple):
    """`migration` is the SQL that makes it from the format before. It then has `tables`."""

    migration: str
    tables: set[str]


class SqliteFile:
    """`formats` are all that the file has ever had, starting with format 1.

    `loss` tells the player what a damaged file costs them. Work is done in one transaction.
    """

    def __init__(
        self, path: Path, formats: Sequence[Format], loss: str, tell: Callable[[str], None]
    ) -> None:
        self._path = path
        self._formats = formats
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
            self._in_memory = None
        with suppress(OSError, sqlite3.OperationalError, _NewerFormatError):
            while self._unsaved:
                self._transact_or_start_afresh(self._unsaved.pop(0), writes=True)

    def _run(self, work: Work[T], writes: bool) -> T:
        if self._in_memory is None:
            try:
                return self._transact_or_start_afresh(work, writes)
            except _NewerFormatError:
                self._go_into_memory(f"{self._path.name} is from a newer ttt, so upgrade to use it")
            except (OSError, sqlite3.OperationalError) as error:
                self._go_into_memory(getattr(error, "strerror", None) or str(error))
        return self._transact_or_start_afresh(work, writes)

    def _transact_or_start_afresh(self, work: Work[T], writes: bool) -> T:
        """Do the work, on a fresh start if what is stored is damaged."""
        try:
            return self._transact(work, writes)
        except (DamageError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.Error) and error.sqlite_errorcode & 0xFF not in _DAMAGE:
                raise
        self._set_aside()
        return self._transact(work, writes)

    def _transact(self, work: Work[T], writes: bool) -> T:
        latest = len(self._formats)
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE" if writes or _format_of(db) < latest else "BEGIN")
            if (found := _format_of(db)) > latest:
                raise _NewerFormatError
            if not self._has_tables_of(db, found):
                raise DamageError
            for number, (migration, _) in enumerate(self._formats[found:], found + 1):
                for statement in migration.split(";"):
                    db.execute(statement)
                db.execute(f"PRAGMA user_version = {number}")
            changes = db.total_changes
            result = work(db)
            if db is self._in_memory and db.total_changes != changes:
                self._unsaved.append(work)
            return result

    def _has_tables_of(self, db: sqlite3.Connection, number: int) -> bool:
        """Tables that no format has, such as SQLite's own, do not count."""
        known = {table for each in self._formats for table in each.tables}
        present = {name for (name,) in db.execute(_TABLES)} & known
        return present == (self._formats[number - 1].tables if number > 0 else set())

    def _connection(self) -> AbstractContextManager[sqlite3.Connection]:
        """Opened for each transaction, because another TUI may have set the file aside since."""
        if self._in_memory is not None:
            return nullcontext(self._in_memory)
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(mode=0o600)
        return closing(_connect(self._path))

    def _set_aside(self) -> None:
        if self._in_memory is not None:
            self._in_memory = _connect(":memory:")
            return
        mark = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self._path.rename(f"{self._path}.damaged-{mark}")
        self._tell(f"{self._path.name} was damaged, and is set aside as {aside}. {self._loss}")

    def _go_into_memory(self, cause: str) -> None:
        self._tell(
            f"Cannot save in {self._path.parent}: {cause}. "
            "You can still play, but what you do now will be lost when you quit."
        )
        self._in_memory = _connect(":memory:")
        read_only = f"{self._path.absolute().as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(_connect(read_only, uri=True)) as db:
            # Reading takes the lock, or fails if the file is busy. `backup` would wait for ever.
            db.execute("BEGIN")
            if _format_of(db) <= len(self._formats):
                db.backup(self._in_memory)


def _format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _connect(where: Path | str, *, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(where, isolation_level=None, uri=uri)
    db.row_factory = sqlite3.Row
    # Damaged text must not raise here: whoever parses the row reports it as damage.
    db.text_factory = lambda text: text.decode(errors="replace")
    return db
