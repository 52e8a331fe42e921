"""One request to the rooms: who is calling, what it costs them, and what they are told."""

import asyncio
from collections.abc import Callable
from typing import Any

from litestar import Response
from litestar.di import NamedDependency

from ttt_service.api.access import address_of, count_write, owner_of, refuse_if_over_limit
from ttt_service.api.reading import StrictRequest
from ttt_service.api.room_replies import games_reply, room_reply
from ttt_service.errors import BadRequestError, NotFoundError, UnauthorizedError
from ttt_service.rooms.presence import Presence
from ttt_service.rooms.reading import Reading
from ttt_service.rooms.referee import Room, Seat
from ttt_service.rooms.waiting import Waiters
from ttt_service.rooms.words import read_name
from ttt_service.storage import Storage
from ttt_shared.rules import rules_on
from ttt_shared.shape import playable, shape_of
from ttt_shared.wire.rooms import WAIT_SECONDS, NewRoom, RoomGames, RoomReply, read_code

Act = Callable[[Room, str, int], Room]  # given the caller and the time

_REDIAL_SECONDS = 1  # a client that drops a wait only to begin another has done so by then


class RoomCall:
    """A wrong code counts as a write.

    Past the write limit, a caller without a seat gets 429 whether or not the room exists, so that
    codes cannot be found by trying them all.
    """

    def __init__(self, request: StrictRequest, storage: NamedDependency[Storage]) -> None:
        self._request = request
        self._storage = storage
        self._waiters: Waiters = request.app.state.waiters
        self._presence: Presence = request.app.state.presence
        self._owner = None
        self._is_leaving = False
        if request.method != "GET" or "authorization" in request.headers:
            try:
                self._owner = owner_of(request)
            except UnauthorizedError:
                refuse_if_over_limit(request)
                raise

    async def make(self, asked: NewRoom) -> Response[RoomReply]:
        assert self._owner
        count_write(self._request)
        shape = playable(shape_of(asked.width, asked.height, asked.k))
        host, rules = Seat(self._owner, read_name(asked.name)), rules_on(shape, asked.rules)
        rooms, address = await self._storage.rooms(), address_of(self._request)
        reading, is_new = await rooms.make(host, shape, rules, asked.clock, address)
        if is_new:
            return Response(self._reply(reading), status_code=201)
        return Response(await self.read(reading.room.code), status_code=200)

    async def read(self, code: str, after: int | None = None) -> RoomReply:
        if after is None:
            return self._reply(await self._find(code))
        with self._waiters.expecting(read_code(code) or "", after) as waiter:
            reading = self._recall(code, after) or await self._find(code)
            if not waiter.woken.done():
                try:
                    await self._request.while_connected(self._wait_for(waiter.woken))
                except BadRequestError:
                    await self._hung_up(reading)
                    raise
            return self._reply(waiter.latest or reading)

    async def games(self, code: str) -> RoomGames:
        room = (await self._find(code)).room
        return games_reply(room, room.mark_of(self._owner))

    async def change(
        self, code: str, act: Act, *, is_a_write: bool | Callable[[Room, str], bool] = False
    ) -> RoomReply:
        assert self._owner
        reading = await self._find(code)
        if is_a_write(reading.room, self._owner) if callable(is_a_write) else is_a_write:
            count_write(self._request)
        while not (
            new := await self._store(reading, act(reading.room, self._owner, reading.read_at))
        ):
            reading = await self._find(code)
        return self._reply(new)

    async def leave(self, code: str, ms_ago: int = 0) -> RoomReply:
        self._is_leaving = True
        return await self.change(
            code,
            lambda room, me, now: room.leave(me, now - ms_ago),
            is_a_write=lambda room, me: room.leave(me, 0) is not room,
        )

    async def _wait_for(self, woken: asyncio.Future[None]) -> None:
        stopping = asyncio.ensure_future(self._request.connection.stopping.wait())
        try:
            either: list[asyncio.Future[Any]] = [woken, stopping]
            await asyncio.wait(either, timeout=WAIT_SECONDS, return_when="FIRST_COMPLETED")
        finally:
            stopping.cancel()

    async def _hung_up(self, reading: Reading) -> None:
        """This is how a killed client leaves, and one that knows no `leave`."""
        if mark := reading.room.mark_of(self._owner):
            code, hung_up_at = reading.room.code, reading.now
            await asyncio.sleep(_REDIAL_SECONDS)
            if not self._presence.has_heard(code, mark, since=hung_up_at):
                await self.leave(code, ms_ago=reading.now - hung_up_at)

    def _recall(self, written: str, version: int) -> Reading | None:
        """`_find` without the database, for a caller who only waits on and changes nothing."""
        if not (reading := self._waiters.last_read(read_code(written) or "", version)):
            return None
        if self._receive(reading.room, reading.now) is not reading.room:
            return None
        self._waiters.tell(reading)
        return reading

    async def _find(self, written: str) -> Reading:
        """The room as it is now. What time or the caller's arrival has changed is stored first."""
        code, rooms = read_code(written), await self._storage.rooms()
        while code and (reading := await rooms.get(code)):
            room = self._receive(reading.room.at(reading.read_at), reading.read_at)
            if stored := await self._store(reading, room):
                return stored
        count_write(self._request)
        raise NotFoundError("no room has this code: a room is deleted after seven idle days")

    def _receive(self, room: Room, now: int) -> Room:
        """The room with the caller present, if they have a seat."""
        if not (mark := room.mark_of(self._owner)):
            refuse_if_over_limit(self._request)
        elif not self._is_leaving:
            room = room.arrive(mark, now)
            self._presence.hear(room, mark, now)
        return room

    async def _store(self, reading: Reading, room: Room) -> Reading | None:
        """None if another call has changed the room since it was read."""
        if not await (await self._storage.rooms()).replace(reading.room, room):
            return None
        self._waiters.tell(stored := reading.of(room))
        return stored

    def _reply(self, reading: Reading) -> RoomReply:
        return room_reply(reading.room, reading.room.mark_of(self._owner), reading.now)
