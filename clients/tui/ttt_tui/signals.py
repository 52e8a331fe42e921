"""The ways in which a program is asked to end, other than by Ctrl-C."""

import signal
from collections.abc import Callable
from types import FrameType
from typing import Any


def _as_ctrl_c(_: int, frame: FrameType | None) -> None:
    """Calls whichever handler Ctrl-C has now, so that asyncio can cancel its tasks cleanly."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def on_ending(handler: Callable[..., Any] = _as_ctrl_c) -> None:
    """Have `handler` called on `kill`, and when the terminal is closed."""
    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handler)
