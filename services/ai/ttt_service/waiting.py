"""Wakes those who wait for a room to change. A waiter holds no thread and no connection.

A change that this process makes wakes them at once. One look at the database, a few times a
second, finds those of other processes: LISTEN would not work behind PgBouncer, or on SQLite.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from ttt_service.errors import StorageUnavailableError
from ttt_service.referee import Room
from ttt_service.storage import Storage

_LOOK_SECONDS = 0.2
_LOOKS_TO_FORGET = 600  # so that a room which has been deleted is found to be gone


class Waiters:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._by_code: defaultdict[str, dict[asyncio.Future[Room], int]] = defaultdict(dict)
        self._latest: dict[str, Room] = {}  # kept up to date for as long as the looks go on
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

    def latest(self, code: str) -> Room | None:
        """It spares the database a read each time that an idle waiter asks again."""
        return self._latest.get(code)

    def tell(self, room: Room) -> None:
        if self._is_news(room.code, room.version):
            self._latest[room.code] = room
        for news, after in self._by_code.get(room.code, {}).items():
            if room.version > after and not news.done():
                news.set_result(room)

    def _is_news(self, code: str, version: int) -> bool:
        known = self._latest.get(code)
        return version > known.version if known else code in self._by_code

    async def _look(self) -> None:
        for looks in count(1):
            await asyncio.sleep(_LOOK_SECONDS)
            if not self._by_code or looks % _LOOKS_TO_FORGET == 0:
                self._latest.clear()
            if not self._by_code:
                return
            try:
                rooms = await self._storage.rooms()
                for room in await rooms.changed_lately(self._is_news):
                    self.tell(room)
            except StorageUnavailableError:  # a waiter's next call is told of it
                self._latest.clear()
