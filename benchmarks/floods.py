"""How a player fares while another address floods the service, and how a class of thirty does.

    python -m benchmarks.floods [--beside FOLDER]

Each caller has a loopback address of its own, as Linux allows. FOLDER has the `ttt-service` of
another release, which is measured in the same run.
"""

import argparse
import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from uuid import uuid4

from benchmarks.serving import call, describe, fresh_service, quiet_game
from tests.support.service import BIN
from ttt_service.pool import SEARCHES_A_CORE, usable_cores
from ttt_service.storage.rooms import MAX_ROOMS
from ttt_shared import Shape

SECONDS = 10
FLOODER, PLAYER = "127.0.0.2", "127.0.0.3"
CLASS_SIZE = 30
POSITIONS = [describe(quiet_game(Shape(15, 15, 5), 6, Random(seed))[1]) for seed in range(100)]
PUZZLE_OF_THE_DAY = {"width": 15, "height": 15, "k": 5, "win_in": 3, "seed": 20270101}
LONG_PUZZLE = {"width": 19, "height": 19, "k": 9, "win_in": 5}


class Tally:
    """The calls that come from the address `PLAYER`."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._calls: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)

    async def call(self, kind: str, path: str, body: object) -> None:
        start = time.monotonic()
        status, _ = await call(self.url, path, body, uuid4().hex, PLAYER)
        self._calls[kind].append((status, time.monotonic() - start))

    def show(self) -> None:
        for kind, calls in self._calls.items():
            statuses, times = zip(*calls, strict=True)
            counts = ", ".join(f"{n} × {status}" for status, n in sorted(Counter(statuses).items()))
            print(f"  {kind:18}{counts:22}median {median(times):.2f} s, worst {max(times):.2f} s")


async def warm_up(url: str) -> None:
    """Open the database, and start every search process."""
    await call(url, "/ready")
    await asyncio.gather(*(call(url, "/v1/move", each) for each in POSITIONS[: usable_cores()]))


async def play_beside(flood: Callable[[], Awaitable[object]], callers: int, tally: Tally) -> None:
    async def keep_flooding() -> None:
        while True:
            await flood()

    flooding = [asyncio.create_task(keep_flooding()) for _ in range(callers)]
    await asyncio.sleep(2)
    until, turns = time.monotonic() + SECONDS, count()
    while time.monotonic() < until:
        position = POSITIONS[next(turns) % len(POSITIONS)]
        await tally.call("level 2 move", "/v1/move", position | {"level": 2})
        await tally.call("hosting", "/v1/rooms", {})
        await asyncio.sleep(0.2)
    assert not any(each.done() for each in flooding)
    for each in flooding:
        each.cancel()


async def flood_of_searches(tally: Tally, patience: float | None = None) -> None:
    """Twice as many callers as the pool holds, asking for long puzzles and long analyses.

    With `patience`, each hangs up after so many seconds, and asks again.
    """
    rng = Random(0)

    async def search() -> None:
        analysis = rng.choice(POSITIONS) | {"time_ms": 10_000}
        path, body = rng.choice([("/v1/puzzle", LONG_PUZZLE), ("/v1/analysis", analysis)])
        with suppress(TimeoutError):
            await asyncio.wait_for(call(tally.url, path, body, source=FLOODER), patience)
        await asyncio.sleep(0.05)

    await play_beside(search, 2 * SEARCHES_A_CORE * usable_cores(), tally)


async def flood_of_rooms(tally: Tally) -> None:
    """It has asked for every room that there is before the player comes, and goes on."""

    async def host(times: int = 1) -> None:
        for _ in range(times):
            await call(tally.url, "/v1/rooms", {}, uuid4().hex, FLOODER)

    await asyncio.gather(*(host(MAX_ROOMS // 4) for _ in range(4)))
    await play_beside(host, 32, tally)


async def a_class(tally: Tally) -> None:
    """All at once they ask for the puzzle of the day, then host, then play Hard."""

    async def play(rng: Random, until: float) -> None:
        while time.monotonic() < until:
            await tally.call("Hard move", "/v1/move", rng.choice(POSITIONS))
            await asyncio.sleep(rng.uniform(1, 5))

    for asked in (
        ("puzzle of the day", "/v1/puzzle", PUZZLE_OF_THE_DAY),
        ("hosting", "/v1/rooms", {}),
    ):
        await asyncio.gather(*(tally.call(*asked) for _ in range(CLASS_SIZE)))
    until = time.monotonic() + SECONDS
    await asyncio.gather(*(play(Random(seed), until) for seed in range(CLASS_SIZE)))


TRIALS = {
    "searches": flood_of_searches,
    "hang-ups": partial(flood_of_searches, patience=0.3),
    "rooms": flood_of_rooms,
    "class": a_class,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    parser.add_argument("--only", choices=TRIALS)
    asked = parser.parse_args()
    for name in [asked.only] if asked.only else TRIALS:
        for programs in filter(None, (BIN, asked.beside)):
            with fresh_service(programs) as service:
                asyncio.run(warm_up(service.url))
                asyncio.run(TRIALS[name](tally := Tally(service.url)))
                print(f"{name}, {'this release' if programs == BIN else 'the other release'}:")
                tally.show()
                for line in service.log.read_text().splitlines()[1:]:
                    print(f"  logged: {line}")


if __name__ == "__main__":
    main()
