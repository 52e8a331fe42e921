"""How good the coach is on 15×15, at the budget that the clients give a review.

    python -m benchmarks.coach turning [--beside FOLDER] [--rapfi RAPFI]  # which move lost?
    python -m benchmarks.coach alarms FOLDER    # blames level 8's own moves?
    python -m benchmarks.coach chances FOLDER   # is `chance` what the side then scores?

`turning` reviews the 100 games of `data/turning.jsonl`. Where a better square has no label
yet, `--rapfi` adds it to that file. FOLDER holds games from `ttt-arena play --save`.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.beside import Release
from benchmarks.ordinary import DATA, GOMOKU, Labelled, Rapfi, read_labelled, write_labelled
from ttt_engine import Limit, engine_for
from ttt_shared.game import Game, square_name
from ttt_shared.game_files import load_game, write_game
from ttt_shared.terms import Grade
from ttt_shared.vocabulary import Theme
from ttt_tui.session import REVIEW_MS

ENGINE = engine_for(GOMOKU)
OPENING = 5  # moves that may be random ones


def turning(file: Path, count: int, releases: list[Release], rapfi: Rapfi | None) -> None:
    games, found = read_labelled(file), {release: Counter() for release in releases}
    for labelled in games[:count]:
        for release, tally in found.items():
            review = release.ask("review", labelled.moves, REVIEW_MS / 1000)
            place, truth = review["turning_point"], labelled.turning_point
            tally["right" if place == truth else "late" if place > truth else "early"] += 1
            tally[f"better square {_fate(labelled, place, review['moves'][place], rapfi)}"] += 1
            for move in review["moves"]:
                if move["grade"] in (Grade.MISTAKE, Grade.BLUNDER):
                    has_theme = move.get("theme") not in (None, Theme.SPACE)
                    tally.update({"mistakes and blunders": 1, "with a theme": has_theme})
        write_labelled(file, games)
    for release, tally in found.items():
        print(f"{release.name}: {dict(sorted(tally.items()))}; slowest {release.slowest:.2f} s")


def _fate(labelled: Labelled, place: int, move: dict, rapfi: Rapfi | None) -> str:
    """What Rapfi makes of the first square that is offered in place of `move`."""
    if not move["better"]:
        return "absent"
    square = move["better"][0]
    key = f"{place} {square_name(GOMOKU, square)}"
    if key not in labelled.loses and rapfi:
        labelled.loses[key] = rapfi.loses(labelled.game.until(place), square)
    return {True: "loses", False: "holds", None: "has no label"}[labelled.loses.get(key)]


def alarms(games: list[Game]) -> None:
    release, grades = Release(), Counter()
    for game in games:
        review = release.ask("review", write_game(game), REVIEW_MS / 1000)
        own = list(enumerate(review["moves"]))[OPENING:]
        grades.update(move["grade"] for place, move in own if place != review["turning_point"])
    blamed = sum(grades[each] for each in (Grade.BLUNDER, Grade.MISSED_WIN, Grade.MISTAKE))
    print(
        f"Of {grades.total()} moves in {len(games)} games, turning points aside, {blamed} are "
        f"mistakes or worse, and {grades[Grade.INACCURACY]} are inaccuracies"
    )
    print(f"The slowest review took {release.slowest:.2f} s")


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
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=["turning", "alarms", "chances"])
    parser.add_argument("file", type=Path, nargs="?", default=DATA / "turning.jsonl")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--beside", type=Path, help="the folder of another release's commands")
    parser.add_argument("--rapfi", type=Rapfi, help="the command that runs Rapfi")
    asked = parser.parse_args()
    if asked.check == "turning":
        releases = [Release(), *([Release(asked.beside)] if asked.beside else [])]
        turning(asked.file, asked.games, releases, asked.rapfi)
    else:
        files = sorted(asked.file.iterdir())[: asked.games]
        check = alarms if asked.check == "alarms" else chances
        check([load_game(file.read_bytes()).game for file in files])


if __name__ == "__main__":
    main()
