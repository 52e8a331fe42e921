"""The routes by which two people play each other."""

from typing import Annotated

from litestar import Controller, Response, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import JSONBody, PathParameter, QueryParameter

from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import MAY_BE_EMPTY
from ttt_service.api.room_call import RoomCall
from ttt_service.rooms.referee import Room
from ttt_service.rooms.words import read_name
from ttt_shared.wire.rooms import (
    JoinRequest,
    NameRequest,
    NewRoom,
    RoomGames,
    RoomMoveRequest,
    RoomReply,
    RoomRequest,
)

_ERRORS = ("unauthorized", "rate_limited", "storage_unavailable")
_CHANGE_ERRORS = (*_ERRORS, "not_found", "too_large")
_SEAT_ERRORS = (*_CHANGE_ERRORS, "not_seated", "wrong_phase", "stale")

Call = NamedDependency[RoomCall]
Code = Annotated[str, PathParameter(description="In any case; spaces and dashes are ignored.")]


class RoomsController(Controller):
    path = "/v1/rooms"
    tags = ("rooms",)
    security = ({"key": []},)
    response_headers = {"Cache-Control": "no-store"}  # noqa: RUF012
    dependencies = {"call": Provide(RoomCall, sync_to_thread=False)}  # noqa: RUF012

    @post(opt=MAY_BE_EMPTY, **documented(*_ERRORS, "too_large", "busy", ok=RoomReply))
    async def make_room(
        self, call: Call, data: Annotated[NewRoom, example(name="Ada")]
    ) -> Response[RoomReply]:
        """Make a room, and take its seat as X. The same key again gets 200 and that room."""
        return await call.make(data)

    @get("/{code:str}", security=[{}], **documented(*_ERRORS, "not_found"))
    async def get_room(
        self,
        call: Call,
        code: Code,
        after: Annotated[int | None, QueryParameter(description="A `version`.")] = None,
    ) -> RoomReply:
        """Read a room. With `after`, wait until its version is greater, for 25 seconds at most."""
        return await call.read(code, after)

    @post(
        "/{code:str}/join",
        status_code=200,
        opt=MAY_BE_EMPTY,
        **documented(*_CHANGE_ERRORS, "terms_not_accepted", "room_full"),
    )
    async def join_room(self, call: Call, code: Code, data: JSONBody[JoinRequest]) -> RoomReply:
        """Take the seat as O. Joining again changes nothing."""
        name = read_name(data.name)
        return await call.change(
            code,
            lambda room, me, now: room.join(me, name, now, accepts_terms=data.accepts_terms),
            is_a_write=True,
        )

    @post("/{code:str}/name", status_code=200, **documented(*_CHANGE_ERRORS, "not_seated"))
    async def rename_in_room(
        self, call: Call, code: Code, data: JSONBody[NameRequest]
    ) -> RoomReply:
        """Change the caller's name."""
        name = read_name(data.name)
        return await call.change(code, lambda room, me, _: room.rename(me, name), is_a_write=True)

    @post("/{code:str}/leave", status_code=200, **documented(*_ERRORS, "not_found", "not_seated"))
    async def leave_room(self, call: Call, code: Code) -> RoomReply:
        """Say that the caller is going. The seat is kept, and its next call takes this back."""
        return await call.leave(code)

    @get("/{code:str}/games", security=[{}], **documented(*_ERRORS, "not_found"))
    async def list_room_games(self, call: Call, code: Code) -> RoomGames:
        """Read the room's latest finished games."""
        return await call.games(code)

    @post(
        "/{code:str}/moves",
        status_code=200,
        **documented(*_SEAT_ERRORS, "not_your_turn", "illegal_move"),
    )
    async def move_in_room(
        self, call: Call, code: Code, data: JSONBody[RoomMoveRequest]
    ) -> RoomReply:
        """Make a move. A repeat of one that went through is harmless."""
        return await call.change(
            code, lambda room, me, now: room.play(me, data.move, data.version, now)
        )

    @post("/{code:str}/resign", status_code=200, opt=MAY_BE_EMPTY, **documented(*_SEAT_ERRORS))
    async def resign(self, call: Call, code: Code, data: JSONBody[RoomRequest]) -> RoomReply:
        """Give up the game."""
        return await call.change(code, lambda room, me, now: room.resign(me, data.version, now))

    @post(
        "/{code:str}/draw",
        status_code=200,
        opt=MAY_BE_EMPTY,
        **documented(*_SEAT_ERRORS, "no_more_offers"),
    )
    async def ask_for_draw(self, call: Call, code: Code, data: JSONBody[RoomRequest]) -> RoomReply:
        """Offer a draw, or accept one. The game is drawn once both have asked."""
        return await call.change(
            code,
            lambda room, me, now: room.draw(me, data.version, now),
            is_a_write=Room.would_offer_again,
        )

    @post("/{code:str}/decline", status_code=200, opt=MAY_BE_EMPTY, **documented(*_SEAT_ERRORS))
    async def decline_draw(self, call: Call, code: Code, data: JSONBody[RoomRequest]) -> RoomReply:
        """Decline the other player's offer of a draw."""
        return await call.change(code, lambda room, me, _: room.decline(me, data.version))

    @post("/{code:str}/rematch", status_code=200, opt=MAY_BE_EMPTY, **documented(*_SEAT_ERRORS))
    async def ask_for_rematch(
        self, call: Call, code: Code, data: JSONBody[RoomRequest]
    ) -> RoomReply:
        """Ask for another game. It starts when both have, and the other side moves first."""
        return await call.change(
            code, lambda room, me, _: room.rematch(me, data.version), is_a_write=True
        )
