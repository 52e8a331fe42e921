"""A game with a friend elsewhere. The service is the referee, and this follows what it says."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from ttt_shared import Mark
from ttt_shared.game import place_name
from ttt_shared.wire.general import DEFAULT_PORT
from ttt_shared.wire.rooms import (
    JoinRequest,
    NameRequest,
    NewRoom,
    RoomGame,
    RoomMoveRequest,
    RoomReply,
    RoomRequest,
)
from ttt_tui.local.last_room import LastRoom, last_room, set_last_room
from ttt_tui.local.seats import SavedSeat
from ttt_tui.match import Friend, Human, Match, Mode, Player, Setup
from ttt_tui.service.address import Address
from ttt_tui.service.entries import Host, Join
from ttt_tui.service.errors import ServiceError, TooOldError
from ttt_tui.service.lan import lan_addresses
from ttt_tui.session import Session
from ttt_tui.text import printable

if TYPE_CHECKING:
    from ttt_tui.service.client import Client

_FIRST_LAN_PORT = DEFAULT_PORT + 1
_ROOMS_LOOKED_FOR = 5
_TRIES = 30
_CALLS = {
    "resign": "Your resignation",
    "draw": "Your word on a draw",
    "decline": "Your word on a draw",
    "rematch": "Your request for a rematch",
}
_RECONNECT_SECONDS = 1.0
_GOODBYE_SECONDS = 1.0
_POLL_GAP_SECONDS = 0.5  # after a poll with no news, in case a service answers those at once


class NotSeatedError(Exception):
    """The player has to agree to the room's terms first or, if it is full, to watch."""

    def __init__(self, room: RoomReply) -> None:
        self.room = room


class RoomGoneError(ServiceError):
    """The room in which the player last had a seat is no more."""


