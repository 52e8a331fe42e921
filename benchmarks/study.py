"""How `/v1/progress` scales from 10,000 to 100,000 rated games under one key.

    python -m benchmarks.study [--postgres] [--games N]

Each size has a service and a database of its own, and their timings alternate.
"""

import argparse
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median

import httpx

from benchmarks.serving import fresh_service, seconds_of
from tests.support.api import connect, game, import_games, ok
from tests.support.postgres import Postgres

# X lets an open three become an open four, so each game that is searched gives an exercise.
MOVES = [0, 111, 14, 112, 210, 113, 224, 114, 115, 110]
ROUNDS = 7


def fill(client: httpx.Client, size: int) -> None:
    start, board = datetime(2025, 1, 1, tzinfo=UTC), {"width": 15, "height": 15, "k": 5}
    games = [
        game(MOVES, **board, human="XO"[n % 2], played_at=f"{start + timedelta(minutes=n)}")
        for n in range(size)
    ]
    for place in range(0, size, 1_000):
        ok(import_games(client, games[place : place + 1_000]))


def open_study(client: httpx.Client, size: int) -> None:
    assert ok(client.get("/v1/progress"))["rated_games"] == size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--games", type=int, default=10_000, help="the smaller size")
    arguments = parser.parse_args()
    sizes, calls, firsts = (arguments.games, 10 * arguments.games), [], []
    with ExitStack() as stack:
        postgres = arguments.postgres and stack.enter_context(Postgres())
        for size in sizes:
            database = postgres.new_database() if postgres else ""
            service = stack.enter_context(fresh_service(TTT_DATABASE_URL=database))
            fill(client := stack.enter_context(connect(service.url)), size)
            calls.append(partial(open_study, client, size))
            firsts.append(seconds_of(calls[-1]))
            while ok(client.get("/v1/progress"))["unexamined_games"]:
                time.sleep(5)
        timings = [[seconds_of(call) for call in calls] for _ in range(ROUNDS)]

    print(f"{'games':24}{sizes[0]:10,}{sizes[1]:10,}{'ratio':>8}")
    later = [median(column) for column in zip(*timings, strict=True)]
    for name, (small, large) in ("first call, ms", firsts), ("later calls, ms", later):
        print(f"{name:24}{1000 * small:10,.1f}{1000 * large:10,.1f}{large / small:8.2f}")


if __name__ == "__main__":
    main()
