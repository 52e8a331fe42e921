"""The routes by which two people play each other."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import JSONBody, PathParameter, QueryParameter

from ttt_service import answers
from ttt_service.api.access import address_of, count_write, owner_of, refuse_if_over_limit
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import MAY_BE_EMPTY, StrictRequest
from ttt_service.errors import NotFoundError, UnauthorizedError
from ttt_service.referee import Room, Seat, read_name
from ttt_service.storage import Storage
from ttt_service.waiting import Waiters
from ttt_shared import Mark
from ttt_shared.shape import playable, shape_of
from ttt_shared.wire.rooms import (
    WAIT_SECONDS,
    JoinRequest,
    NewRoom,
    RoomMoveRequest,
    RoomPlayer,
    RoomPlayers,
    RoomReply,
    RoomRequest,
    read_code,
)

_ERRORS = ("unauthorized", "rate_limited", "storage_unavailable")
_CHANGE_ERRORS = (*_ERRORS, "not_found", "too_large")
_SEAT_ERRORS = (*_CHANGE_ERRORS, "not_seated", "wrong_phase", "stale")


class RoomCall:
    """One request to the rooms.

    A wrong code counts as a write. Past the write limit, a caller without a seat gets 429 whether
    or not the room exists, so that codes cannot be found by trying them all.
    """

    def __init__(self, request: StrictRequest, storage: NamedDependency[Storage]) -> None:
        self._request = request
        self._storage = storage
        self._waiters: Waiters = request.app.state.waiters
        self._owner = None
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
        rooms = await self._storage.rooms()
        host = Seat(self._owner, read_name(asked.name))
        room, is_new = await rooms.make(host, shape, address_of(self._request))
        return Response(self._reply(room), status_code=201 if is_new else 200)

    async def read(self, code: str, after: int | None) -> RoomReply:
        if after is None:
            return self._reply(await self._find(code))
        with self._waiters.expecting(read_code(code) or "", after) as news:
            room = await self._find(code)
            self._waiters.tell(room)
            if room.version <= after:
                await self._request.while_connected(self._wait_for(news))
            return self._reply(news.result() if news.done() else room)

    async def change(
        self, code: str, act: Callable[[Room, str], Room], *, is_a_write: bool = False
    ) -> RoomReply:
        assert self._owner
        room = await self._find(code)
        if is_a_write:
            count_write(self._request)
        rooms = await self._storage.rooms()
        while (new := act(room, self._owner)) is not room and not await rooms.replace(room, new):
            room = await self._find(code)
        self._waiters.tell(new)
        return self._reply(new)

    async def _wait_for(self, news: asyncio.Future[Room]) -> None:
        stopping = asyncio.ensure_future(self._request.connection.stopping.wait())
        try:
            either: list[asyncio.Future[Any]] = [news, stopping]
            await asyncio.wait(either, timeout=WAIT_SECONDS, return_when="FIRST_COMPLETED")
        finally:
            stopping.cancel()

    async def _find(self, written: str) -> Room:
        code = read_code(written)
        room = await (await self._storage.rooms()).get(code) if code else None
        if room is None:
            count_write(self._request)
            raise NotFoundError("no room has this code: a room is deleted after seven idle days")
        if not room.mark_of(self._owner):
            refuse_if_over_limit(self._request)
        return room

    def _reply(self, room: Room) -> RoomReply:
        players = {
            mark: RoomPlayer(seat.name, seat.wins, seat.wants_rematch)
            for mark, seat in room.seats.items()
        }
        return RoomReply(
            **answers.position_fields(room.position),
            code=room.code,
            version=room.version,
            phase=room.phase,
            moves=list(room.moves),
            first=room.first,
            you=room.mark_of(self._owner),
            resigned=room.resigned,
            draws=room.draws,
            players=RoomPlayers(players.get(Mark.X), players.get(Mark.O)),
        )


Code = Annotated[str, PathParameter(description="In any case; spaces and dashes are ignored.")]


class RoomsController(Controller):
    path = "/v1/rooms"
    tags = ("rooms",)
    security = ({"key": []},)
    response_headers = {"Cache-Control": "no-store"}  # noqa: RUF012
    dependencies = {"call": Provide(RoomCall, sync_to_thread=False)}  # noqa: RUF012

    @post(opt=MAY_BE_EMPTY, **documented(*_ERRORS, "too_large", "busy", ok=RoomReply))
    async def make_room(
        self, call: NamedDependency[RoomCall], data: Annotated[NewRoom, example(name="Ada")]
    ) -> Response[RoomReply]:
        """Make a room, and take its seat as X. The same key again gets 200 and that room."""
        return await call.make(data)

    @get("/{code:str}", security=[{}], **documented(*_ERRORS, "not_found"))
    async def get_room(
        self,
        call: NamedDependency[RoomCall],
        code: Code,
        after: Annotated[int | None, QueryParameter(description="A `version`.")] = None,
    ) -> RoomReply:
        """Read a room. With `after`, wait until its version is greater, for 25 seconds at most."""
        return await call.read(code, after)

    @post(
        "/{code:str}/join",
        status_code=200,
        opt=MAY_BE_EMPTY,
        **documented(*_CHANGE_ERRORS, "room_full"),
    )
    async def join_room(
        self, call: NamedDependency[RoomCall], code: Code, data: JSONBody[JoinRequest]
    ) -> RoomReply:
        """Take the seat as O. Joining again changes nothing."""
        name = read_name(data.name)
        return await call.change(code, lambda room, me: room.join(me, name), is_a_write=True)

    @post(
        "/{code:str}/moves",
        status_code=200,
        **documented(*_SEAT_ERRORS, "not_your_turn", "illegal_move"),
    )
    async def move_in_room(
        self, call: NamedDependency[RoomCall], code: Code, data: JSONBody[RoomMoveRequest]
    ) -> RoomReply:
        """Make a move. A repeat of one that went through is harmless."""
        return await call.change(code, lambda room, me: room.play(me, data.move, data.version))

    @post("/{code:str}/resign", status_code=200, opt=MAY_BE_EMPTY, **documented(*_SEAT_ERRORS))
    async def resign(
        self, call: NamedDependency[RoomCall], code: Code, data: JSONBody[RoomRequest]
    ) -> RoomReply:
        """Give up the game."""
        return await call.change(code, lambda room, me: room.resign(me, data.version))

    @post("/{code:str}/rematch", status_code=200, opt=MAY_BE_EMPTY, **documented(*_SEAT_ERRORS))
    async def ask_for_rematch(
        self, call: NamedDependency[RoomCall], code: Code, data: JSONBody[RoomRequest]
    ) -> RoomReply:
        """Ask for another game. It starts when both have, and the other side moves first."""
        return await call.change(
            code, lambda room, me: room.rematch(me, data.version), is_a_write=True
        )
