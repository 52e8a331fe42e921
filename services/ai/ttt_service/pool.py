"""The processes that run timed searches, so that nothing else waits for them."""

import asyncio
import importlib
import logging
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from ttt_service.errors import BusyError
from ttt_service.lifeline import exit_with_parent

T = TypeVar("T")

# Searches stop by the clock, so sharing a core weakens them a little but never delays them.
SIZE = min(max(4, os.cpu_count() or 1), 16)
_WAITING_PER_WORKER = 2
_LOW_PRIORITY = 19
_BUSY = "every search process is busy: try again shortly"

log = logging.getLogger(__name__)


class SearchPool:
    """Starts its processes on first need. A search either ends on time or is refused."""

    def __init__(self, size: int = SIZE) -> None:
        self._size = size
        self._free = asyncio.Semaphore(size)
        self._waiting = 0
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, search: Callable[[], T], deadline: float) -> T:
        await self._take_turn(deadline)
        try:
            for _ in range(2):
                executor = self._executor = self._executor or self._start()
                try:
                    return await asyncio.wrap_future(executor.submit(search))
                except BrokenProcessPool:
                    if executor is self._executor:
                        log.warning("A search process died. Starting new ones.")
                        self._executor = None
            raise BusyError("the search process died twice: try again shortly")
        finally:
            self._free.release()

    def close(self) -> None:
        """End the processes now: nobody is left to read what they find."""
        if self._executor is not None:
            for process in multiprocessing.active_children():
                process.terminate()
            self._executor.shutdown(cancel_futures=True)

    async def _take_turn(self, deadline: float) -> None:
        """Wait for a free process, but for no more than a quarter of the budget."""
        if self._waiting >= self._size * _WAITING_PER_WORKER:
            raise BusyError(_BUSY)
        self._waiting += 1
        try:
            async with asyncio.timeout((deadline - time.monotonic()) / 4):
                await self._free.acquire()
        except TimeoutError:
            raise BusyError(_BUSY) from None
        finally:
            self._waiting -= 1

    def _start(self) -> ProcessPoolExecutor:
        # Not forked, because the service has threads and open connections.
        return ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the service's to handle
    exit_with_parent()
    importlib.import_module("ttt_service.answers")  # while still at full priority
    if sys.platform != "win32":
        os.nice(_LOW_PRIORITY)
