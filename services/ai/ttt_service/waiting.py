"""Wakes those who wait for a room to change. A waiter holds no thread and no connection.

A change that this process makes wakes them at once. One look at the database, a few times a
second, finds those of other processes: LISTEN would not work behind PgBouncer, or on SQLite.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ttt_service.errors import StorageUnavailableError
from ttt_service.referee import Room
from ttt_service.storage import Storage

_LOOK_SECONDS = 0.2


class Waiters:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_code: defaultdict[str, dict[asyncio.Future[Room], int]] = defaultdict(dict)
        self._looking: asyncio.Task[None] | None = None

    @contextmanager
    def expecting(self, code: str, after: int) -> Iterator[asyncio.Future[Room]]:
        """The room, once its version is past `after`. Enter before reading it, to miss nothing."""
        news: asyncio.Future[Room] = asyncio.Future()
        self._by_code[code][news] = after
        if self._looking is None or self._looking.done():
            self._looking = asyncio.create_task(self._look())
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

    def _is_awaited(self, code: str, version: int) -> bool:
        return any(version > after for after in self._by_code.get(code, {}).values())

    async def _look(self) -> None:
        while self._by_code:
            await asyncio.sleep(_LOOK_SECONDS)
            with suppress(StorageUnavailableError):  # a waiter's next call is told of it
                rooms = await self._storage.rooms()
                for room in await rooms.changed_lately(self._is_awaited):
                    self.tell(room)
