"""One owner's games. Every statement here is limited to that owner."""

import re
from collections.abc import AsyncIterator, Iterable, Sequence
from itertools import islice
from typing import Any
from uuid import UUID

from msgspec.structs import replace
from sqlalchemy import Row, Select, delete, literal, select, tuple_
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from ttt_service.errors import BadRequestError, ConflictError, NotFoundError
from ttt_service.storage.database import Database
from ttt_service.storage.tables import games, to_record, to_row
from ttt_shared import Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import ImportReport, Page, Record, Stats, Tally

_BATCH = 500
_CURSOR = re.compile(r"(-?[0-9]{1,15})_([0-9a-f]{32})")
_ORDER = (games.c.played_at_ms, games.c.id)


class Games:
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
        rows = await self._fetch(select(games).where(games.c.id == id))
        if not rows:
            raise _not_found(id)
        return to_record(rows[0])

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
        rows = await self._fetch(query)
        last = rows[limit - 1] if len(rows) > limit else None
        return Page(
            [to_record(row) for row in rows[:limit]],
            f"{last.played_at_ms}_{last.id.hex}" if last else None,
        )

    async def batches(self) -> AsyncIterator[list[Record]]:
        """Every game, oldest first, in at least one batch."""
        async for rows in self._walk(select(games)):
            yield [to_record(row) for row in rows]

    async def stats(self, shape: Shape) -> Stats:
        levels = {level.value: Tally(0, 0, 0, 0, 0, 0) for level in Difficulty}
        stats = Stats(0, 0, 0, 0, 0, 0, by_difficulty=levels)
        query = select(*_ORDER, games.c.difficulty, games.c.result, games.c.assisted)
        async for rows in self._walk(query.where(games.c.shape == str(shape))):
            for row in rows:
                _count(stats, row.result, row.assisted)
                _count(levels[row.difficulty], row.result, row.assisted)
        return stats

    async def _fetch(self, query: Select[Any]) -> Sequence[Row[Any]]:
        async with self._database.reading() as connection:
            return (await connection.execute(query.where(self._is_mine))).all()

    async def _walk(self, query: Select[Any]) -> AsyncIterator[Sequence[Row[Any]]]:
        """Oldest first, a query for each batch, so that a slow reader holds no connection."""
        query = query.order_by(*_ORDER).limit(_BATCH)
        yield (rows := await self._fetch(query))
        while len(rows) == _BATCH:
            after = tuple_(*_ORDER) > _place(rows[-1].played_at_ms, rows[-1].id)
            yield (rows := await self._fetch(query.where(after)))

    async def _insert(
        self, connection: AsyncConnection, records: list[Record]
    ) -> dict[UUID, Record]:
        """Insert the records whose ids are new, and return what the other ids already hold."""
        dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
        statement = dialect.insert(games).on_conflict_do_nothing().returning(games.c.id)
        inserted = await connection.scalars(statement, [to_row(self._owner, r) for r in records])
        taken = {record.id for record in records} - set(inserted)
        if not taken:
            return {}
        rows = await connection.execute(select(games).where(self._is_mine, games.c.id.in_(taken)))
        return {row.id: to_record(row) for row in rows}


def _require_same(stored: Record, record: Record, where: str = "") -> None:
    if replace(record, played_at=stored.played_at) != stored:
        raise ConflictError(f"{where}the id {record.id} already belongs to a different game")


def _not_found(id: UUID) -> NotFoundError:
    return NotFoundError(f"this key has no game with the id {id}")


def _read_cursor(cursor: str) -> tuple[int, UUID]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise BadRequestError("cursor must be the `next` of an earlier page")
    return int(parts[1]), UUID(parts[2])


def _place(played_at_ms: int, id: UUID) -> Any:
    return tuple_(literal(played_at_ms, games.c.played_at_ms.type), literal(id, games.c.id.type))


def _count(tally: Tally, result: str, assisted: bool) -> None:
    tally.won += result == Result.WON
    tally.lost += result == Result.LOST
    tally.draw += result == Result.DRAW
    tally.assisted += assisted
    tally.unbeaten_streak = 0 if result == Result.LOST else tally.unbeaten_streak + 1
    tally.best_unbeaten_streak = max(tally.best_unbeaten_streak, tally.unbeaten_streak)
