"""Two sets of weights meet in the arena, each in the search of level 8."""

import sys
from functools import partial
from pathlib import Path
from random import Random

from training.workers import Workers
from ttt_arena.bot import Allowance
from ttt_arena.hosted import HostedBot
from ttt_arena.openings import level_openings
from ttt_arena.tournament import Standing, round_robin
from ttt_engine.large.evaluation import WEIGHTS_FILE, use_weights
from ttt_shared import Shape
from ttt_shared.game import Game

_BOARD = Shape(15, 15, 5)
_LEVEL = 8
_SECONDS = 3_600  # so that only positions limit a move, and a match repeats
_GAMES_A_TASK = 10
_HOST = """
import pathlib, sys
from ttt_arena import host
from ttt_engine.large.evaluation import use_weights
use_weights(pathlib.Path(sys.argv[1]))
host.main()
"""


class _Player(HostedBot):
    """The arena's own level, with other weights."""

    def __init__(self, weights: Path, nodes: int, rng: Random) -> None:
        super().__init__(str(weights), _LEVEL, Allowance(_SECONDS, nodes), rng)
        self._command = sys.executable, "-P", "-c", _HOST, str(weights)


def match(new: Path, old: Path, games: int, nodes: int, seed: int, workers: Workers) -> Standing:
    """How `new` did."""
    tasks = (
        partial(_play, new, old, min(games - first, _GAMES_A_TASK), nodes, f"{seed} match {first}")
        for first in range(0, games, _GAMES_A_TASK)
    )
    total = Standing(str(new))
    for part in workers.do("Match", tasks):
        total.won += part.won
        total.lost += part.lost
        total.draw += part.draw
    return total


def _play(new: Path, old: Path, games: int, nodes: int, seed: str) -> Standing:
    use_weights(WEIGHTS_FILE)  # to judge the openings, so that every match of a seed has the same
    rng = Random(seed)
    starts = level_openings(Game.of(_BOARD), Random(rng.random()))
    ours, theirs = (_Player(file, nodes, Random(rng.random())) for file in (new, old))
    standing = Standing(ours.name)
    for played in round_robin([ours, theirs], starts, games):
        if forfeit := played.forfeit:  # it would pass for a difference in strength
            raise RuntimeError("\n".join([f"{forfeit.bot} {forfeit.cause}", *forfeit.log]))
        if played.winner is None:
            standing.draw += 1
        elif played.bots[played.winner] is ours:
            standing.won += 1
        else:
            standing.lost += 1
    return standing
