"""Rooms, kept so that any process can serve any of them."""

import secrets
import time
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Select,
    bindparam,
    case,
    cast,
    delete,
    func,
    select,
)

from ttt_service import limit_log
from ttt_service.errors import BusyError
from ttt_service.rooms.reading import Reading
from ttt_service.rooms.referee import Room, Seat
from ttt_service.rooms.words import read_name
from ttt_service.storage.database import Database
from ttt_service.storage.tables import UnreadableError, insert_new, rooms
from ttt_shared import Mark, Rules, Shape
from ttt_shared.wire.rooms import CODE_LENGTH, CODE_LETTERS, Clock

MAX_ROOMS = 10_000
_IDLE_MS = 7 * 24 * 3600 * 1000
_IS_UNJOINED = ~rooms.c.is_joined
_VERSIONS = select(rooms.c.code, rooms.c.version).where(rooms.c.code.in_(bindparam("codes")))
_SEEN = {Mark.X: rooms.c.x_seen_ms, Mark.O: rooms.c.o_seen_ms}


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def make(
        self, host: Seat, shape: Shape, rules: Rules, clock: Clock | None, address: str
    ) -> tuple[Reading, bool]:
        """The host's room, and whether this call made it."""

        def make(connection: Connection) -> tuple[Reading, bool]:
            connection.execute(delete(rooms).where(~_is_alive(connection.dialect.name)))
            while not (earlier := _find(connection, "host", [host.owner])):
                _keep_to_share(connection, address)
                code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
                now = connection.execute(select(_now(connection.dialect.name))).scalar_one()
                room = Room.new(code, shape, rules, clock, host, now)
                row = _row(connection, room) | {
                    "code": code,
                    "host": host.owner,
                    "address": address,
                }
                if connection.scalar(
                    insert_new(connection, rooms).returning(rooms.c.code).values(row)
                ):
                    return Reading(room, now), True
            return earlier[0], False

        return await self._database.write(make)

    async def get(self, code: str) -> Reading | None:
        """The room as it is stored, which time may have overtaken: see `Room.at`."""
        found = await self._database.read(lambda link: _find(link, "code", [code]))
        return found[0] if found else None

    async def replace(self, old: Room, new: Room) -> bool:
        """Compare and set: False, with nothing stored, if the room has changed since `old`."""
        return new is old or await self._database.write(lambda link: _replace(link, old, new))

    async def newer_than(self, versions: Mapping[str, int]) -> list[Reading]:
        """Of the rooms with these codes, those past these versions, brought up to the time."""

        def read(connection: Connection) -> list[Reading]:
            found = connection.execute(_VERSIONS, {"codes": list(versions)}).all()
            newer = [code for code, version in found if version > versions[code]]
            return _find(connection, "code", newer) if newer else []

        def store(connection: Connection) -> list[Reading]:
            return [old.of(new) for old, new in settled if _replace(connection, old.room, new)]

        # In the order of their codes, like `note_seen`, or two processes could deadlock.
        readings = sorted(await self._database.read(read), key=lambda each: each.room.code)
        settled = [(each, each.room.at(each.read_at)) for each in readings]
        if all(new is old.room for old, new in settled):
            return readings
        return await self._database.write(store)

    async def note_seen(self, seen: Mapping[tuple[str, Mark], int]) -> None:
        """Store when each of these seats was last heard from. No version changes."""
        later = {
            column: case((column < bindparam(mark.value), bindparam(mark.value)), else_=column)
            for mark, column in _SEEN.items()
        }
        update = rooms.update().where(rooms.c.code == bindparam("which")).values(later)
        rows = [
            {"which": code} | {mark.value: seen.get((code, mark), 0) for mark in Mark}
            for code in sorted({code for code, _ in seen})
        ]
        await self._database.write(lambda link: link.execute(update, rows).close())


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


@cache  # building it takes longer than running it
def _rooms_by(column: str, dialect: str) -> Select[Any, Any, Any, Any, Any]:
    return select(
        rooms.c.room, rooms.c.changed_at_ms, _SEEN[Mark.X], _SEEN[Mark.O], _now(dialect)
    ).where(rooms.c[column].in_(bindparam("values")), _is_alive(dialect))


def _find(connection: Connection, column: str, values: Sequence[str]) -> list[Reading]:
    rows = connection.execute(_rooms_by(column, connection.dialect.name), {"values": values})
    return [
        Reading(_decode(text, changed_at, {Mark.X: x_seen, Mark.O: o_seen}), now)
        for text, changed_at, x_seen, o_seen, now in rows
    ]


def _decode(text: str, changed_at: int, seen: Mapping[Mark, int]) -> Room:
    try:
        room = msgspec.json.decode(text, type=Room)
    except msgspec.DecodeError as error:
        raise UnreadableError("a stored room is damaged") from error
    if not room.changed:
        room = _from_format_4(room, changed_at)
    seats = {
        mark: replace(seat, seen_at=max(seat.seen_at, seen[mark]))
        for mark, seat in room.seats.items()
    }
    return replace(room, seats=seats)


def _from_format_4(room: Room, changed_at: int) -> Room:
    """Then, every change was to the game, and was the only sign of its players."""
    seats = {
        mark: replace(seat, name=read_name(seat.name), seen_at=changed_at)
        for mark, seat in room.seats.items()
    }
    return replace(room, seats=seats, changed=room.version)


def _replace(connection: Connection, old: Room, new: Room) -> bool:
    update = rooms.update().where(rooms.c.code == old.code, rooms.c.version == old.version)
    return new is old or bool(connection.execute(update.values(_row(connection, new))).rowcount)


def _row(connection: Connection, room: Room) -> dict[str, object]:
    return {
        "version": room.version,
        "changed_at_ms": _now(connection.dialect.name),
        "room": msgspec.json.encode(room).decode(),
        "is_joined": Mark.O in room.seats,
    }


def _is_alive(dialect: str) -> ColumnElement[bool]:
    return rooms.c.changed_at_ms > _now(dialect) - _IDLE_MS


def _now(dialect: str) -> ColumnElement[int]:
    """By the database's clock, since those of the machines that share it may differ."""
    if dialect == "sqlite":
        return bindparam(None, type_=BigInteger, callable_=lambda: time.time_ns() // 10**6)
    return cast(func.extract("epoch", func.statement_timestamp()) * 1000, BigInteger)
