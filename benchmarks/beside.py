"""Runs a benchmark's measurement in another release too, so that both figures are from one run."""

import json
import subprocess
import sys
from pathlib import Path

from ttt_shared import Shape
from ttt_shared.game_files import load_game

# It uses only what every release since 1.1 has.
_ANSWERING = """
import json, sys, time
import msgspec
from ttt_engine import Limit
from ttt_service import answers
from ttt_shared import Mark, Shape
from ttt_shared.game import Game

for line in sys.stdin:
    call, first, moves, seconds = json.loads(line)
    game, start = Game.of(Shape(15, 15, 5), Mark(first), moves), time.perf_counter()
    limit = Limit.of_seconds(seconds)
    if call == "review":
        reply = answers.review(game, limit)
    else:
        reply = answers.analysis(game.position, False, limit)
    print(json.dumps([msgspec.to_builtins(reply), time.perf_counter() - start]), flush=True)
"""


class Release:
    """A process of the release whose commands are in `folder`, or of this one."""

    def __init__(self, folder: Path | None = None) -> None:
        self.name = "the other release" if folder else "this release"
        self.slowest = 0.0
        python = str(folder / "python") if folder else sys.executable
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            [python, "-P", "-c", _ANSWERING], stdin=pipe, stdout=pipe, text=True
        )

    def ask(self, call: str, moves: str, seconds: float) -> dict:
        """The reply of `/v1/review` or `/v1/analysis` to a game on 15×15."""
        game = load_game(moves, Shape(15, 15, 5)).game
        asked = [call, game.first, game.moves, seconds]
        print(json.dumps(asked), file=self._process.stdin, flush=True)
        reply, taken = json.loads(self._process.stdout.readline())
        self.slowest = max(self.slowest, taken)
        return reply
