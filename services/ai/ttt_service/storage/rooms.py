"""Rooms, kept so that any process can serve any of them."""

import secrets
import time
from collections.abc import Mapping

import msgspec
from sqlalchemy import BigInteger, ColumnElement, Connection, cast, delete, func, literal, select

from ttt_service import limit_log
from ttt_service.errors import BusyError
from ttt_service.referee import Room, Seat
from ttt_service.storage.database import Database
from ttt_service.storage.tables import UnreadableError, insert_new, rooms
from ttt_shared import Mark, Shape
from ttt_shared.wire.rooms import CODE_LENGTH, CODE_LETTERS

MAX_ROOMS = 10_000
_IDLE_MS = 7 * 24 * 3600 * 1000
_IS_UNJOINED = rooms.c.version == 1  # the first change to any room is that a guest joins it


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(self, host: Seat, shape: Shape, address: str) -> tuple[Room, bool]:
        """The host's room, and whether this call made it."""

        def make(connection: Connection) -> tuple[Room, bool]:
            connection.execute(delete(rooms).where(~_is_alive(connection)))
            while not (earlier := _find(connection, rooms.c.host == host.owner)):
                _keep_to_share(connection, address)
                code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
                room = Room(code=code, shape=shape, seats={Mark.X: host})
                row = _row(connection, room) | {
                    "code": code,
                    "host": host.owner,
                    "address": address,
                }
                if connection.scalar(
                    insert_new(connection, rooms).returning(rooms.c.code).values(row)
                ):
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

    async def newer_than(self, versions: Mapping[str, int]) -> list[Room]:
        """Of the rooms with these codes, those that are past these versions."""

        def read(connection: Connection) -> list[Room]:
            query = select(rooms.c.code, rooms.c.version).where(rooms.c.code.in_(versions))
            found = connection.execute(query).all()
            newer = [code for code, version in found if version > versions[code]]
            if not newer:
                return []
            stored = connection.scalars(select(rooms.c.room).where(rooms.c.code.in_(newer)))
            return [_decode(room) for room in stored]

        return await self._database.read(read)


def _keep_to_share(connection: Connection, address: str) -> None:
    """An address may add a room while it has fewer than are free, so alone it can have half.

    Past that, its new room takes the place of one that nobody has joined, or is refused.
    """
    is_own = rooms.c.address == address
    total, own = _count(connection), _count(connection, is_own)
    if own < MAX_ROOMS - total:
        return
    limit_log.reached("%s has its share of the rooms: %d, of %d in use.", address, own, total)
    held = select(rooms.c.address, func.count().label("size")).group_by(rooms.c.address).subquery()
    # The oldest of the address that has most. No other address is left with fewer than this one.
    to_go = (
        select(rooms.c.code)
        .join(held, held.c.address == rooms.c.address)
        .where(_IS_UNJOINED, is_own | (held.c.size > own + 1))
        .order_by(held.c.size.desc(), rooms.c.changed_at_ms)
        .limit(1)
    )
    while code := connection.scalar(to_go):
        # On PostgreSQL, it may have been joined or deleted since it was chosen.
        if connection.execute(delete(rooms).where(rooms.c.code == code, _IS_UNJOINED)).rowcount:
            return
    if total >= MAX_ROOMS:
        raise BusyError(f"the service has {MAX_ROOMS:,} rooms already", retry_after=3600)
    raise BusyError(f"this address has its share of the rooms already: {own:,}", retry_after=3600)


def _count(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(rooms).where(*which)).scalar_one()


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
