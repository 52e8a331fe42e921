"""A match between any two commands that speak the Gomocup protocol.

    python -m benchmarks.strength "pbrain-ttt --level 4" "python -m benchmarks.casual" --games 60

Each level opening is played twice, with colours swapped. A win scores 1 and a draw a half. The
interval is Wilson's, at 95%. A move that is illegal or missing ends the match.
"""

import argparse
import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from math import sqrt
from pathlib import Path
from random import Random

import pexpect
from pexpect.popen_spawn import PopenSpawn

from ttt_engine import Limit, engine_for
from ttt_shared import Mark, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import read_game, write_game
from ttt_shared.terms import Result

PATIENCE_SECONDS = 30  # on top of the time for a move
LEVEL = 0.1  # how far from even an opening's chance may be


class RefusedError(SystemExit):
    """A command answered with an error, or left."""


class Brain:
    """A running command."""

    def __init__(self, command: str, time_ms: int, nodes: int) -> None:
        self.slowest = 0.0
        self.messages = ""  # what it printed before its last answer
        self._seconds = time_ms / 1000
        self._settings = [f"timeout_turn {time_ms}", "timeout_match 0", "rule 0"]
        self._settings += [f"max_node {nodes}"] * bool(nodes)
        self._process = PopenSpawn(shlex.split(command), encoding="utf-8")

    def start(self, shape: Shape) -> None:
        size = f"{shape.width},{shape.height}"
        self._ask(
            f"START {shape.width}" if shape.width == shape.height else f"RECTSTART {size}", "OK"
        )
        for setting in self._settings:
            self.tell(f"INFO {setting}")

    def tell(self, line: str) -> None:
        self._process.sendline(line)

    def move(self, game: Game) -> int:
        width, mover = game.shape.width, game.position.to_move
        stones = [
            f"{square % width},{square // width},{1 if before.to_move is mover else 2}"
            for before, square in game.steps
        ]
        started = time.monotonic()
        x, y = self._ask("\n".join(["BOARD", *stones, "DONE"]), r"(\d+),(\d+)").groups()
        self.slowest = max(self.slowest, time.monotonic() - started)
        return int(y) * width + int(x)

    def close(self) -> None:
        self.tell("END")
        self._process.wait()

    def _ask(self, lines: str, answer: str) -> re.Match[str]:
        self.tell(lines)
        wanted = [re.compile(rf"^{answer}\r?\n", re.M), re.compile("^ERROR.*", re.M), pexpect.EOF]
        if self._process.expect(wanted, timeout=self._seconds + PATIENCE_SECONDS):
            raise RefusedError(f"{lines!r} got: {self._process.before}{self._process.after}")
        self.messages = self._process.before
        return self._process.match


def level_openings(shape: Shape, seed: int) -> Iterator[Game]:
    """A few random marks near the centre, where our engine finds the chances about even."""
    rng, near = Random(seed), range(-3, 4)
    squares = [
        row * shape.width + col
        for row in range(shape.height)
        for col in range(shape.width)
        if row - shape.height // 2 in near and col - shape.width // 2 in near
    ]
    analyse = engine_for(shape).analyse
    while True:
        game = Game.of(shape, Mark.X, rng.sample(squares, rng.randint(3, 5)))
        chances = (analyse(game.position, Limit(positions=n)).chance for n in (100, 1_000, 5_000))
        if all(abs(chance - 0.5) <= LEVEL for chance in chances):
            yield game


def play_out(game: Game, brains: dict[Mark, Brain]) -> Game:
    for brain in brains.values():
        brain.start(game.shape)
    while not game.position.is_over:
        game = game.play(brains[game.position.to_move].move(game))
    return game


def summary(results: Counter[Result | None]) -> str:
    games, z = results.total(), 1.96
    score = (results[Result.WON] + results[Result.DRAW] / 2) / games
    middle = (score + z * z / (2 * games)) / (1 + z * z / games)
    reach = z * sqrt(score * (1 - score) / games + (z / (2 * games)) ** 2) / (1 + z * z / games)
    counts = ", ".join(f"{results[result]} {result}" for result in Result)
    return f"{score:.0%} ({middle - reach:.0%} to {middle + reach:.0%}) in {games} games: {counts}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", help="the command whose score is printed")
    parser.add_argument("second")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--board", type=Shape.parse, default=Shape(15, 15, 5))
    parser.add_argument("--time-ms", type=int, default=1000)
    parser.add_argument("--nodes", type=int, nargs=2, default=(0, 0), help="for each; 0 for any")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    parser.add_argument(
        "--openings", type=Path, help="a file of move lists, in place of seeded ones"
    )
    parser.add_argument("--record", type=Path, help="a file to add each game's moves to")
    asked = parser.parse_args()

    openings = level_openings(asked.board, asked.seed)
    if asked.openings:
        lines = asked.openings.read_text().splitlines()
        openings = (read_game(line, asked.board)[0] for line in lines)
    results: Counter[Result | None] = Counter()
    with ExitStack() as stack:
        first, second = brains = [
            Brain(command, asked.time_ms, nodes)
            for command, nodes in zip((asked.first, asked.second), asked.nodes, strict=True)
        ]
        for brain in brains:
            stack.callback(brain.close)
        for opening in islice(openings, asked.games // 2):
            for side in Mark:
                game = play_out(opening, {side: first, side.other: second})
                results[game.result_for(side)] += 1
                if asked.record:
                    with asked.record.open("a") as file:
                        print(write_game(game), file=file)
            print(summary(results), flush=True)
    print(f"The slowest moves took {first.slowest:.2f} s and {second.slowest:.2f} s.")


if __name__ == "__main__":
    main()
