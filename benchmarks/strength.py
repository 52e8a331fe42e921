"""Matches at five in a row: Hard against other programs, and each level against the one below.

    python -m benchmarks.strength [MATCH ...] [--games 20] [--time-ms 1000] [--seed 0]

Each seeded opening is played twice, with colours swapped. A win scores 1 and a draw a half.
A game in which the opponent stops answering is not scored, and another is played in its place.
Such games are listed apart, by what the engine can prove of the position that was left.
"""

import argparse
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from benchmarks import sparring
from benchmarks.sparring import Player
from ttt_engine import Limit
from ttt_engine.large.coach import prove
from ttt_shared import Mark, Position, Shape
from ttt_shared.game import Game, replay
from ttt_shared.terms import Difficulty, Prospect, Result

SMALL = Shape(15, 15, 5)
LARGE = Shape(sparring.BSD_SIDE, sparring.BSD_SIDE, 5)

_OPENING_MARKS = 4
_OPENING_REACH = 3  # squares from the centre
_SECONDS_TO_ADJUDGE = 10


@dataclass(frozen=True)
class Match:
    shape: Shape
    level: Difficulty
    opponent: Callable[[int], Player]  # from a seed


MATCHES = {
    "bsd": Match(LARGE, Difficulty.HARD, lambda seed: sparring.bsd_gomoku),
    "mcts": Match(SMALL, Difficulty.HARD, lambda seed: sparring.mcts(SMALL.width, 10_000, seed)),
    "terminal": Match(
        SMALL, Difficulty.HARD, lambda seed: sparring.gomoku_terminal(SMALL.width, seed)
    ),
    "medium": Match(
        SMALL, Difficulty.HARD, lambda seed: sparring.ours(SMALL, Difficulty.MEDIUM, 0, seed)
    ),
    "easy": Match(
        SMALL, Difficulty.MEDIUM, lambda seed: sparring.ours(SMALL, Difficulty.EASY, 0, seed)
    ),
}


def opening(shape: Shape, seed: int) -> list[int]:
    near = range(-_OPENING_REACH, _OPENING_REACH + 1)
    squares = [shape.size // 2 + row * shape.width + col for row in near for col in near]
    return random.Random(seed).sample(squares, _OPENING_MARKS)


def play_out(shape: Shape, moves: list[int], players: dict[Mark, Player]) -> Position:
    """Add to `moves` until the game is over."""
    position = replay(Position.empty(shape), moves)[-1]
    while not position.is_over:
        moves.append(players[position.to_move](moves))
        position = position.play(moves[-1])
    return position


def adjudge(shape: Shape, moves: list[int]) -> str:
    """How an abandoned game stood for us. The opponent is to move."""
    position = replay(Position.empty(shape), moves)[-1]
    theirs = prove(position, Limit.of_seconds(_SECONDS_TO_ADJUDGE)).outcome
    return {Prospect.LOSS: "proven won", Prospect.WIN: "proven lost"}.get(theirs, "open")


def play_match(name: str, games: int, seconds: float, first_seed: int) -> None:
    match = MATCHES[name]
    results: Counter[Result | None] = Counter()
    abandoned: Counter[str] = Counter()
    for game in count():
        if results.total() == games or abandoned.total() == 2 * games:
            break
        seed, side = first_seed + game // 2, list(Mark)[game % 2]
        players = {
            side: sparring.ours(match.shape, match.level, seconds, seed),
            side.other: match.opponent(seed),
        }
        moves = opening(match.shape, seed)
        try:
            ending = Game((play_out(match.shape, moves, players),)).result_for(side)
            results[ending] += 1
        except sparring.NoAnswerError:
            standing = adjudge(match.shape, moves)
            abandoned[standing] += 1
            ending = f"abandoned, {standing},"
        print(f"  opening {seed} as {side}: {ending} after {moves}", flush=True)

    won, drawn, lost = results[Result.WON], results[Result.DRAW], results[Result.LOST]
    score = f"{(won + drawn / 2) / results.total():.0%}" if results else "no score"
    print(
        f"{match.level} against {name} on {match.shape}: {score} "
        f"({won} won, {drawn} drawn, {lost} lost)",
        *(f"{number} abandoned, {standing}" for standing, number in abandoned.items()),
        sep="; ",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(MATCHES)}")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--time-ms", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    arguments = parser.parse_args()
    if unknown := set(arguments.matches) - set(MATCHES):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    for name in arguments.matches or MATCHES:
        play_match(name, arguments.games, arguments.time_ms / 1000, arguments.seed)


if __name__ == "__main__":
    main()
