"""A game with a friend elsewhere. The service is the referee, and this follows what it says."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from msgspec import Struct

from ttt_shared import Mark, Shape
from ttt_shared.wire.general import DEFAULT_PORT
from ttt_shared.wire.rooms import JoinRequest, RoomMoveRequest, RoomReply, RoomRequest, read_code
from ttt_tui.local.seats import SavedSeat
from ttt_tui.match import Friend, Human, Match, Mode, Player, Setup
from ttt_tui.service.address import Address
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.lan import lan_addresses
from ttt_tui.session import Session
from ttt_tui.text import printable

if TYPE_CHECKING:
    from ttt_tui.service.client import Client

_FIRST_LAN_PORT = DEFAULT_PORT + 1
_ROOMS_LOOKED_FOR = 5
_TRIES = 30
_RECONNECT_SECONDS = 1.0
_POLL_GAP_SECONDS = 0.5  # after a poll with no news, in case a service answers those at once


@dataclass(frozen=True)
class Host:
    name: str | None
    shape: Shape | None = None  # None reopens a room on any board
    on_lan: bool = False


@dataclass(frozen=True)
class Join:
    name: str | None
    code: str
    address: Address | None = None

    @classmethod
    def parse(cls, text: str, name: str | None = None) -> "Join":
        """From a link or a code. Raises ValueError with the cause."""
        url, _, written = text.strip().rpartition("#")
        if not (code := read_code(written)):
            raise ValueError("give the whole link, or the room's code of six letters and digits")
        return cls(name, code, Address.parse(url) if url else None)


class RoomSession:
    """The player in one room, as its host, its guest or a watcher.

    `entry` says how to get in, and `changed` is called whenever there is something new to show.
    """

    def __init__(self, session: Session, entry: Host | Join, changed: Callable[[], None]) -> None:
        self.room: RoomReply | None = None
        self.match = Match.new(replace(session.setup, mode=Mode.TWO_PLAYERS))
        self.lan_addresses: list[str] = []  # the link has the first
        self.is_connected = True
        self.entry = entry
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
        is_private = isinstance(self.entry, Host) and not self.is_on_lan
        return is_private and not self._session.connection.is_named

    async def enter(self, *, to_watch: bool = False) -> None:
        client = await self._client()
        # Seats are filed under this name. It has no port for a local service, as that may change.
        service = "this machine" if client.address.is_loopback else client.address.name
        if isinstance(self.entry, Host):
            room = await self._host(client, service, self.entry)
        else:
            room = await self._join(client, service, self.entry, to_watch)
        self._address = client.address
        self.lan_addresses = lan_addresses() if self.is_on_lan else []
        self.room = None  # after a retry, it may be another room
        self._update(room)

    async def follow(self) -> None:
        """Keep up with the room, through any outage. It ends only if the room has gone."""
        while room := self.room:
            try:
                after = room.version if self.is_connected else None
                news = await (await self._client()).room(self._key, room.code, after)
            except ServiceError as error:
                if error.code == "not_found":
                    raise _no_such_room(room.code) from None
                await self._wait_to_reconnect()
            else:
                self._update(news)
                await asyncio.sleep(_POLL_GAP_SECONDS if news.version == after else 0)

    def play(self, square: int) -> Coroutine[None, None, None]:
        """The move shows at once. Awaiting the result sends it, and takes it back if refused."""
        assert self.room
        self.match = self.match.play(square)
        self._changed()
        return self._send("moves", RoomMoveRequest(move=square, version=self.room.version))

    async def ask(self, call: str) -> None:
        """To `resign`, or for a `rematch`."""
        assert self.room
        await self._send(call, RoomRequest(version=self.room.version))

    def use_next_address(self) -> None:
        self.lan_addresses = [*self.lan_addresses[1:], *self.lan_addresses[:1]]
        self._changed()

    def leave(self) -> None:
        self._session.connection.close_lan()

    async def _client(self) -> "Client":
        connection, entry = self._session.connection, self.entry
        if isinstance(entry, Join) and entry.address:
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
        seats = self._session.store.seats
        for seat in seats.newest_first(service, is_host=True)[:_ROOMS_LOOKED_FOR]:
            try:
                room = await client.room(seat.key, seat.code)
            except ServiceError as error:
                if error.code != "not_found":
                    raise
                continue
            # A game that is on comes first, whatever its board: the friend is waiting there.
            is_reusable = room.phase == "waiting" and entry.shape in (None, room.replay().shape)
            if room.you and (room.phase == "playing" or is_reusable):
                self._key = seat.key
                return room
        shape = entry.shape or self._session.setup.shape
        room = await client.make_room(self._key, shape, entry.name)
        seats.add(SavedSeat(service, room.code, True, self._key))
        return room

    async def _join(self, client: "Client", service: str, entry: Join, to_watch: bool) -> RoomReply:
        seats = self._session.store.seats
        keys = {seat.code: seat.key for seat in seats.newest_first(service, is_host=False)}
        self._key = keys.get(entry.code, self._key)
        try:
            room = await client.room(self._key, entry.code)
        except ServiceError as error:
            raise _no_such_room(entry.code) if error.code == "not_found" else error from None
        if room.you or to_watch:
            return room
        # The key is saved before joining, so that a lost reply does not lose the seat.
        seats.add(SavedSeat(service, entry.code, False, self._key))
        return await client.in_room(self._key, entry.code, "join", JoinRequest(name=entry.name))

    async def _send(self, call: str, asked: Struct) -> None:
        """Sent again while the service does not answer. Its version makes a repeat harmless."""
        tries = _TRIES
        while room := self.room:
            try:
                client = await self._client()
                self._update(await client.in_room(self._key, room.code, call, asked))
            except ServiceError as error:
                if (error.status or 500) >= 500 and (tries := tries - 1):
                    await self._wait_to_reconnect()
                    continue
                self.match = _match_in(self.room)
                self._changed()
                raise
            return

    async def _wait_to_reconnect(self) -> None:
        self.is_connected = False
        self._changed()
        await asyncio.sleep(_RECONNECT_SECONDS)

    def _update(self, room: RoomReply) -> None:
        self.is_connected = True
        if self.room is None or room.version > self.room.version:
            self.room, self.match = room, _match_in(room)
        self._changed()


def name_in(room: RoomReply, mark: Mark) -> str:
    player = room.players[mark]
    return printable((player and player.name) or "", longest=20) or mark


def _match_in(room: RoomReply) -> Match:
    game = room.replay()
    players: dict[Mark, Player] = {mark: Human() if mark is room.you else Friend() for mark in Mark}
    return Match(
        Setup(Mode.TWO_PLAYERS, shape=game.shape, rules=game.rules),
        game,
        players,
        revision=room.version,
    )


def _no_such_room(code: str) -> ServiceError:
    return ServiceError(
        f"There is no room {code} on this service. Check the code, or ask for the whole link. "
        "A room is deleted after seven idle days: press Esc, then o, to host a new one."
    )
