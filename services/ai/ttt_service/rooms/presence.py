"""Keeps players present in their rooms, without a write for each of their calls.

A player is absent once the stored time of their last call is `SILENCE_MS` old. Each process notes
the calls that it hears, and stores the latest just before that, for all its rooms in one write.
"""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from ttt_service.errors import StorageUnavailableError
from ttt_service.rooms.referee import SILENCE_MS, Room
from ttt_service.storage import Storage
from ttt_shared import Mark

_TICK_SECONDS = 1.0
_MARGIN_MS = 6_000  # for a tick, and the slowest write


class _Call(NamedTuple):
    heard_at: int  # by the database's clock
    store_at: float  # by `time.monotonic`


class Presence:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._unstored: dict[tuple[str, Mark], _Call] = {}
        self._storing: asyncio.Task[None] | None = None

    def hear(self, room: Room, mark: Mark, now: int) -> None:
        spare_ms = room.seats[mark].seen_at + SILENCE_MS - _MARGIN_MS - now
        self._unstored[room.code, mark] = _Call(now, time.monotonic() + spare_ms / 1000)
        if self._storing is None or self._storing.done():
            self._storing = asyncio.create_task(self._keep_storing())

    def has_heard(self, code: str, mark: Mark, since: int) -> bool:
        call = self._unstored.get((code, mark))
        return call is not None and call.heard_at >= since

    async def _keep_storing(self) -> None:
        while self._unstored:
            await asyncio.sleep(_TICK_SECONDS)
            now = time.monotonic()
            due = [seat for seat, call in self._unstored.items() if call.store_at <= now]
            if seen := {seat: self._unstored.pop(seat).heard_at for seat in due}:
                with suppress(StorageUnavailableError):  # a player's next call makes up for it
                    await (await self._storage.rooms()).note_seen(seen)
