"""A process for each core. None of them outlives the command, however that ends."""

import os
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Self, TypeVar

from rich.console import Console
from rich.progress import Progress

Result = TypeVar("Result")


class Workers:
    def __init__(self, cores: int) -> None:
        # Or NumPy would take every core in each worker, and its sums might vary with their number.
        for library in "OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "VECLIB_MAXIMUM":
            os.environ[f"{library}_THREADS"] = "1"
        self._pool = ProcessPoolExecutor(cores, get_context("spawn"), _follow_the_parent)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for worker in active_children():
            worker.terminate()
        self._pool.shutdown()

    def do(self, title: str, tasks: Iterable[Callable[[], Result]]) -> list[Result]:
        """The results in order. A terminal shows a progress bar meanwhile."""
        futures, console = [self._pool.submit(task) for task in tasks], Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            return [future.result() for future in bar.track(futures, description=title)]


def _follow_the_parent() -> None:
    def leave_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_it, daemon=True).start()
