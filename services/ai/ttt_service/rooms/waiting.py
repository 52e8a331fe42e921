"""Wakes those who wait for a room to change. A waiter holds no thread and no connection.

A change that this process makes wakes them at once. Those of other processes are found by reading
the awaited rooms' versions a few times a second: LISTEN would not work behind PgBouncer, or on
SQLite. Versions are compared, not times, so a slow commit or a paused process cannot hide a change.
The same round settles each room whose deadline has come, so a flag falls with nobody asking.
"""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ttt_service.errors import StorageUnavailableError
from ttt_service.rooms.reading import Reading
from ttt_service.storage import Storage

_POLL_SECONDS = 0.2
_REMEMBER_SECONDS = 120  # so a room that has been deleted is found to be gone


@dataclass(eq=False)
class Waiter:
    after: int
    woken: asyncio.Future[None] = field(default_factory=asyncio.Future)
    latest: Reading | None = None
    known: int = 0  # the version of `latest`
    due: float = math.inf  # its next deadline, by `time.monotonic`


class Waiters:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_code: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._last_read: dict[str, Reading] = {}
        self._polling: asyncio.Task[None] | None = None

    @contextmanager
    def expecting(self, code: str, after: int) -> Iterator[Waiter]:
        """Woken once the room is past version `after`. Enter before reading it, to miss nothing."""
        waiter = Waiter(after)
        self._by_code[code].add(waiter)
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            yield waiter
        finally:
            self._by_code[code].remove(waiter)
            if not self._by_code[code]:
                del self._by_code[code]

    def last_read(self, code: str, version: int) -> Reading | None:
        """The room at this version, to begin a wait without a read. The poll finds any newer."""
        reading = self._last_read.get(code)
        is_usable = reading and reading.room.version == version and reading.due > time.monotonic()
        return reading if is_usable else None

    def tell(self, reading: Reading) -> None:
        if reading.room.code in self._by_code or reading.room.code in self._last_read:
            self._last_read[reading.room.code] = reading
        for waiter in self._by_code.get(reading.room.code, ()):
            if reading.room.version >= waiter.known:
                waiter.latest, waiter.known, waiter.due = reading, reading.room.version, reading.due
            if reading.room.version > waiter.after and not waiter.woken.done():
                waiter.woken.set_result(None)

    async def _poll(self) -> None:
        forget_at = time.monotonic() + _REMEMBER_SECONDS
        while self._by_code:
            await asyncio.sleep(_POLL_SECONDS)
            if (now := time.monotonic()) > forget_at:
                self._last_read.clear()
                forget_at = now + _REMEMBER_SECONDS
            # A room that is due is read whatever its version.
            known = {
                code: min([0 if each.due <= now else each.known for each in waiters])
                for code, waiters in self._by_code.items()
            }
            try:
                for reading in await (await self._storage.rooms()).newer_than(known):
                    self.tell(reading)
            except StorageUnavailableError:
                self._last_read.clear()  # so that a waiter's next call is told of it
        self._last_read.clear()
