"""One owner's games. Every statement here is limited to that owner."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any
from uuid import UUID, uuid4

from msgspec.structs import asdict, replace
from sqlalchemy import (
    Column,
    Connection,
    Integer,
    MetaData,
    Select,
    Table,
    Text,
    and_,
    case,
    cast,
    delete,
    func,
    literal,
    or_,
    select,
    true,
    tuple_,
)

from ttt_service.errors import BadRequestError, ConflictError, NotFoundError
from ttt_service.storage.database import Database
from ttt_service.storage.tables import games, insert_new, to_milliseconds, to_records, to_row
from ttt_shared import CLASSIC, Mark, Rules, Shape
from ttt_shared.terms import LEVELS, Difficulty, Result
from ttt_shared.wire.records import ImportReport, Page, Record, Stats, Tally

_BATCH = 500
_ASSISTED = "*"
_CURSOR = re.compile(r"(-?[0-9]{1,15})_([0-9a-f]{32})")
ORDER = (games.c.played_at_ms, games.c.id)
# Beyond 3×3, a game with only a difficulty counts as the level that this means.
LEVEL = case(
    (games.c.shape == str(CLASSIC), None),
    else_=func.coalesce(
        games.c.level,
        case({each.value: each.level for each in Difficulty}, value=games.c.difficulty),
    ),
)
_staged = Table(
    "ttt_staged",
    MetaData(),
    *(Column(column.name, column.type) for column in games.c),
    Column("line", Integer),
    prefixes=["TEMPORARY"],
    postgresql_on_commit="DROP",
)


class GameRecords:
    def __init__(self, database: Database, owner: str) -> None:
        self._database = database
        self._owner = owner
        self._is_mine = games.c.owner == owner

    async def save(self, record: Record) -> tuple[Record, bool]:
        """The stored record, and whether this call stored it."""

        def save(connection: Connection) -> tuple[Record, bool]:
            insert = insert_new(connection, games).returning(games.c.id)
            earlier = select(games).where(self._is_mine, games.c.id == record.id)
            # On PostgreSQL, a game that was in the way may be deleted before it can be read.
            while not connection.scalar(insert, to_row(self._owner, record)):
                for stored in to_records(connection.execute(earlier)):
                    if replace(record, played_at=stored.played_at) != stored:
                        raise _conflict(record.id)
                    return stored, False
            return record, True

        return await self._database.write(save)

    async def save_all(self, lines: Iterable[tuple[int, Record]]) -> ImportReport:
        """Store every record or none. Each comes after the line number that an error names."""
        remaining, count = iter(lines), 0

        def stage(connection: Connection) -> Iterator[None]:
            nonlocal count
            _staged.create(connection)
            while batch := list(islice(remaining, _BATCH)):
                rows = [to_row(self._owner, record) | {"line": line} for line, record in batch]
                connection.execute(_staged.insert(), rows)
                count += len(rows)
                yield

        return await self._database.write(
            lambda connection: _take_staged(connection, count), is_long=True, stage=stage
        )

    async def try_saving(self) -> None:
        """All that a save does, to show that one would go through. It leaves nothing."""
        sample = Record(
            id=uuid4(),
            played_at=datetime.now(UTC),
            width=CLASSIC.width,
            height=CLASSIC.height,
            k=CLASSIC.k,
            difficulty=Difficulty.EASY,
            first=Mark.X,
            human=Mark.X,
            moves=[],
            assisted=False,
            result=Result.DRAW,
        )

        def save_and_delete(connection: Connection) -> None:
            connection.execute(select(games.c.result).limit(1))
            connection.execute(games.insert(), to_row(self._owner, sample))
            connection.execute(delete(games).where(self._is_mine, games.c.id == sample.id))

        await self._database.write(save_and_delete)

    async def get(self, id: UUID) -> Record:
        found = await self._fetch(select(games).where(games.c.id == id))
        if not found:
            raise _not_found(id)
        return found[0]

    async def delete(self, id: UUID) -> None:
        statement = delete(games).where(self._is_mine, games.c.id == id)
        if not await self._database.write(lambda link: link.execute(statement).rowcount):
            raise _not_found(id)

    async def delete_all(self) -> None:
        statement = delete(games).where(self._is_mine)
        await self._database.write(lambda link: link.execute(statement).rowcount, is_long=True)

    async def page(
        self,
        limit: int,
        cursor: str | None,
        *,
        difficulty: Difficulty | None,
        level: int | None,
        result: Result | None,
        shape: Shape | None,
        rules: Rules | None,
        with_resigned: bool,
    ) -> Page:
        query = select(games).order_by(*(column.desc() for column in ORDER)).limit(limit + 1)
        filters = {"difficulty": difficulty, "result": result, "shape": shape, "rules": rules}
        for name, wanted in filters.items():
            if wanted is not None:
                query = query.where(games.c[name] == str(wanted))
        if not with_resigned:
            query = query.where(~games.c.resigned)
        if level is not None:
            query = query.where(LEVEL.in_([level]))
        if cursor is not None:
            query = query.where(tuple_(*ORDER) < _place(*_read_cursor(cursor)))
        found = await self._fetch(query)
        return Page(found[:limit], _write_cursor(found[limit - 1]) if found[limit:] else None)

    async def batches(self) -> AsyncIterator[list[Record]]:
        """Oldest first, a query for each batch, so that a slow reader holds no connection."""
        query = select(games).order_by(*ORDER).limit(_BATCH)
        batch = await self._fetch(query)
        while batch:
            yield batch
            last = _place(to_milliseconds(batch[-1].played_at), batch[-1].id)
            batch = await self._fetch(query.where(tuple_(*ORDER) > last))

    async def stats(self, shape: Shape, rules: Rules) -> Stats:
        # Each game comes as a letter or two, so that counting is a matter of strings.
        letters = func.substr(games.c.result, 1, 1, type_=Text) + case(
            (games.c.assisted, _ASSISTED), else_=""
        )
        query = select(letters, games.c.difficulty, LEVEL).order_by(*ORDER)
        query = query.where(
            self._is_mine, games.c.shape == str(shape), games.c.rules == rules.value
        )

        def count(connection: Connection) -> Stats:
            every: list[str] = []
            groups: defaultdict[object, list[str]] = defaultdict(list)
            for rows in connection.execute(query).partitions(10 * _BATCH):
                for game, difficulty, level in rows:
                    every.append(game)
                    groups[difficulty].append(game)
                    groups[level].append(game)
            return Stats(
                **asdict(_tally(every)),
                by_difficulty={each.value: _tally(groups[each]) for each in Difficulty},
                by_level={str(level): _tally(groups[level]) for level in LEVELS},
            )

        return await self._database.read(count, is_long=True)

    async def _fetch(self, query: Select[Any]) -> list[Record]:
        mine = query.where(self._is_mine)
        return await self._database.read(lambda connection: to_records(connection.execute(mine)))


def _take_staged(connection: Connection, count: int) -> ImportReport:
    """The database does all of this itself, because on SQLite every other writer is waiting."""
    # In the order of their ids, or two imports of the same games could deadlock.
    rows = select(*(_staged.c[name] for name in games.c.keys())).where(true())  # noqa: SIM118
    insert = insert_new(connection, games).execution_options(preserve_rowcount=True)
    insert = insert.from_select(list(games.c), rows.order_by(_staged.c.id, _staged.c.line))
    imported = connection.execute(insert).rowcount
    if imported < count:
        is_same_id = and_(games.c.owner == _staged.c.owner, games.c.id == _staged.c.id)
        differs = or_(
            *(
                cast(column, Text).is_distinct_from(cast(_staged.c[column.name], Text))
                for column in games.c
                if not column.primary_key and column is not games.c.played_at_ms
            )
        )
        clashes = select(_staged.c.line, _staged.c.id).join(games, is_same_id).where(differs)
        if clash := connection.execute(clashes.order_by(_staged.c.line).limit(1)).first():
            raise _conflict(clash.id, f"line {clash.line}: ")
    return ImportReport(imported, count - imported)


def _conflict(id: UUID, where: str = "") -> ConflictError:
    return ConflictError(f"{where}the id {id} already belongs to a different game")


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


def _tally(letters: list[str]) -> Tally:
    results = "".join(letters)
    won, lost, draw = (results.count(result[0]) for result in Result)
    unbeaten = [len(run) for run in results.replace(_ASSISTED, "").split(Result.LOST[0])]
    return Tally(won, lost, draw, results.count(_ASSISTED), unbeaten[-1], max(unbeaten))
