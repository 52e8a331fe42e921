"""What the service's benchmarks share."""

import asyncio
import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

import psutil

from tests.support.service import BIN, Service
from ttt_engine.threats import winning_squares
from ttt_shared import Position, Shape

MEGABYTE = 1024 * 1024


@contextmanager
def fresh_service(programs: Path = BIN, **variables: str) -> Iterator[Service]:
    """A real `ttt-service` with an empty data folder, and no limit on writes."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder), programs=programs, TTT_WRITE_RATE="0", **variables) as service,
    ):
        yield service


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def megabytes_of(process: psutil.Process) -> float:
    return process.memory_info().rss / MEGABYTE


async def call(
    url: str, path: str, body: object = None, key: str = "", source: str = "127.0.0.1"
) -> tuple[int, Any]:
    """The status and the JSON of one request. httpx would be the bottleneck of a crowd."""
    content = b"" if body is None else json.dumps(body).encode()
    head = f"{'POST' if content else 'GET'} {path} HTTP/1.1\r\nHost: ttt\r\nConnection: close\r\n"
    head += f"Authorization: Bearer {key or 'k' * 16}\r\nContent-Length: {len(content)}\r\n\r\n"
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", int(url.rpartition(":")[2]), local_addr=(source, 0)
    )
    try:
        writer.write(head.encode() + content)
        headers, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    return int(headers.split()[1]), json.loads(reply)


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
