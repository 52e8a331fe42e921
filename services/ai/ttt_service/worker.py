"""A search process: `python -m ttt_service.worker`. `pool` starts it and talks to it in pickles.

Each search runs in a thread of its own and stops by the clock, so searches that share this process
think less, but none is late. It leaves when its standard input closes.
"""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import ttt_service.answers  # noqa: F401  # loaded while still at full priority
from ttt_engine import Limit
from ttt_service.errors import RefusalError

_NICENESS = 5  # so that the service's own process comes first
_SWITCH_SECONDS = 0.002

_stops: dict[int, threading.Event] = {}
_replying = threading.Lock()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the service's to handle
    sys.setswitchinterval(_SWITCH_SECONDS)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, job = pickle.load(sys.stdin.buffer)
            if job:
                _stops[number] = threading.Event()
                threading.Thread(target=_search, args=(number, *job)).start()
            elif stop := _stops.get(number):
                stop.set()
    os._exit(0)


def _search(number: int, search: Callable[[Limit], object], limit: Limit) -> None:
    try:
        found = search(replace(limit, is_stopped=_stops[number].is_set))
    except RefusalError as refusal:
        found = refusal
    except Exception:
        found = RuntimeError(traceback.format_exc())
    del _stops[number]
    with _replying, suppress(BrokenPipeError):
        sys.stdout.buffer.write(pickle.dumps((number, found)))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
