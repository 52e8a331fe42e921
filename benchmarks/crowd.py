"""Many players at once on 15×15 Hard, each thinking for 1 to 5 seconds between moves.

    python -m benchmarks.crowd [--seconds 30] [--players 1 20 200]

A crowd is seldom refused: it gets a weaker opponent. A move does not say how far it searched, so
every other turn is a hint, which does, and has the same second to think in.
"""

import argparse
import asyncio
import time
from collections import defaultdict
from random import Random
from statistics import median
from typing import Any

import psutil

from benchmarks.serving import call, describe, fresh_service, megabytes_with_children, quiet_game
from tests.support.api import game
from ttt_engine.large.levels import LADDER
from ttt_service.pool import usable_cores
from ttt_shared import Shape

GOMOKU = Shape(15, 15, 5)
POSITIONS = [describe(quiet_game(GOMOKU, 6, Random(seed))[1]) for seed in range(100)]


async def warm_up(url: str) -> None:
    """Open the database, and start every search process."""
    await call(url, "/ready")
    await asyncio.gather(*(call(url, "/v1/move", each) for each in POSITIONS[: usable_cores()]))


async def crowd(url: str, service: psutil.Process, players: int, seconds: float) -> None:
    until, peak = time.monotonic() + seconds, 0.0
    searched: list[int] = []
    times: defaultdict[str, list[float]] = defaultdict(list)

    async def timed(kind: str, path: str, body: object = None) -> Any:
        start = time.monotonic()
        status, headers, reply = await call(url, path, body)
        assert status < 400 or b"retry-after" in headers
        times[f"{kind} {status}"].append(time.monotonic() - start)
        return reply

    async def player(rng: Random) -> None:
        await asyncio.sleep(rng.uniform(1, 5))
        while time.monotonic() < until:
            hint = await timed("15×15 hint", "/v1/analysis", rng.choice(POSITIONS))
            if hint.get("outcome") == "unknown":  # a proof ends its search early
                searched.append(hint["visited"])
            await asyncio.sleep(rng.uniform(1, 5))
            await timed("15×15 move", "/v1/move", rng.choice(POSITIONS))
            await asyncio.sleep(rng.uniform(1, 5))

    async with asyncio.TaskGroup() as group:
        for seed in range(players):
            group.create_task(player(Random(seed)))
        while time.monotonic() < until:
            await timed("3×3 move", "/v1/move", {"board": "X........"})
            await timed("save", "/v1/games", game())
            await timed("health", "/health")
            peak = max(peak, megabytes_with_children(service))
            await asyncio.sleep(0.5)
    print(f"\n{players} players; the service and its search processes took {peak:.0f} MB")
    for kind, taken in sorted(times.items()):
        print(f"{kind:16}{len(taken):6} × median {median(taken):.3f} s, worst {max(taken):.3f} s")
    if searched:
        print(f"positions searched: median {median(searched):,.0f}, worst {min(searched):,}")


async def dropped(url: str, service: psutil.Process) -> None:
    def work_done() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in service.children())

    searches = [call(url, "/v1/analysis", body | {"time_ms": 10_000}) for body in POSITIONS[:4]]
    await asyncio.gather(
        *(asyncio.wait_for(each, 0.3) for each in searches), return_exceptions=True
    )
    await asyncio.sleep(0.5)
    before = work_done()
    await asyncio.sleep(1)
    print(f"\nFrom 0.5 s after four searches were dropped: {work_done() - before:.2f} s of work")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--players", type=int, nargs="+", default=[1, 20, 200])
    asked = parser.parse_args()
    print(*(f"Level {level} searches {LADDER[level].positions:,}." for level in (5, 6, 7)))
    with fresh_service() as service:
        process = psutil.Process(service.process.pid)
        asyncio.run(warm_up(service.url))
        for players in asked.players:
            asyncio.run(crowd(service.url, process, players, asked.seconds))
        asyncio.run(dropped(service.url, process))


if __name__ == "__main__":
    main()
