"""A thread for each transaction or search must not cost a heap for each."""

import platform
import subprocess
import sys

import pytest

THREADS_AT_ONCE = """
import ctypes, threading
together = threading.Barrier(5)
for _ in range(4):
    threading.Thread(target=lambda: (bytes(1000), together.wait())).start()
together.wait()
ctypes.CDLL(None).malloc_stats()
"""


def heaps_after(setup):
    command = [sys.executable, "-I", "-c", setup + THREADS_AT_ONCE]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    return run.stderr.count("Arena ")


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has these heaps")
def test_threads_share_one_heap(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    assert heaps_after("") > 1
    assert heaps_after("from ttt_service import heap; heap.share_between_threads()") == 1
