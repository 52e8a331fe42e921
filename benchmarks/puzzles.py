"""How soon a puzzle on 15×15 is made, and how many different ones the seeds give.

python -m benchmarks.puzzles
"""

import time

from benchmarks.serving import fresh_service
from tests.support.api import connect

SEEDS = {2: 100, 3: 100, 4: 40, 5: 5}  # for each length


def main() -> None:
    with fresh_service() as service, connect(service.url) as client:
        for win_in, seeds in SEEDS.items():
            times, boards = [], []
            for seed in range(seeds):
                asked = {"width": 15, "height": 15, "k": 5, "win_in": win_in, "seed": seed}
                start = time.perf_counter()
                boards.append(client.post("/v1/puzzle", json=asked).json().get("board"))
                times.append(time.perf_counter() - start)
            times.sort()
            print(
                f"win in {win_in}, {seeds} seeds: {len(set(boards) - {None})} different, "
                f"{boards.count(None)} refused; median {times[seeds // 2]:.2f} s, "
                f"95% within {times[-(-seeds * 95 // 100) - 1]:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
