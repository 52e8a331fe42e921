"""Openings that another engine finds level, for `ttt-arena play --openings`.

    python -m benchmarks.openings RAPFI [--count 50] [--seed 0] > FILE

Each is three to five random marks on 15×15:5, close together, and neither of ttt's searches has a
say in it. RAPFI is the command that runs Rapfi.
"""

import argparse
from collections.abc import Iterator
from itertools import islice, product
from random import Random

from benchmarks.ordinary import GOMOKU, Rapfi
from ttt_shared.game import Game, square_name

NODES = 30_000
MOST_LEAD = 80  # in Rapfi's units, of which about 200 multiply the odds by e
SPREAD = 3


def scattered(rng: Random) -> Iterator[Game]:
    while True:
        middle = (rng.randrange(SPREAD, side - SPREAD) for side in (GOMOKU.height, GOMOKU.width))
        near = product(*(range(at - SPREAD, at + SPREAD + 1) for at in middle))
        squares = [row * GOMOKU.width + col for row, col in near]
        yield Game.of(GOMOKU, moves=rng.sample(squares, rng.randint(3, 5)))


def is_level(game: Game, rapfi: Rapfi) -> bool:
    _, plies = rapfi.search(game)
    return not plies and abs(int(rapfi.score)) <= MOST_LEAD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rapfi")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with Rapfi(asked.rapfi, NODES) as rapfi:
        level = (game for game in scattered(Random(asked.seed)) if is_level(game, rapfi))
        for game in islice(level, asked.count):
            print(*(square_name(GOMOKU, move) for move in game.moves), flush=True)


if __name__ == "__main__":
    main()
