"""How pages, statistics and export scale from 10,000 to 100,000 games under one key.

    python -m benchmarks.records [--postgres]

Each size has a service and a database of its own, and their timings alternate.
"""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median

import httpx
import psutil

from benchmarks.serving import fresh_service, megabytes_of, seconds_of
from tests.support.api import DRAW, LOST, WON, connect, game, import_games, ok
from tests.support.postgres import Postgres

SIZES = (10_000, 100_000)
PAGE = 50


class History:
    def __init__(self, client: httpx.Client, pid: int, size: int) -> None:
        self._client, self._process, self._size = client, psutil.Process(pid), size
        self.export_growth = 0.0
        start = datetime(2025, 1, 1, tzinfo=UTC)
        games = [
            game((WON, LOST, DRAW)[place % 3], played_at=f"{start + timedelta(minutes=place)}")
            for place in range(size)
        ]
        for place in range(0, size, 1_000):
            ok(import_games(client, games[place : place + 1_000]))
        self._last_cursor = ""
        while cursor := self._page(self._last_cursor)["next"]:
            self._last_cursor = cursor

    def first_page(self) -> None:
        self._page("")

    def last_page(self) -> None:
        self._page(self._last_cursor)

    def statistics(self) -> None:
        stats = ok(self._client.get("/v1/stats"))
        assert stats["won"] + stats["lost"] + stats["draw"] == self._size

    def export(self) -> None:
        before, lines = self.megabytes(), 0
        with self._client.stream("GET", "/v1/games/export") as reply:
            for chunk in reply.iter_bytes():
                lines += chunk.count(b"\n")
                self.export_growth = max(self.export_growth, self.megabytes() - before)
        assert lines == self._size

    def megabytes(self) -> float:
        return megabytes_of(self._process)

    def _page(self, cursor: str) -> dict:
        page = ok(self._client.get("/v1/games", params={"limit": PAGE, "cursor": cursor}))
        assert len(page["games"]) == PAGE
        return page


def compare(
    histories: list[History], actions: list[Callable[[History], None]], rounds: int
) -> None:
    calls = [partial(action, history) for action in actions for history in histories]
    timings = [[seconds_of(call) for call in calls] for _ in range(rounds)]
    medians = (1000 * median(column) for column in zip(*timings, strict=True))
    for action in actions:
        small, large = next(medians), next(medians)
        name = f"{action.__name__.replace('_', ' ')}, ms"
        print(f"{name:24}{small:10,.1f}{large:10,.1f}{large / small:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    with ExitStack() as stack:
        postgres = parser.parse_args().postgres and stack.enter_context(Postgres())
        histories = []
        for size in SIZES:
            database = postgres.new_database() if postgres else ""
            service = stack.enter_context(fresh_service(TTT_DATABASE_URL=database))
            client = stack.enter_context(connect(service.url))
            histories.append(History(client, service.process.pid, size))

        print(f"{'games':24}{SIZES[0]:10,}{SIZES[1]:10,}{'ratio':>8}")
        compare(histories, [History.first_page, History.last_page], rounds=200)
        compare(histories, [History.export, History.statistics], rounds=7)
        print(f"{'export growth, MB':24}", *(f"{each.export_growth:9.1f}" for each in histories))
        print(f"{'service memory, MB':24}", *(f"{each.megabytes():9.1f}" for each in histories))


if __name__ == "__main__":
    main()
