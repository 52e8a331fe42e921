"""Whether a player who plays what `next_level` says comes within one level of their own.

    python -m benchmarks.next_level [--runs N] [LEVEL ...]

The player is one of the levels, in real games on 15×15:5. It moves first in every other game.
"""

import argparse
from collections import Counter
from random import Random

from benchmarks.ratings import GOMOKU, play_out
from ttt_service.study.rating import rate
from ttt_shared import Mark
from ttt_shared.game import Game
from ttt_shared.terms import Result

GAMES = 20
SCORES = {Result.WON: 1.0, Result.DRAW: 0.5, Result.LOST: 0.0}


def level_reached(own: int, rng: Random) -> int:
    played: list[tuple[int, int, float]] = []
    for number in range(GAMES):
        side, level = list(Mark)[number % 2], rate(played).next_level
        result = play_out(Game.of(GOMOKU), {side: own, side.other: level}, rng).result_for(side)
        assert result
        played.append((0, level, SCORES[result]))
    return rate(played).next_level


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("levels", nargs="*", type=int, default=[2, 4, 6])
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    for own in arguments.levels:
        ends = Counter(level_reached(own, Random(f"{own} {run}")) for run in range(arguments.runs))
        near = sum(count for level, count in ends.items() if abs(level - own) <= 1)
        spread = ", ".join(f"{count} at level {level}" for level, count in sorted(ends.items()))
        print(f"level {own}: {near} of {arguments.runs} runs within one ({spread})", flush=True)


if __name__ == "__main__":
    main()
