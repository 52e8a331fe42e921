"""Bots that run in `ttt_arena.host`: Python files, and the computer's levels."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from ttt_arena import host
from ttt_arena.bot import GRACE_SECONDS, Allowance, Bot
from ttt_arena.process import ForfeitError, Process, SilenceError
from ttt_shared.game import Game

# With -P, a student's own `random.py` in the working folder does not hide Python's from the host.
_COMMAND = (sys.executable, "-P", "-X", "utf8", "-X", "faulthandler", "-m", host.__name__)
_GRACE_OF_A_LEVEL = 30  # it keeps to its time by itself, so only a starved machine makes it late


class HostedBot(Bot):
    """`player` is a file, or a level. Each of its processes gets a seed from `rng`."""

    def __init__(self, name: str, player: Path | int, allowance: Allowance, rng: Random) -> None:
        super().__init__(name, _COMMAND, allowance)
        self._player = str(player) if isinstance(player, Path) else player
        self._grace = GRACE_SECONDS if isinstance(player, Path) else _GRACE_OF_A_LEVEL
        self._rng = rng

    def _greet(self, process: Process, game: Game) -> None:
        seed, allowance = self._rng.getrandbits(64), self._allowance
        process.tell(json.dumps([self._player, seed, allowance.seconds, allowance.nodes]))
        self._reply(process, allowance.seconds_to_start)

    def _ask(self, process: Process, game: Game, times: int) -> list[int]:
        at = game.position
        process.tell(json.dumps([str(at.shape), at.cells, at.to_move, at.rules, times]))
        return self._reply(process, self._allowance.seconds)

    def _reply(self, process: Process, seconds: float) -> list[int]:
        try:
            return self._read_reply(process, seconds, self._grace)
        except SilenceError:
            process.tell(host.WHERE)
            with suppress(ForfeitError):
                self._read_reply(process, GRACE_SECONDS)
            raise

    def _read_reply(self, process: Process, seconds: float, grace: float = 0) -> list[int]:
        lines = process.listen(seconds, grace)
        while not (line := next(lines)).startswith(host.REPLY):
            self.log.append(line)
        reply: list[int] | str = json.loads(line.removeprefix(host.REPLY))
        if isinstance(reply, str):
            raise ForfeitError(reply)
        return reply
