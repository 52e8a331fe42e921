"""How a key's import, pages, statistics, progress and export scale from 10,000 to 100,000 games.

    python -m benchmarks.records [--postgres] [--games N]

Each size has a service and a database of its own, and their timings alternate.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median

import httpx

from benchmarks.serving import fresh_service, seconds_of
from tests.support.api import as_export, connect, game, ok, save
from tests.support.postgres import Postgres

# X lets an open three become an open four, so each game that is searched gives an exercise.
MOVES = [0, 111, 14, 112, 210, 113, 224, 114, 115, 110]
BOARD = {"width": 15, "height": 15, "k": 5}
PAGE = 50


class History:
    """One key's rated games."""

    def __init__(self, client: httpx.Client, size: int) -> None:
        self._client, self._size = client, size
        self._last_cursor = ""

    def fill(self, other: httpx.Client) -> tuple[float, float]:
        """The seconds that its import takes, and those of another key's longest save meanwhile."""
        start = datetime(2025, 1, 1, tzinfo=UTC)
        export = as_export(
            game(MOVES, **BOARD, human="XO"[n % 2], played_at=f"{start + timedelta(minutes=n)}")
            for n in range(self._size)
        )

        def import_all() -> None:
            ok(self._client.post("/v1/games/import", content=export, timeout=600))

        save(other, game())  # which opens the database
        with ThreadPoolExecutor() as threads:
            importing, saves = threads.submit(seconds_of, import_all), []
            while not importing.done():
                saves.append(seconds_of(lambda: other.post("/v1/games", json=game())))
                time.sleep(0.05)
        return importing.result(), max(saves)

    def settle(self) -> None:
        """Find the last page, and wait until the search for mistakes is over."""
        while cursor := self._page(self._last_cursor)["next"]:
            self._last_cursor = cursor
        while ok(self._client.get("/v1/progress"))["unexamined_games"]:
            time.sleep(5)

    def first_page(self) -> None:
        self._page("")

    def last_page(self) -> None:
        self._page(self._last_cursor)

    def statistics(self) -> None:
        stats = ok(self._client.get("/v1/stats?shape=15x15:5"))
        assert stats["won"] + stats["lost"] == self._size

    def progress(self) -> None:
        assert ok(self._client.get("/v1/progress"))["rated_games"] == self._size

    def export(self) -> None:
        assert self._client.get("/v1/games/export").content.count(b"\n") == self._size

    def _page(self, cursor: str) -> dict:
        return ok(self._client.get("/v1/games", params={"limit": PAGE, "cursor": cursor}))


def show(name: str, small: float, large: float) -> None:
    print(f"{name + ', ms':24}{1000 * small:10,.1f}{1000 * large:10,.1f}{large / small:8.2f}")


def compare(histories: list[History], action: Callable[[History], None], rounds: int) -> None:
    timings = [[seconds_of(partial(action, each)) for each in histories] for _ in range(rounds)]
    show(action.__name__.replace("_", " "), *map(median, zip(*timings, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--games", type=int, default=10_000, help="the smaller size")
    asked = parser.parse_args()
    sizes, histories, imports = (asked.games, 10 * asked.games), [], []
    with ExitStack() as stack:
        postgres = asked.postgres and stack.enter_context(Postgres())
        for size in sizes:
            database = postgres.new_database() if postgres else ""
            service = stack.enter_context(fresh_service(TTT_DATABASE_URL=database))
            owner, other = (stack.enter_context(connect(service.url)) for _ in range(2))
            histories.append(history := History(owner, size))
            imports.append(history.fill(other))
            history.settle()

        print(f"{'games':24}{sizes[0]:10,}{sizes[1]:10,}{'ratio':>8}")
        for name, *seconds in zip(("import", "another's save"), *imports, strict=True):
            show(name, *seconds)
        for action in History.first_page, History.last_page:
            compare(histories, action, rounds=200)
        for action in History.statistics, History.progress, History.export:
            compare(histories, action, rounds=7)


if __name__ == "__main__":
    main()
