"""What the service's benchmarks share."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psutil

from tests.support.service import Service
from ttt_engine.reasons import winning_squares
from ttt_shared import Position, Shape

MEGABYTE = 1024 * 1024


@contextmanager
def fresh_service(**variables: str) -> Iterator[Service]:
    """A real `ttt-service` with an empty data folder, and no limit on writes."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder), TTT_WRITE_RATE="0", **variables) as service,
    ):
        yield service


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def megabytes_of(process: psutil.Process) -> float:
    return process.memory_info().rss / MEGABYTE


def quiet_game(shape: Shape, length: int, rng: Random) -> tuple[list[int], Position]:
    """Up to `length` random moves, after which neither side has all but one of a line."""
    position, moves = Position.empty(shape), []
    for index in rng.sample(range(shape.size), shape.size):
        if len(moves) == length:
            break
        after = position.play(index)
        if not after.is_over and not winning_squares(after, position.to_move):
            position = after
            moves.append(index)
    return moves, position


def describe(position: Position) -> dict[str, object]:
    return {"board": position.cells, "width": position.shape.width, "k": position.shape.k}