class RoomSession:
    """The player in one room, as its host, its guest or a watcher.

    `entry` says how to get in, and `changed` is called whenever there is something new to show.
    """

    def __init__(self, session: Session, entry: Host | Join, changed: Callable[[], None]) -> None:
        self.room: RoomReply | None = None
        self.match = Match.new(session.setup._replace(mode=Mode.TWO_PLAYERS))
        self.lan_addresses: list[str] = []  # the link has the first
        self.is_connected = True
        self.sending: int | None = None  # a move that the service has yet to confirm
        self.unsent = ""  # what could not be sent, in words, until the game moves on
        self.entry = entry
        self._read_at = time.monotonic()
        self._session = session
        self._changed = changed
        self._address: Address | None = None
        self._key = secrets.token_urlsafe(24)

    @property
    def link(self) -> str:
        assert self.room
        assert self._address
        url = self._address.url
        if self.lan_addresses:
            url = f"http://{self.lan_addresses[0]}:{url.rpartition(':')[2]}"
        return f"{url}/#{self.room.code}"

    @property
    def is_link_local(self) -> bool:
        return bool(self._address and self._address.is_loopback) and not self.lan_addresses

    @property
    def is_on_lan(self) -> bool:
        return isinstance(self.entry, Host) and self.entry.on_lan

    @property
    def may_open_to_lan(self) -> bool:
        is_private = isinstance(self.entry, Host) and not (self.is_on_lan or self.entry.address)
        return is_private and not self._session.connection.named

    def seconds_left(self, mark: Mark) -> float | None:
        """By the deadline that the service gave. Only the service says that time has run out."""
        player = self.room.players[mark] if self.room else None
        if not (self.room and player) or player.time_left_ms is None:
            return None
        spent = time.monotonic() - self._read_at if self.room.clock_runs_for is mark else 0
        return max(player.time_left_ms / 1000 - spent, 0)

    async def enter(self, *, to_watch: bool = False, accepts_terms: bool = False) -> None:
        try:
            await self._enter(to_watch, accepts_terms)
        except ServiceError:
            if last := self._as_last_room(self.entry.code):  # its host may have left for good
                set_last_room(self._session.store.preferences, structs.replace(last, is_over=True))
            raise

    async def _enter(self, to_watch: bool, accepts_terms: bool) -> None:
        client = await self._client()
        # Seats are filed under this name. It has no port for a local service, as that may change.
        service = "this machine" if client.address.is_loopback else client.address.name
        if isinstance(self.entry, Host):
            room = await self._host(client, service, self.entry)
        else:
            room = await self._join(client, service, self.entry, to_watch, accepts_terms)
        mine = room.players[room.you] if room.you else None
        if mine and self.entry.name and mine.name != self.entry.name:
            with suppress(TooOldError):
                name = NameRequest(name=self.entry.name)
                room = await client.in_room(self._key, room.code, "name", name)
        self._address = client.address
        self.lan_addresses = lan_addresses() if self.is_on_lan else []
        self._update(room, asked_at=self.room)

    async def follow(self) -> None:
        """Keep up with the room, through any outage. It ends only if the room has gone."""
        had_news = True
        while room := self.room:
            # A service that stops ends each wait with no news, and may come back from a backup.
            after = room.version if self.is_connected and had_news else None
            try:
                news = await (await self._client()).room(self._key, room.code, after)
            except ServiceError as error:
                if error.code == "not_found":
                    raise self._no_such_room(room.code) from None
                await self._wait_to_reconnect()
            else:
                self._update(news, asked_at=room)
                had_news = news.version != after
                await asyncio.sleep(0 if had_news else _POLL_GAP_SECONDS)

    def play(self, square: int) -> Coroutine[None, None, None]:
        """Awaiting the result sends the move. It is on the board only once the service has it."""
        assert self.room
        self.sending = square
        self._changed()
        what = f"Your move, {place_name(self.match.game.shape, square)},"
        return self._send("moves", RoomMoveRequest(move=square, version=self.room.version), what)

    async def ask(self, call: str) -> None:
        """To `resign`, for a `draw` or a `rematch`, or to `decline` a draw."""
        assert self.room
        await self._send(call, RoomRequest(version=self.room.version), _CALLS[call])

    def take_name(self, name: str | None) -> None:
        """For this room, and as the one to offer in the next."""
        self.entry = replace(self.entry, name=name)
        self._session.store.preferences.set("name", name or "")

    async def rename(self, name: str | None) -> None:
        self.take_name(name)
        await self._send("name", NameRequest(name=name), "Your name")

    async def games(self) -> list[RoomGame]:
        assert self.room
        return await (await self._client()).room_games(self._key, self.room)

    def use_next_address(self) -> None:
        self.lan_addresses = [*self.lan_addresses[1:], *self.lan_addresses[:1]]
        self._changed()

    async def leave(self) -> None:
        """Call it once nothing follows the room, or the next wait would take it back."""
        if self.room and self.room.you and self.is_connected:
            with suppress(ServiceError, TimeoutError):  # the service notices silence too
                async with asyncio.timeout(_GOODBYE_SECONDS):
                    await (await self._client()).in_room(self._key, self.room.code, "leave", None)
        self._session.connection.close_lan()

    async def _client(self) -> "Client":
        connection, entry = self._session.connection, self.entry
        if entry.address:
            return await connection.client_at(entry.address)
        if not self.is_on_lan:
            return await connection.client()
        preferences = self._session.store.preferences
        saved = preferences.get("lan_port") or ""
        address = await connection.open_to_lan(int(saved) if saved.isdecimal() else _FIRST_LAN_PORT)
        if not saved.isdecimal():
            preferences.set("lan_port", address.url.rpartition(":")[2])
        return await connection.client_at(address)

    async def _host(self, client: "Client", service: str, entry: Host) -> RoomReply:
        seats, setup = self._session.store.seats, self._session.setup
        mine = seats.newest_first(service, is_host=True)
        for seat in [each for each in mine if entry.code in (None, each.code)][:_ROOMS_LOOKED_FOR]:
            try:
                room = await client.room(None, seat.code)  # with the key, it would be arriving
                if entry.code or _is_wanted(room, entry):
                    room = await client.room(seat.key, seat.code)
            except ServiceError as error:
                if error.code != "not_found":
                    raise
            else:
                if room.you:
                    self._key = seat.key
                    return room
        if entry.code:
            raise self._no_such_room(entry.code)
        shape, rules = (entry.shape, entry.rules) if entry.shape else (setup.shape, setup.rules)
        size = {"width": shape.width, "height": shape.height, "k": shape.k}
        asked = NewRoom(**size, name=entry.name, rules=rules, clock=entry.clock)
        room = await client.make_room(self._key, asked)
        seats.add(SavedSeat(service, room.code, True, self._key))
        return room

    async def _join(
        self, client: "Client", service: str, entry: Join, to_watch: bool, accepts_terms: bool
    ) -> RoomReply:
        seats = self._session.store.seats
        keys = {seat.code: seat.key for seat in seats.newest_first(service, is_host=False)}
        self._key = keys.get(entry.code, self._key)
        try:
            room = await client.room(self._key, entry.code)
        except ServiceError as error:
            raise self._no_such_room(entry.code) if error.code == "not_found" else error from None
        if room.you or to_watch:
            return room
        if room.phase != "waiting" or not (room.is_plain or accepts_terms):
            raise NotSeatedError(room)
        # The key is saved before joining, so that a lost reply does not lose the seat.
        seats.add(SavedSeat(service, entry.code, False, self._key))
        asked = JoinRequest(name=entry.name, accepts_terms=not room.is_plain)
        try:
            return await client.in_room(self._key, entry.code, "join", asked)
        except ServiceError as error:
            if error.code == "room_full":
                raise NotSeatedError(await client.room(None, entry.code)) from None
            raise

    async def _send(self, call: str, asked: Struct, what: str) -> None:
        """Sent again while the service does not answer. Its version makes a repeat harmless."""
        tries, self.unsent = _TRIES, ""
        try:
            while room := self.room:
                try:
                    reply = await (await self._client()).in_room(self._key, room.code, call, asked)
                except ServiceError as error:
                    if error.code == "wrong_phase":  # the game has ended, and following shows how
                        return
                    if isinstance(error, TooOldError) or (error.status or 500) < 500:
                        raise
                    if not (tries := tries - 1):
                        self.unsent = f"{what} could not be sent."
                        return
                    await self._wait_to_reconnect()
                else:
                    self._update(reply, asked_at=room)
                    return
        finally:
            if isinstance(asked, RoomMoveRequest) and asked.move == self.sending:
                self.sending = None
            self._changed()

    async def _wait_to_reconnect(self) -> None:
        self.is_connected = False
        self._changed()
        await asyncio.sleep(_RECONNECT_SECONDS)

    def _update(self, room: RoomReply, asked_at: RoomReply | None) -> None:
        """A reply is out of date only if another has overtaken it.

        Its version alone does not tell, because restoring a backup puts versions back.
        """
        old, self.is_connected = self.room, True
        if old is None or old is asked_at or room.version > old.version:
            self.room, self.match, self._read_at = room, _match_in(room), time.monotonic()
            if not old or (old.code, old.phase, old.moves) != (room.code, room.phase, room.moves):
                self.sending, self.unsent = None, ""
            if room.you and not (old and (old.code, old.phase) == (room.code, room.phase)):
                self._remember(room)
        self._changed()

    def _remember(self, room: RoomReply) -> None:
        is_host, is_over = isinstance(self.entry, Host), room.phase == "over"
        last = LastRoom(
            room.code, self._named_url, is_host, self.is_on_lan, is_over, datetime.now(UTC)
        )
        set_last_room(self._session.store.preferences, last)

    @property
    def _named_url(self) -> str | None:
        """None if the service is whichever is found."""
        address = self.entry.address or self._session.connection.named
        return address.url if address else None

    def _as_last_room(self, code: str | None) -> LastRoom | None:
        """The same code on another service is another room."""
        last = last_room(self._session.store.preferences)
        return last if last and last.code == code and last.url in (None, self._named_url) else None

    def _no_such_room(self, code: str) -> ServiceError:
        if self._as_last_room(code):
            set_last_room(self._session.store.preferences, None)
            return RoomGoneError(f"Your room, {code}, has gone from the service.")
        return ServiceError(
            f"There is no room {code} on this service. Check the code, or ask for the whole link. "
            "A room is deleted after seven idle days: press Esc, then o, to host a new one."
        )


def name_in(room: RoomReply, mark: Mark) -> str:
    player = room.players[mark]
    return printable((player and player.name) or "", longest=20) or mark


def _match_in(room: RoomReply) -> Match:
    game = room.replay()
    players: dict[Mark, Player] = {mark: Human() if mark is room.you else Friend() for mark in Mark}
    return Match(Setup(Mode.TWO_PLAYERS, shape=game.shape, rules=game.rules), game, players)


def _is_wanted(room: RoomReply, entry: Host) -> bool:
    """A game that is on comes first, whatever its terms: the friend is waiting there."""
    terms = room.replay().shape, room.rules, room.clock
    is_as_asked = entry.shape is None or terms == (entry.shape, entry.rules, entry.clock)
    return room.phase == "playing" or (room.phase == "waiting" and is_as_asked)
