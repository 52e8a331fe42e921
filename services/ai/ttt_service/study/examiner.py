"""Looks through players' newest games for mistakes, in time that nothing else wants.

A game's findings are stored in one step. So after a kill, the owner's next call takes up the rest.
"""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from functools import partial

from ttt_engine import Limit, engine_for
from ttt_service.errors import TryLaterError
from ttt_service.pool import SearchPool
from ttt_service.storage import Storage
from ttt_service.study.exercises import mistakes_in
from ttt_service.study.notebook import Mistake
from ttt_shared.wire.records import Record

_MOST_WAITING = 1_000  # owners: the others are taken up when they next call
_SECONDS_A_GAME = 120  # of the clock, on a machine that has none to spare
_LOWEST_PRIORITY = 19

log = logging.getLogger(__name__)


class Examiner:
    """One game at a time, of each waiting owner in turn."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._pool = SearchPool(1)  # its own, since a process is shared evenly by its searches
        self._waiting: dict[str, None] = {}
        self._working: asyncio.Task[None] | None = None

    def wake(self, owner: str) -> None:
        if len(self._waiting) < _MOST_WAITING:
            self._waiting[owner] = None
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def close(self) -> None:
        if self._working:
            self._working.cancel()
        self._pool.close()

    async def _work(self) -> None:
        while self._waiting:
            del self._waiting[owner := next(iter(self._waiting))]
            with suppress(TryLaterError):  # which is logged where it arises
                records = await self._storage.study(owner)
                if games := await records.unexamined():
                    await records.add_mistakes(games[0].id, await self._examine(games[0]))
                    if games[1:]:
                        self._waiting[owner] = None

    async def _examine(self, game: Record) -> list[Mistake]:
        try:
            return await self._pool.run(partial(_idly, game), Limit.of_seconds(_SECONDS_A_GAME), "")
        except RuntimeError:  # or this game would stand in the way of the rest for ever
            log.exception("The game %s could not be searched for mistakes", game.id)
            return []


def _idly(game: Record, limit: Limit) -> list[Mistake]:
    # A 3×3 game takes a millisecond, for which a beginner should not have to wait.
    if sys.platform != "win32" and not engine_for(game.shape).is_instant:
        os.nice(_LOWEST_PRIORITY)
    return mistakes_in(game, limit)
