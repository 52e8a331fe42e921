"""One owner's games. Every statement here is limited to that owner."""

import re
from collections.abc import AsyncIterator, Iterable
from itertools import islice
from typing import Any
from uuid import UUID

from msgspec.structs import replace
from sqlalchemy import Select, delete, literal, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from ttt_service.errors import BadRequestError, ConflictError, NotFoundError
from ttt_service.storage.database import Database
from ttt_service.storage.tables import games, to_milliseconds, to_records, to_row
from ttt_shared import Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import ImportReport, Page, Record, Stats, Tally

_BATCH = 500
_CURSOR = re.compile(r"(-?[0-9]{1,15})_([0-9a-f]{32})")
_ORDER = (games.c.played_at_ms, games.c.id)


class GameRecords:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner
        self._is_mine = games.c.owner == owner

    async def save(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether this call stored it."""
        async with self._database.writing() as connection:
            earlier = await self._insert(connection, [record])
        if record.id not in earlier:
            return record, True
        _require_same(earlier[record.id], record)
        return earlier[record.id], False

    async def save_all(self, lines: Iterable[tuple[int, Record]]) -> ImportReport:
        """Store every record or none. Each comes after the line number that an error names."""
        report = ImportReport(imported=0, skipped=0)
        remaining = iter(lines)
        async with self._database.writing() as connection:
            while batch := list(islice(remaining, _BATCH)):
                firsts = {record.id: record for _, record in reversed(batch)}
                earlier = await self._insert(connection, list(firsts.values()))
                for number, record in batch:
                    stored = earlier.get(record.id) or firsts[record.id]
                    _require_same(stored, record, f"line {number}: ")
                imported = len(firsts) - len(earlier)
                report.imported += imported
                report.skipped += len(batch) - imported
        return report

    async def get(self, id: UUID) -> Record:
        found = await self._fetch(select(games).where(games.c.id == id))
        if not found:
            raise _not_found(id)
        return found[0]

    async def delete(self, id: UUID) -> None:
        async with self._database.writing() as connection:
            deleted = await connection.execute(delete(games).where(self._is_mine, games.c.id == id))
        if not deleted.rowcount:
            raise _not_found(id)

    async def delete_all(self) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(games).where(self._is_mine))

    async def page(
        self,
        limit: int,
        cursor: str | None,
        *,
        difficulty: Difficulty | None,
        result: Result | None,
        shape: Shape | None,
    ) -> Page:
        query = select(games).order_by(*(column.desc() for column in _ORDER)).limit(limit + 1)
        for name, wanted in (("difficulty", difficulty), ("result", result), ("shape", shape)):
            if wanted is not None:
                query = query.where(games.c[name] == str(wanted))
        if cursor is not None:
            query = query.where(tuple_(*_ORDER) < _place(*_read_cursor(cursor)))
        found = await self._fetch(query)
        return Page(found[:limit], _write_cursor(found[limit - 1]) if found[limit:] else None)

    async def batches(self, shape: Shape | None = None) -> AsyncIterator[list[Record]]:
        """Oldest first, a query for each batch, so that a slow reader holds no connection."""
        query = select(games).order_by(*_ORDER).limit(_BATCH)
        if shape is not None:
            query = query.where(games.c.shape == str(shape))
        batch = await self._fetch(query)
        while batch:
            yield batch
            last = _place(to_milliseconds(batch[-1].played_at), batch[-1].id)
            batch = await self._fetch(query.where(tuple_(*_ORDER) > last))

    async def stats(self, shape: Shape) -> Stats:
        levels = {level.value: Tally(0, 0, 0, 0, 0, 0) for level in Difficulty}
        stats = Stats(0, 0, 0, 0, 0, 0, by_difficulty=levels)
        async for batch in self.batches(shape):
            for record in batch:
                _count(stats, record)
                _count(levels[record.difficulty], record)
        return stats

    async def _fetch(self, query: Select[Any]) -> list[Record]:
        async with self._database.reading() as connection:
            return to_records(await connection.execute(query.where(self._is_mine)))

    async def _insert(
        self, connection: AsyncConnection, records: list[Record]
    ) -> dict[UUID, Record]:
        """Insert the records whose ids are new, and return what the other ids already hold."""
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        statement = dialect.insert(games).on_conflict_do_nothing().returning(games.c.id)
        pending = {record.id: to_row(self._owner, record) for record in records}
        earlier: dict[UUID, Record] = {}
        # On PostgreSQL, a game that was in the way may be deleted before it can be read.
        while pending:
            for id in await connection.scalars(statement, list(pending.values())):
                del pending[id]
            if pending:
                in_the_way = select(games).where(self._is_mine, games.c.id.in_(pending))
                for stored in to_records(await connection.execute(in_the_way)):
                    earlier[stored.id] = stored
                    del pending[stored.id]
        return earlier


def _require_same(stored: Record, record: Record, where: str = "") -> None:
    if replace(record, played_at=stored.played_at) != stored:
        raise ConflictError(f"{where}the id {record.id} already belongs to a different game")


def _not_found(id: UUID) -> NotFoundError:
    return NotFoundError(f"this key has no game with the id {id}")


def _write_cursor(last: Record) -> str:
    return f"{to_milliseconds(last.played_at)}_{last.id.hex}"


def _read_cursor(cursor: str) -> tuple[int, UUID]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise BadRequestError("cursor must be the `next` of an earlier page")
    return int(parts[1]), UUID(parts[2])


def _place(played_at_ms: int, id: UUID) -> Any:
    return tuple_(literal(played_at_ms, games.c.played_at_ms.type), literal(id, games.c.id.type))


def _count(tally: Tally, record: Record) -> None:
    tally.won += record.result is Result.WON
    tally.lost += record.result is Result.LOST
    tally.draw += record.result is Result.DRAW
    tally.assisted += record.assisted
    tally.unbeaten_streak = 0 if record.result is Result.LOST else tally.unbeaten_streak + 1
    tally.best_unbeaten_streak = max(tally.best_unbeaten_streak, tally.unbeaten_streak)
