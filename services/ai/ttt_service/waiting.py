"""Wakes those who wait for a room to change. A waiter holds no thread and no connection.

A change that this process makes wakes them at once. Those of other processes are found by reading
the awaited rooms' versions a few times a second: LISTEN would not work behind PgBouncer, or on
SQLite. Versions are compared, not times, so a slow commit or a paused process cannot hide a change.
The same round settles each room whose deadline has come, so a flag falls with nobody asking.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ttt_service.errors import StorageUnavailableError
from ttt_service.room_reading import Reading
from ttt_service.storage import Storage

_POLL_SECONDS = 0.2


@dataclass(eq=False)
class Waiter:
    after: int
    woken: asyncio.Future[None] = field(default_factory=asyncio.Future)
    latest: Reading | None = None

    def knows_up_to(self, now: float) -> int:
        """The version that is no news. Once a deadline has come, the room must be read again."""
        if self.latest is None:
            return self.after
        return 0 if self.latest.due <= now else self.latest.room.version


class Waiters:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_code: defaultdict[str, set[Waiter]] = defaultdict(set)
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

    def tell(self, reading: Reading) -> None:
        for waiter in self._by_code.get(reading.room.code, ()):
            if waiter.latest is None or reading.room.version >= waiter.latest.room.version:
                waiter.latest = reading
            if reading.room.version > waiter.after and not waiter.woken.done():
                waiter.woken.set_result(None)

    async def _poll(self) -> None:
        while self._by_code:
            await asyncio.sleep(_POLL_SECONDS)
            now = time.monotonic()
            seen = {
                code: min([each.knows_up_to(now) for each in waiters])
                for code, waiters in self._by_code.items()
            }
            with suppress(StorageUnavailableError):  # a waiter's next call is told of it
                for reading in await (await self._storage.rooms()).newer_than(seen):
                    self.tell(reading)
