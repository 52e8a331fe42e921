"""Rates the levels on 15×15:5, by matches between neighbours, for `ttt_engine.ratings`.

    python -m benchmarks.ratings

Each opening is played twice, with colours swapped. Searches are limited by positions, so a run
gives the same games on any machine.
"""

import argparse
from collections import Counter
from itertools import islice
from math import log10
from random import Random

from ttt_arena.openings import level_openings
from ttt_arena.tournament import Standing
from ttt_engine import Limit, engine_for
from ttt_shared import Mark, Shape
from ttt_shared.game import Game
from ttt_shared.terms import Result

GOMOKU = Shape(15, 15, 5)
RATING_OF_LEVEL_1 = 400  # the anchor: only differences are measured
GAMES = {2: 200, 3: 200, 4: 200, 5: 200, 6: 120, 7: 60, 8: 40}  # against the level below
A_SECOND = Limit(positions=29_000)  # what level 8 searches in its usual time
OPENINGS = 30  # finding one costs more than a game between low levels, which vary their play


def play_out(game: Game, levels: dict[Mark, int], rng: Random) -> Game:
    choose = engine_for(game.shape).choose
    while not (position := game.position).is_over:
        game = game.play(choose(position, levels[position.to_move], rng, A_SECOND).index)
    return game


def match(level: int, games: int, openings: list[Game]) -> Counter[Result | None]:
    results: Counter[Result | None] = Counter()
    for number in range(games):
        side, opening = list(Mark)[number % 2], openings[number // 2 % len(openings)]
        game = play_out(opening, {side: level, side.other: level - 1}, Random(f"{level} {number}"))
        results[game.result_for(side)] += 1
    return results


def lead(results: Counter[Result | None]) -> float:
    """The likeliest difference in Elo. One more draw is counted, so that a sweep has one too."""
    score = (results[Result.WON] + (results[Result.DRAW] + 1) / 2) / (results.total() + 1)
    return 400 * log10(score / (1 - score))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of games")
    scale = parser.parse_args().scale

    starts = level_openings(Game.of(GOMOKU), Random(0))
    openings = list(islice(starts, max(1, round(OPENINGS * scale))))
    rating: float = RATING_OF_LEVEL_1
    print(f"level 1: {rating}")
    for level, games in GAMES.items():
        results = match(level, 2 * max(1, round(games * scale / 2)), openings)
        rating += lead(results)
        scored = Standing(f"level{level}", *(results[result] for result in Result))
        low, high = scored.interval
        score = f"{scored.score:.0%} ({low:.0%} to {high:.0%}) in {scored.games} games"
        print(f"level {level}: {rating:.0f}, from {score}", flush=True)


if __name__ == "__main__":
    main()
