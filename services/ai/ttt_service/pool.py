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
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ttt_engine import Limit
from ttt_service import limit_log
from ttt_service.errors import BusyError

T = TypeVar("T")

SEARCHES_A_CORE = 16
GRACE_SECONDS = 4  # a process that is this late with an answer is replaced

_numbers = itertools.count()  # of searches, in the order that they began

log = logging.getLogger(__name__)


class _LostError(Exception):
    """The process died, or was ended, before it answered."""


class _Search(NamedTuple):
    address: str  # of its caller
    answer: Future[Any]


class SearchPool:
    """A process for each core, started on first need. A crowd shares them, and thinks less.

    One address may fill the pool, but its searches then give way to those of other addresses.
    """

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._workers: list[_Worker] = []

    async def run(self, search: Callable[[Limit], T], limit: Limit, address: str) -> T:
        """Cancelling this stops the search."""
        seconds = limit.deadline - time.monotonic()
        for _ in range(2):
            worker = self._worker_for(address)
            try:
                async with asyncio.timeout(max(seconds, 0) + GRACE_SECONDS):
                    return await worker.run(search, limit, address)
            except (_LostError, TimeoutError):
                self._replace(worker)
                limit = replace(limit, deadline=time.monotonic() + seconds)
        raise BusyError("the search process failed twice: try again shortly")

    def close(self) -> None:
        """End the processes now: nobody is left to read what they find."""
        while self._workers:
            self._workers.pop().kill()

    def _worker_for(self, address: str) -> "_Worker":
        for ended in [each for each in self._workers if each.has_ended]:
            self._replace(ended)
        if len(self._workers) < self._cores and all(each.searches for each in self._workers):
            self._workers.append(_Worker())
        worker = min(self._workers, key=lambda each: len(each.searches))
        return worker if len(worker.searches) < SEARCHES_A_CORE else self._make_way_for(address)

    def _make_way_for(self, address: str) -> "_Worker":
        """End the newest search of the address that has most, if that evens out the shares."""
        running = [
            (number, search.address, worker)
            for worker in self._workers
            for number, search in worker.searches.items()
        ]
        held = Counter(holder for _, holder, _ in running)
        number, holder, worker = max(running, key=lambda each: (held[each[1]], each[0]))
        limit_log.reached("%d searches are running, %d for %s.", len(running), held[holder], holder)
        busy = BusyError(f"the service is busy with {len(running)} searches: try again shortly")
        if held[holder] <= held[address] + 1:
            raise busy
        worker.stop(number, busy)
        return worker

    def _replace(self, worker: "_Worker") -> None:
        if worker in self._workers:
            log.warning("A search process died or hung. It is being replaced.")
            self._workers.remove(worker)
            worker.kill()
            # First in line, since whatever ended that one may be ending the others too.
            self._workers.insert(0, _Worker())


class _Worker:
    """Its pipes are read and written in threads, so that a hung process cannot hang this one."""

    def __init__(self) -> None:
        self.searches: dict[int, _Search] = {}
        self.has_ended = False
        self._process = subprocess.Popen(
            # -P keeps files in the current folder from being imported.
            [sys.executable, "-P", "-m", "ttt_service.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._sender = ThreadPoolExecutor(1)
        threading.Thread(target=self._receive, daemon=True).start()

    async def run(self, search: Callable[[Limit], T], limit: Limit, address: str) -> T:
        number, answer = next(_numbers), Future[T | Exception]()
        self.searches[number] = _Search(address, answer)
        answered = asyncio.wrap_future(answer)
        answered.add_done_callback(lambda _: self.searches.pop(number, None))
        if self.has_ended:
            _settle(self.searches[number], _LostError())
        self._sender.submit(self._send, pickle.dumps((number, (search, limit, address))))
        try:
            found = await asyncio.shield(answered)
        except asyncio.CancelledError:
            # It keeps its place until it has stopped, or a caller who keeps hanging up could
            # start searches faster than the process ends them.
            self._sender.submit(self._send, pickle.dumps((number, None)))
            asyncio.get_running_loop().call_later(GRACE_SECONDS, answered.cancel)
            raise
        if isinstance(found, Exception):
            raise found
        return found

    def stop(self, number: int, refusal: BusyError) -> None:
        """End a search early. Its caller gets `refusal`."""
        _settle(self.searches.pop(number), refusal)
        self._sender.submit(self._send, pickle.dumps((number, None)))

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
        self.has_ended = True
        for search in list(self.searches.values()):
            _settle(search, _LostError())


def _settle(search: _Search | None, found: object) -> None:
    if search:
        with suppress(InvalidStateError):  # it was settled, or given up, just before
            search.answer.set_result(found)


def usable_cores(cgroups: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, or fewer if a container's quota allows fewer."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for files in ("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"):  # v2, then v1
        with suppress(OSError):
            quota, period = " ".join((cgroups / name).read_text() for name in files).split()
            if quota.isdecimal():
                cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores
