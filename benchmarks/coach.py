"""How good the coach is on 15×15, at the budget that the TUI gives a review.

    python -m benchmarks.coach blunders [--games 100]   # finds a planted blunder?
    python -m benchmarks.coach alarms FILE              # blames Hard's own moves?
    python -m benchmarks.coach lessons FILE             # shows each loser a move to learn from?
    python -m benchmarks.coach chances FILE             # is `chance` what the side then scores?

FILE holds games, as `benchmarks.strength --record` writes them.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.strength import level_openings
from ttt_engine import Limit, engine_for
from ttt_engine.large.analysis import prove
from ttt_service import answers
from ttt_shared import Position, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import read_game
from ttt_shared.terms import ERRORS, Grade, Prospect
from ttt_shared.wire.play import ReviewReply
from ttt_tui.session import REVIEW_MS

GOMOKU = Shape(15, 15, 5)
ENGINE = engine_for(GOMOKU)
LONG = Limit(positions=50_000)  # over ten times a move's share of a review
OPENING = 5  # moves that may be random ones


def review(game: Game) -> ReviewReply:
    return answers.review(game, Limit.of_seconds(REVIEW_MS / 1000))


def is_won(position: Position, limit: Limit) -> bool:
    return prove(position, limit).outcome is Prospect.WIN


def play_on(game: Game, rng: Random, length: int) -> Game:
    while len(game.moves) < length and not game.position.is_over:
        game = game.play(ENGINE.choose(game.position, 8, rng, Limit(positions=800)).index)
    return game


def planted_blunders() -> Iterator[tuple[Game, int]]:
    """A level middlegame, a move beside a mark that is proven to lose, and the rest of the game."""
    for seed, opening in zip(count(), level_openings(GOMOKU, seed=7)):
        rng = Random(seed)
        game = play_on(opening, rng, rng.randint(10, 24))
        position = game.position
        if (
            position.is_over
            or abs(ENGINE.analyse(position, Limit(positions=2_000)).chance - 0.5) > 0.15
        ):
            continue
        near = [
            m
            for m in position.legal_moves
            if any(abs(m - at) in (1, 14, 15, 16) for at in game.moves)
        ]
        tries = rng.sample(near, 4)
        move = next((m for m in tries if is_won(position.play(m), Limit(positions=2_000))), None)
        if move is not None and prove(position, LONG).outcome is Prospect.UNKNOWN:
            whole = play_on(game.play(move), rng, GOMOKU.size)
            if whole.position.outcome.winner is position.to_move.other:
                yield whole, len(game.moves)


def blunders(games: int) -> None:
    found: Counter[str] = Counter()
    for game, place in islice(planted_blunders(), games):
        judged = review(game)
        move = judged.moves[place]
        holds = bool(move.better) and not is_won(game.positions[place].play(move.better[0]), LONG)
        found.update(games=1, graded_blunder=move.grade == Grade.BLUNDER)
        found.update(turning_point_with_a_defence=judged.turning_point == place and holds)
        print(dict(found), flush=True)


def alarms(games: list[Game]) -> None:
    grades: Counter[str | None] = Counter()
    for game in games:
        judged = review(game)
        own = list(enumerate(judged.moves))[OPENING:]
        grades.update(move.grade for place, move in own if place != judged.turning_point)
    blamed = sum(grades[each] for each in (Grade.BLUNDER, Grade.MISSED_WIN, Grade.MISTAKE))
    print(f"{blamed} of {grades.total()} moves in {len(games)} games are blamed")


def lessons(games: list[Game]) -> None:
    decisive, taught, slowest = [game for game in games if game.position.outcome.winner], 0, 0.0
    for game in decisive:
        start = time.perf_counter()
        judged = review(game)
        slowest = max(slowest, time.perf_counter() - start)
        losers = [move for move in judged.moves if move.player is not judged.winner]
        taught += any(move.grade in ERRORS and move.better for move in losers)
    print(f"{taught} of {len(decisive)} losers are shown a better move")
    print(f"The slowest review took {slowest:.2f} s")


def chances(games: list[Game]) -> None:
    fifths = defaultdict(list)
    for number, game in enumerate(games):
        winner = game.position.outcome.winner
        for position in game.positions[OPENING + number % 3 : -1 : 3]:
            chance = ENGINE.analyse(position, Limit.of_seconds(0.2)).chance
            score = 0.5 if winner is None else winner is position.to_move
            fifths[min(int(5 * chance), 4)].append((chance, score))
    total = sum(map(len, fifths.values()))
    for _, pairs in sorted(fifths.items()):
        given, scored = map(mean, zip(*pairs, strict=True))
        print(
            f"given {given:.2f}, scored {scored:.2f}: {len(pairs) / total:.0%} of {total} positions"
        )


def main() -> None:
    checks = {check.__name__: check for check in (alarms, lessons, chances)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=["blunders", *checks])
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=100)
    asked = parser.parse_args()
    if asked.check == "blunders":
        blunders(asked.games)
    else:
        lines = asked.file.read_text().splitlines()[: asked.games]
        checks[asked.check]([read_game(line)[0] for line in lines])


if __name__ == "__main__":
    main()
