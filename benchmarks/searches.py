"""How the service behaves around timed searches: punctuality, fairness and memory.

python -m benchmarks.searches
"""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import median

import httpx
import psutil

from benchmarks.serving import describe, fresh_service, megabytes_of, quiet_game, seconds_of
from tests.support.api import connect, ok
from ttt_service.pool import usable_cores
from ttt_shared import Position, Shape

SIZE = 2 * usable_cores()  # searches at once, to keep every core busy
LARGEST = Shape(20, 20, 5)
GAMES = [(Shape(7, 7, 5), 2), (Shape(15, 15, 5), 10), (LARGEST, 0), (LARGEST, 250)]
CROWDED_AND_OPEN = (Shape(19, 19, 9), 180)  # with a long k, no quick proof ends the search
BUDGETS_MS = (100, 1_000)
REPEATS = 3


def milliseconds(client: httpx.Client, path: str, body: dict[str, object]) -> float:
    return 1000 * seconds_of(lambda: ok(client.post(path, json=body)))


def first_search(client: httpx.Client) -> None:
    ok(client.get("/ready"))
    body = describe(Position.empty(LARGEST)) | {"difficulty": "easy"}
    first, second = (milliseconds(client, "/v1/move", body) for _ in range(2))
    print(f"Starting a search process: {first - second:.0f} ms\n")


def punctuality(client: httpx.Client) -> None:
    print("The whole reply's time / time_ms, as median and worst")
    print(f"{'board':10}{'marks':>6}{'time_ms':>8}{'move':>14}{'analysis':>14}{'review':>14}")
    for shape, length in [*GAMES, CROWDED_AND_OPEN]:
        games = [quiet_game(shape, length, Random(seed)) for seed in range(REPEATS)]
        size = {"width": shape.width, "height": shape.height, "k": shape.k}
        positions = [describe(position) for _, position in games]
        reviews = [size | {"moves": moves} for moves, _ in games]
        for budget in BUDGETS_MS:
            row = f"{shape!s:10}{len(games[0][0]):6}{budget:8}"
            for call, bodies in (("move", positions), ("analysis", positions), ("review", reviews)):
                ratios = [
                    milliseconds(client, f"/v1/{call}", body | {"time_ms": budget}) / budget
                    for body in bodies
                ]
                row += f"{median(ratios):9.2f}{max(ratios):5.2f}"
            print(row, flush=True)


def fairness(url: str, client: httpx.Client) -> None:
    def classic_move() -> float:
        times = []
        for _ in range(200):
            times.append(milliseconds(client, "/v1/move", {"board": "X........"}))
            time.sleep(0.005)
        return median(times)

    def search(until: threading.Event) -> int:
        """Keeps a search going or waiting, and counts the refusals."""
        refused = 0
        with connect(url) as searcher:
            while not until.is_set():
                reply = searcher.post("/v1/analysis", json=describe(Position.empty(LARGEST)))
                refused += reply.status_code == 503
        return refused

    idle, saturated, refused = [], [], 0
    for _ in range(7):
        idle.append(classic_move())
        with ThreadPoolExecutor(2 * SIZE) as threads:
            done = threading.Event()
            searches = [threads.submit(search, done) for _ in range(2 * SIZE)]
            time.sleep(1)
            try:
                saturated.append(classic_move())
            finally:
                done.set()
        refused += sum(each.result() for each in searches)
    ratio = median(busy / calm for busy, calm in zip(saturated, idle, strict=True))
    print(
        f"\nA 3×3 move: {median(idle):.2f} ms idle, {median(saturated):.2f} ms with the pool full"
    )
    print(f"Ratio {ratio:.2f}; {refused} searches were refused as busy meanwhile")


def memory(url: str, pid: int) -> None:
    """Each process gets dozens of shapes, then the longest searches that the service allows."""

    def search(shape: Shape, time_ms: int) -> None:
        with connect(url) as client:
            body = describe(quiet_game(shape, 2, Random(0))[1]) | {"time_ms": time_ms}
            ok(client.post("/v1/analysis", json=body))

    shapes = [Shape(width, height, 4) for width in range(4, 20) for height in range(3, 20)]
    hard = [Shape(5, 9, 5), Shape(7, 7, 5), Shape(9, 9, 6), LARGEST]
    peak = 0.0
    with ThreadPoolExecutor(SIZE) as threads:
        searches = [threads.submit(search, shape, 100) for shape in shapes]
        searches += map(partial(threads.submit, search, time_ms=10_000), hard)
        while not all(each.done() for each in searches):
            peak = max(peak, *map(megabytes_of, psutil.Process(pid).children()))
            time.sleep(0.2)
    for each in searches:
        each.result()
    print(f"\nThe largest search process, over {len(shapes)} shapes: {peak:.0f} MB")


def main() -> None:
    with fresh_service() as service, connect(service.url) as client:
        first_search(client)
        punctuality(client)
        fairness(service.url, client)
        memory(service.url, service.process.pid)


if __name__ == "__main__":
    main()
