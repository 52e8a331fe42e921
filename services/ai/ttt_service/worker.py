"""A search process: `python -m ttt_service.worker`. `pool` starts it and talks to it in pickles.

Each search runs in a thread of its own and stops by the clock, so searches that share this process
think less, but none is late. The time is shared between addresses, and then among the searches of
each. The process leaves when its standard input closes.
"""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import ttt_service.answers  # noqa: F401  # loaded while still at full priority
from ttt_engine import Limit
from ttt_service import heap
from ttt_service.errors import RefusalError

_NICENESS = 5  # so that the service's own process comes first
_SWITCH_SECONDS = 0.002
_LONGEST_PAUSE_SECONDS = 0.1  # a pause may overrun the search's deadline

_running: dict[int, "_Throttle"] = {}
_replying = threading.Lock()


class _Throttle:
    """Stops one search, or slows it. Threads have no priorities, so slowing is by pauses."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.stop = threading.Event()
        self._time_used = 0.0  # by the search's thread, until its last pause
        self._next_pause = 0.0

    def is_stopped(self) -> bool:
        """The search calls this often, in its own thread."""
        if time.monotonic() >= self._next_pause:
            self._give_way()
            self._next_pause = time.monotonic() + _SWITCH_SECONDS
        return self.stop.is_set()

    def _give_way(self) -> None:
        """Pause for so long that this address's searches together get about one address's share."""
        addresses = [each.address for each in list(_running.values())]
        own, callers = addresses.count(self.address), len(set(addresses))
        before, self._time_used = self._time_used, time.thread_time()
        if own > 1 and callers > 1:
            pause = (self._time_used - before) * (own - 1) * callers
            self.stop.wait(min(pause, _LONGEST_PAUSE_SECONDS))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the service's to handle
    heap.share_between_threads()
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, job = pickle.load(sys.stdin.buffer)
            if job:
                search, limit, address = job
                _running[number] = _Throttle(address)
                threading.Thread(target=_search, args=(number, search, limit)).start()
            elif throttle := _running.get(number):
                throttle.stop.set()
    os._exit(0)


def _search(number: int, search: Callable[[Limit], object], limit: Limit) -> None:
    try:
        found = search(replace(limit, is_stopped=_running[number].is_stopped))
    except RefusalError as refusal:
        found = refusal
    except Exception:
        found = RuntimeError(traceback.format_exc())
    del _running[number]
    with _replying, suppress(BrokenPipeError):
        sys.stdout.buffer.write(pickle.dumps((number, found)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
