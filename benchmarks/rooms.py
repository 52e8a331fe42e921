"""What a thousand waiters in 500 rooms cost, and how soon a move or a flag reaches a player.

python -m benchmarks.rooms [--beside FOLDER] [--rooms N] [--seconds N]
python -m benchmarks.rooms --flags [--postgres]

This release's rooms all have a running clock. Those of the other release have none, and both
services run at once, so that they meet the same noise.
"""

import argparse
import asyncio
import resource
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from uuid import uuid4

import psutil

from benchmarks.serving import call, fresh_service, megabytes_of
from tests.support.postgres import Postgres
from tests.support.service import Service

MOVES = 100
FLAGS = 20


class Table:
    """A room in which X has made the first move, so that any clock is running."""

    def __init__(self, url: str, clock_seconds: int | None) -> None:
        self.url, self.clock_seconds, self.keys = url, clock_seconds, [uuid4().hex, uuid4().hex]

    async def open(self) -> "Table":
        asked, joining = {"width": 19, "height": 19, "k": 19}, {}
        if self.clock_seconds:
            asked["clock"], joining["accepts_terms"] = {"seconds": self.clock_seconds}, True
        _, room = await call(self.url, "/v1/rooms", asked, self.keys[0])
        self.path = f"/v1/rooms/{room['code']}"
        _, self.room = await call(self.url, f"{self.path}/join", joining, self.keys[1])
        self.began = time.perf_counter()
        await self.move()
        return self

    async def move(self) -> None:
        count = len(self.room["moves"])
        asked = {"move": count, "version": self.room["version"]}
        status, self.room = await call(self.url, f"{self.path}/moves", asked, self.keys[count % 2])
        assert status == 200, self.room

    async def news(self, player: int, url: str | None = None) -> dict:
        path = f"{self.path}?after={self.room['version']}"
        status, room = await call(url or self.url, path, key=self.keys[player])
        assert status == 200, room
        return room

    async def wait(self, player: int) -> None:
        while True:
            assert (await self.news(player))["version"] == self.room["version"], "a false absence"

    async def milliseconds_to_hear(self) -> float:
        count = len(self.room["moves"])
        hearing = asyncio.create_task(self.news(1 - count % 2))
        await asyncio.sleep(0.03)
        start, moving = time.perf_counter(), asyncio.create_task(self.move())
        assert (await hearing)["moves"][-1] == count
        taken = time.perf_counter() - start
        await moving
        return 1000 * taken


async def crowd(services: list[Service], rooms: int, seconds: float) -> None:
    async def new_tables() -> list[Table]:
        return [await Table(s.url, None if n else 7200).open() for n, s in enumerate(services)]

    async def delays() -> list[float]:
        tables = await new_tables()
        times = [[await each.milliseconds_to_hear() for each in tables] for _ in range(MOVES)]
        return [median(column) for column in zip(*times, strict=True)]

    processes = [psutil.Process(each.process.pid) for each in services]
    figures, waiters = {"ms to hear a move, alone": await delays()}, []
    for _ in range(rooms):
        for table in await new_tables():
            waiters += [asyncio.create_task(table.wait(player)) for player in (0, 1)]
    await asyncio.sleep(6)
    for each in processes:
        each.cpu_percent()
    await asyncio.sleep(seconds)
    figures["% of a core"] = [each.cpu_percent() for each in processes]
    figures["MB"] = [megabytes_of(each) for each in processes]
    figures["ms to hear a move"] = await delays()
    for each in waiters:
        if each.done():
            each.result()
    print(f"{2 * rooms:,} wait in {rooms:,} rooms")
    for name, (ours, *others) in figures.items():
        beside = "".join(f", and the other release {it:.1f}: {ours / it:.2f}×" for it in others)
        print(f"{name}: {ours:.1f}{beside}")


async def flags(urls: list[str]) -> None:
    """Timed from before the move that starts the clock is sent, so it errs on the late side."""
    late = []
    for _ in range(FLAGS):
        table = await Table(urls[0], clock_seconds=1).open()
        ends = await asyncio.gather(*(table.news(*each) for each in enumerate(urls)))
        assert [room["ended_by"] for room in ends] == ["time", "time"]
        late.append(1000 * (time.perf_counter() - table.began - 1))
    print(f"{FLAGS} flags reach two processes' players in {median(late):.0f} ms,", end=" ")
    print(f"and at worst in {max(late):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="the folder of another release's commands")
    parser.add_argument("--rooms", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=100, help="two rounds of presence")
    parser.add_argument("--flags", action="store_true", help="time flags across two processes")
    parser.add_argument("--postgres", action="store_true", help="with --flags, on PostgreSQL")
    asked = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with ExitStack() as stack:
        start = stack.enter_context
        if asked.flags:
            shared = (
                {"TTT_DATABASE_URL": start(Postgres()).new_database()} if asked.postgres else {}
            )
            first = start(fresh_service(**shared))
            second = start(Service(first.log.parent, TTT_WRITE_RATE="0", **shared))
            asyncio.run(flags([first.url, second.url]))
        else:
            services = [start(fresh_service())]
            if asked.beside:
                services.append(start(fresh_service(asked.beside)))
            asyncio.run(crowd(services, asked.rooms, asked.seconds))


if __name__ == "__main__":
    main()
