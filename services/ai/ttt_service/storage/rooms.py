"""Rooms, kept so that any process can serve any of them."""

import secrets
import time
from collections.abc import Callable, Collection

import msgspec
from sqlalchemy import BigInteger, ColumnElement, Connection, cast, delete, func, literal, select

from ttt_service.errors import BusyError
from ttt_service.referee import Room, Seat
from ttt_service.storage.database import QUICK_SECONDS, Database
from ttt_service.storage.tables import UnreadableError, insert_new, rooms
from ttt_shared import Mark, Shape
from ttt_shared.wire.rooms import CODE_LENGTH, CODE_LETTERS

MAX_ROOMS = 10_000
_IDLE_MS = 7 * 24 * 3600 * 1000
_LATELY_MS = int(QUICK_SECONDS + 1) * 1000  # a change is seen this long after its time, at most


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(self, host: Seat, shape: Shape) -> tuple[Room, bool]:
        """The host's room, and whether this call made it."""

        def make(connection: Connection) -> tuple[Room, bool]:
            connection.execute(delete(rooms).where(~_is_alive(connection)))
            while not (earlier := _find(connection, rooms.c.host == host.owner)):
                if (connection.scalar(select(func.count()).select_from(rooms)) or 0) >= MAX_ROOMS:
                    raise BusyError(
                        f"the service has {MAX_ROOMS:,} rooms already", retry_after=3600
                    )
                code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
                room = Room(code=code, shape=shape, seats={Mark.X: host})
                insert = insert_new(connection, rooms).values(code=code, host=host.owner)
                if connection.scalar(insert.values(_row(connection, room)).returning(rooms.c.code)):
                    return room, True
            return earlier, False

        return await self._database.write(make)

    async def get(self, code: str) -> Room | None:
        return await self._database.read(lambda link: _find(link, rooms.c.code == code))

    async def replace(self, old: Room, new: Room) -> bool:
        """Compare and set: False, with nothing stored, if the room has changed since `old`."""
        update = rooms.update().where(rooms.c.code == old.code, rooms.c.version == old.version)
        return await self._database.write(
            lambda link: bool(link.execute(update.values(_row(link, new))).rowcount)
        )

    async def changed_lately(self, is_news: Callable[[str, int], bool]) -> Collection[Room]:
        """Its cost grows with how much is played, and not with how many are waiting."""

        def read(connection: Connection) -> list[tuple[str, int, str]]:
            query = select(rooms.c.code, rooms.c.version, rooms.c.room)
            lately = rooms.c.changed_at_ms > _now(connection) - _LATELY_MS
            return [
                (code, version, room)
                for code, version, room in connection.execute(query.where(lately))
            ]

        rows = await self._database.read(read)
        return [_decode(room) for code, version, room in rows if is_news(code, version)]


def _find(connection: Connection, which: ColumnElement[bool]) -> Room | None:
    stored = connection.scalar(select(rooms.c.room).where(which, _is_alive(connection)))
    return _decode(stored) if stored else None


def _decode(stored: str) -> Room:
    try:
        return msgspec.json.decode(stored, type=Room)
    except msgspec.DecodeError as error:
        raise UnreadableError("a stored room is damaged") from error


def _row(connection: Connection, room: Room) -> dict[str, object]:
    text = msgspec.json.encode(room).decode()
    return {"version": room.version, "changed_at_ms": _now(connection), "room": text}


def _is_alive(connection: Connection) -> ColumnElement[bool]:
    return rooms.c.changed_at_ms > _now(connection) - _IDLE_MS


def _now(connection: Connection) -> ColumnElement[int]:
    """By the database's clock, since those of the machines that share it may differ."""
    if connection.dialect.name == "sqlite":
        return literal(time.time_ns() // 10**6, BigInteger)
    return cast(func.extract("epoch", func.statement_timestamp()) * 1000, BigInteger)
