"""The ways in which a program is asked to end, other than by Ctrl-C."""

import signal
from collections.abc import Callable
from typing import Any


def on_ending(handler: Callable[..., Any] = signal.default_int_handler) -> None:
    """For `kill` and for a closed terminal. By default they are taken as Ctrl-C is."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handler)
