"""Keeps a process that starts many threads from holding on to the memory that they have freed."""

import sys
from contextlib import suppress

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_between_threads() -> None:
    """glibc spreads threads over eight heaps a core, and each stays as large as it has ever been.

    That is for threads that allocate at once, which Python's seldom do. Call it before they start.
    """
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError):  # a Python without ctypes, or another libc
            import ctypes

            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
