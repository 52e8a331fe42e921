"""How long an import of 100,000 games holds up another player, and how long statistics then take.
Also how long as many bytes of line ends take, beside that import.

    python -m benchmarks.imports [--postgres] [--beside FOLDER]

FOLDER has the `ttt-service` of another release, which is measured in the same run.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.serving import fresh_service, seconds_of
from tests.support.api import DRAW, LOST, WON, as_export, connect, game, ok, save
from tests.support.postgres import Postgres
from tests.support.service import BIN

GAMES = 100_000


def measure(programs: Path, database: str, export: str) -> tuple[float, float, float]:
    with (
        fresh_service(programs, TTT_DATABASE_URL=database) as service,
        connect(service.url) as importer,
        connect(service.url) as other,
        ThreadPoolExecutor() as threads,
    ):
        save(other, game())
        start = time.perf_counter()
        importing = threads.submit(importer.post, "/v1/games/import", content=export, timeout=600)
        waits = []
        while not importing.done():
            waits.append(seconds_of(lambda: other.post("/v1/games", json=game(), timeout=600)))
            time.sleep(0.05)
        assert ok(importing.result())["imported"] == GAMES
        ordinary = time.perf_counter() - start
        blank = "\n" * len(export)
        blanks = seconds_of(lambda: ok(other.post("/v1/games/import", content=blank, timeout=600)))
        stats = [seconds_of(lambda: ok(importer.get("/v1/stats"))) for _ in range(3)]
    return max(waits), median(stats), blanks / ordinary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    asked = parser.parse_args()
    export = as_export(game((WON, LOST, DRAW)[place % 3]) for place in range(GAMES))
    with ExitStack() as stack:
        postgres = asked.postgres and stack.enter_context(Postgres())
        releases = [
            measure(programs, postgres.new_database() if postgres else "", export)
            for programs in filter(None, (BIN, asked.beside))
        ]
    formats = "longest save: {:.2f} s", "statistics: {:.2f} s", "line ends: {:.2f} of an import"
    for line, (ours, *theirs) in zip(formats, zip(*releases, strict=True), strict=True):
        print(
            line.format(ours),
            *(f"beside {each:.2f}: {ours / each:.2f}×" for each in theirs),
        )


if __name__ == "__main__":
    main()
