"""What a thousand waiters in 500 rooms cost, and how soon a move reaches the other player.

python -m benchmarks.rooms
"""

import asyncio
import resource
import time
from statistics import median
from uuid import uuid4

import psutil

from benchmarks.serving import call, fresh_service, megabytes_of

ROOMS = 500
MOVES = 100
IDLE_SECONDS = 30  # longer than a wait, so that every waiter asks again


async def new_room(url: str) -> tuple[str, list[str]]:
    keys = [uuid4().hex, uuid4().hex]
    *_, room = await call(url, "/v1/rooms", {"width": 19, "height": 19, "k": 19}, keys[0])
    await call(url, f"/v1/rooms/{room['code']}/join", {}, keys[1])
    return f"/v1/rooms/{room['code']}", keys


async def wait(url: str, path: str, key: str) -> None:
    while True:
        status, *_ = await call(url, f"{path}?after=2", key=key)
        assert status == 200


async def milliseconds_to_hear(url: str) -> float:
    (path, keys), times = await new_room(url), []
    for move in range(MOVES):
        version = move + 2
        hearing = asyncio.create_task(call(url, f"{path}?after={version}", key=keys[1 - move % 2]))
        await asyncio.sleep(0.03)
        start, asked = time.perf_counter(), {"move": move, "version": version}
        moving = asyncio.create_task(call(url, f"{path}/moves", asked, keys[move % 2]))
        assert (await hearing)[2]["moves"][-1] == move
        times.append(1000 * (time.perf_counter() - start))
        await moving
    return median(times)


async def measure(url: str, service: psutil.Process) -> None:
    alone, waiters = await milliseconds_to_hear(url), []
    for _ in range(ROOMS):
        path, keys = await new_room(url)
        waiters += [asyncio.create_task(wait(url, path, key)) for key in keys]
    await asyncio.sleep(6)
    service.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    print(
        f"{len(waiters):,} wait: {service.cpu_percent()}% of a core, {megabytes_of(service):.0f} MB"
    )
    crowded = await milliseconds_to_hear(url)
    print(f"A move is heard in: {alone:.1f} ms alone, {crowded:.1f} ms now: {crowded / alone:.2f}×")
    assert not any(each.done() for each in waiters)


def main() -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with fresh_service() as service:
        asyncio.run(measure(service.url, psutil.Process(service.process.pid)))


if __name__ == "__main__":
    main()
