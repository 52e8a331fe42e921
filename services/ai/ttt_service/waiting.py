"""Wakes those who wait for a room to change. A waiter holds no thread and no connection.

A change that this process makes wakes them at once. Those of other processes are found by reading
the awaited rooms' versions a few times a second: LISTEN would not work behind PgBouncer, or on
SQLite. No clock is compared, so a slow commit or a paused process cannot hide a change.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ttt_service.errors import StorageUnavailableError
from ttt_service.referee import Room
from ttt_service.storage import Storage

_POLL_SECONDS = 0.2


class Waiters:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_code: defaultdict[str, dict[asyncio.Future[Room], int]] = defaultdict(dict)
        self._polling: asyncio.Task[None] | None = None

    @contextmanager
    def expecting(self, code: str, after: int) -> Iterator[asyncio.Future[Room]]:
        """The room, once its version is past `after`. Enter before reading it, to miss nothing."""
        news: asyncio.Future[Room] = asyncio.Future()
        self._by_code[code][news] = after
        if self._polling is None or self._polling.done():
            self._polling = asyncio.create_task(self._poll())
        try:
            yield news
        finally:
            del self._by_code[code][news]
            if not self._by_code[code]:
                del self._by_code[code]

    def tell(self, room: Room) -> None:
        for news, after in self._by_code.get(room.code, {}).items():
            if room.version > after and not news.done():
                news.set_result(room)

    async def _poll(self) -> None:
        while self._by_code:
            await asyncio.sleep(_POLL_SECONDS)
            seen = {code: min(waiters.values()) for code, waiters in self._by_code.items()}
            with suppress(StorageUnavailableError):  # a waiter's next call is told of it
                for room in await (await self._storage.rooms()).newer_than(seen):
                    self.tell(room)
