"""The processes that run timed searches, so that nothing else waits for them."""

import asyncio
import itertools
import logging
import math
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ttt_engine import Limit
from ttt_service.errors import BusyError

T = TypeVar("T")

SEARCHES_A_CORE = 16
GRACE_SECONDS = 4  # a process that is this late with an answer is replaced

log = logging.getLogger(__name__)


class _LostError(Exception):
    """The process died, or was ended, before it answered."""


class SearchPool:
    """A process for each core, started on first need. A crowd shares them, and thinks less."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._workers: list[_Worker] = []

    async def run(self, search: Callable[[Limit], T], limit: Limit) -> T:
        """Cancelling this stops the search."""
        seconds = limit.deadline - time.monotonic()
        for _ in range(2):
            worker = self._least_busy()
            try:
                async with asyncio.timeout(max(seconds, 0) + GRACE_SECONDS):
                    return await worker.run(search, limit)
            except (_LostError, TimeoutError):
                if worker in self._workers:
                    log.warning("A search process died or hung. It is being replaced.")
                    self._workers.remove(worker)
                    worker.kill()
                limit = replace(limit, deadline=time.monotonic() + seconds)
        raise BusyError("the search process failed twice: try again shortly")

    def close(self) -> None:
        """End the processes now: nobody is left to read what they find."""
        while self._workers:
            self._workers.pop().kill()

    def _least_busy(self) -> "_Worker":
        if len(self._workers) < self._cores and all(each.searches for each in self._workers):
            self._workers.append(_Worker())
        worker = min(self._workers, key=lambda each: len(each.searches))
        if len(worker.searches) >= SEARCHES_A_CORE:
            most = self._cores * SEARCHES_A_CORE
            raise BusyError(f"the service is busy with {most} searches: try again shortly")
        return worker


class _Worker:
    """Its pipes are read and written in threads, so that a hung process cannot hang this one."""

    def __init__(self) -> None:
        self.searches: dict[int, Future[Any]] = {}
        self._numbers = itertools.count()
        self._has_ended = False
        self._process = subprocess.Popen(
            # -P keeps files in the current folder from being imported.
            [sys.executable, "-P", "-m", "ttt_service.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._sender = ThreadPoolExecutor(1)
        threading.Thread(target=self._receive, daemon=True).start()

    async def run(self, search: Callable[[Limit], T], limit: Limit) -> T:
        number, answer = next(self._numbers), Future[T]()
        self.searches[number] = answer
        try:
            if self._has_ended:
                raise _LostError
            self._sender.submit(self._send, pickle.dumps((number, (search, limit))))
            return await asyncio.wrap_future(answer)
        except asyncio.CancelledError:
            self._sender.submit(self._send, pickle.dumps((number, None)))
            raise
        finally:
            del self.searches[number]

    def kill(self) -> None:
        self._process.kill()

    def _send(self, message: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(message)
        self._process.stdin.flush()

    def _receive(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError, OSError), self._process:
            while True:
                number, found = pickle.load(self._process.stdout)
                _settle(self.searches.get(number), found)
        self._has_ended = True
        for answer in list(self.searches.values()):
            _settle(answer, _LostError())


def _settle(answer: Future[Any] | None, found: object) -> None:
    with suppress(InvalidStateError):  # its caller has gone
        if answer and isinstance(found, Exception):
            answer.set_exception(found)
        elif answer:
            answer.set_result(found)


def usable_cores(cgroups: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, or fewer if a container's quota allows fewer."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for files in ("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"):  # v2, then v1
        with suppress(OSError):
            quota, period = " ".join((cgroups / name).read_text() for name in files).split()
            if quota.isdecimal():
                cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
