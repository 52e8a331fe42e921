"""How many wins of 13 to 25 plies are proven in a second, and whether level 8 then wins them.

    python -m benchmarks.deep_wins [--beside FOLDER] [--against RAPFI]

The positions are those of `data/ordinary.jsonl` in which Rapfi finds such a win, at most two from a
game. Each is put to the function behind `/v1/analysis`.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.beside import Release
from benchmarks.ordinary import DATA, GOMOKU, Rapfi, read_labelled
from ttt_engine import Limit, engine_for
from ttt_shared.game import Game
from ttt_shared.game_files import write_game
from ttt_shared.terms import LEVELS

PLIES = range(13, 26)
MOST_FROM_A_GAME = 2


def deep_wins(file: Path) -> Iterator[Game]:
    for labelled in read_labelled(file):
        places = [place for place, plies in labelled.wins.items() if plies in PLIES]
        for place in Random(labelled.moves).sample(places, min(len(places), MOST_FROM_A_GAME)):
            yield labelled.game.until(place)


def is_won_against(rapfi: Rapfi, game: Game) -> bool:
    """At a second a move for each side."""
    ours, rng = game.position.to_move, Random(0)
    while not game.position.is_over:
        if game.position.to_move is ours:
            limit = Limit.of_seconds(1)
            move = engine_for(GOMOKU).choose(game.position, LEVELS[-1], rng, limit).index
        else:
            move = rapfi.search(game)[0]
        game = game.play(move)
    return game.position.outcome.winner is ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--file", type=Path, default=DATA / "ordinary.jsonl")
    parser.add_argument("--beside", type=Path, help="the folder of another release's commands")
    parser.add_argument("--against", help="the command that runs Rapfi, to play each proof out")
    asked = parser.parse_args()
    releases = [Release(), *([Release(asked.beside)] if asked.beside else [])]
    games, proven = list(deep_wins(asked.file)), {release: [] for release in releases}
    for game in games:
        for release in releases:
            if release.ask("analysis", write_game(game), 1)["outcome"] == "win":
                proven[release].append(game)
    for release, found in proven.items():
        print(f"{release.name}: {len(found)} of {len(games)} are proven", flush=True)

    if asked.against:
        rapfi, results = Rapfi(asked.against, nodes=0, time_ms=1000), Counter()
        for game in proven[releases[0]]:
            results[is_won := is_won_against(rapfi, game)] += 1
            if not is_won:
                print(f"Not won: {write_game(game)}", flush=True)
        rapfi.close()
        print(f"Level 8 won {results[True]} of {results.total()} against Rapfi")


if __name__ == "__main__":
    main()
