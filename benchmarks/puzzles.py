"""How soon a puzzle on 15×15 is made, and how many different ones the seeds give.

    python -m benchmarks.puzzles

Times are CPU seconds, within the service's limit on positions.
"""

import argparse
import time
from contextlib import suppress
from random import Random

from ttt_engine import Limit, NoPuzzleError, longest_puzzle, make_defence, make_puzzle
from ttt_service.answers import PUZZLE_POSITIONS
from ttt_shared import Rules, Shape

GOMOKU = Shape(15, 15, 5)
MAKERS = {"win": make_puzzle, "defend": make_defence}
SEEDS = {"win": {2: 100, 3: 100, 4: 40, 5: 5}, "defend": {2: 100, 3: 100, 4: 5}}  # for each length


def measure(kind: str, win_in: int, seeds: int, rules: Rules) -> str:
    times, made, limit = [], [], Limit(positions=PUZZLE_POSITIONS)
    for seed in range(seeds):
        start = time.process_time()
        with suppress(NoPuzzleError):
            made.append(MAKERS[kind](GOMOKU, win_in, Random(seed), limit, rules).position)
        times.append(time.process_time() - start)
    times.sort()
    return (
        f"{kind} in {win_in}, {seeds} seeds: {len(set(made))} different, "
        f"{seeds - len(made)} refused; median {times[seeds // 2]:.2f} s, "
        f"95% within {times[-(-seeds * 95 // 100) - 1]:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kind", choices=MAKERS, help="only this one")
    parser.add_argument("--rules", type=Rules, choices=list(Rules), default=Rules.FREESTYLE)
    asked = parser.parse_args()
    for kind in [asked.kind] if asked.kind else MAKERS:
        for win_in, seeds in SEEDS[kind].items():
            if win_in <= longest_puzzle(asked.rules):
                print(measure(kind, win_in, seeds, asked.rules), flush=True)


if __name__ == "__main__":
    main()
