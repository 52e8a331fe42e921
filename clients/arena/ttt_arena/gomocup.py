"""Bots that are commands: the manager's side of the Gomocup protocol."""

import re
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from time import monotonic

from ttt_arena.bot import GRACE_SECONDS, Allowance, Bot
from ttt_arena.process import ForfeitError, Process, SilenceError
from ttt_arena.repeats import repeats
from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.game import Game

_K = 5
_RULE_NUMBERS = {Rules.FREESTYLE: 0, Rules.EXACT: 1, Rules.RENJU: 4}
_REMARK = re.compile(r"(MESSAGE|DEBUG)\b", re.I)
_MOVE = re.compile(r"(-?[0-9]{1,9}) *, *(-?[0-9]{1,9})")
_MOST_REPEATS = 5  # each is a new game, which takes three exchanges
_SECONDS_BETWEEN_PINGS = 0.05


class GomocupBot(Bot):
    def __init__(self, name: str, command: Sequence[str], allowance: Allowance) -> None:
        super().__init__(name, command, allowance)
        self._game: Game | None = None  # as the command has it
        self._about: str | None = None  # its reply to ABOUT, if it gives one

    def close(self) -> None:
        if self._process:
            self._process.tell("END")
        self._game = self._about = None
        super().close()

    def settings(self, game: Game) -> list[str]:
        """The lines that follow each START."""
        seconds, nodes = self._allowance.seconds, self._allowance.nodes
        told = {"timeout_turn": round(seconds * 1000), "timeout_match": 0}
        told |= {"rule": _RULE_NUMBERS[game.rules]} | ({"max_node": nodes} if nodes else {})
        return [f"INFO {name} {value}" for name, value in told.items()]

    def _greet(self, process: Process, game: Game) -> None:
        self._start(process, game.shape)
        # The second OK ends the wait, for a command that ignores ABOUT.
        process.tell("ABOUT", _start_command(game.shape))
        lines = self._lines(process, self._allowance.seconds_to_start)
        for line in takewhile(lambda line: line != "OK", lines):
            if "name=" in line:
                self._about = line

    def _ask(self, process: Process, game: Game, times: int) -> list[int]:
        return [self._ask_once(process, game) for _ in repeats(min(times, _MOST_REPEATS))]

    def _ask_once(self, process: Process, game: Game) -> int:
        self._wait_until_it_listens(process)
        if game.moves and game.until(len(game.moves) - 1) == self._game:
            process.tell(f"TURN {_point(game.shape, game.moves[-1])}")
        else:
            self._start(process, game.shape)
            process.tell(*self.settings(game), *_board_command(game))
        move = _square(game.shape, self._answer(process, self._allowance.seconds))
        self._game = game.play(move) if move in game.position.legal_moves else None
        return move

    def _start(self, process: Process, shape: Shape) -> None:
        process.tell(command := _start_command(shape))
        if (answer := self._answer(process, self._allowance.seconds_to_start)) != "OK":
            self.log.append(answer)
            raise ForfeitError(f"answered {command} with {reprlib.repr(answer)}, and not OK")

    def _wait_until_it_listens(self, process: Process) -> None:
        """Some engines, such as Rapfi, drop a command that arrives just as they have moved."""
        deadline = monotonic() + self._allowance.seconds_to_start
        while self._about and monotonic() < deadline:
            process.tell("ABOUT")
            with suppress(SilenceError):
                if (line := next(self._lines(process, _SECONDS_BETWEEN_PINGS, 0))) == self._about:
                    return
                raise ForfeitError(f"printed {reprlib.repr(line)} out of turn")

    def _answer(self, process: Process, seconds: float) -> str:
        return next(line for line in self._lines(process, seconds) if line != self._about)

    def _lines(
        self, process: Process, seconds: float, grace: float = GRACE_SECONDS
    ) -> Iterator[str]:
        for line in map(str.strip, process.listen(seconds, grace)):
            if _REMARK.match(line):
                self.log.append(line)
            else:
                yield line


def is_told(shape: Shape) -> bool:
    """Whether START says how many in a row win: three on 3×3, and otherwise five."""
    return shape == CLASSIC or shape.k == _K


def _start_command(shape: Shape) -> str:
    if shape.width == shape.height:
        return f"START {shape.width}"
    return f"RECTSTART {shape.width},{shape.height}"


def _board_command(game: Game) -> list[str]:
    mover = game.position.to_move
    stones = [
        f"{_point(game.shape, square)},{1 if before.to_move is mover else 2}"
        for before, square in game.steps
    ]
    return ["BOARD", *stones, "DONE"] if stones else ["BEGIN"]


def _point(shape: Shape, square: int) -> str:
    return f"{square % shape.width},{square // shape.width}"


def _square(shape: Shape, answer: str) -> int:
    if not (point := _MOVE.fullmatch(answer)):
        raise ForfeitError(f"answered {answer[:200]!r}, which is not a move such as 1,2")
    x, y = int(point[1]), int(point[2])
    if not (0 <= x < shape.width and 0 <= y < shape.height):
        raise ForfeitError(f"made an illegal move: {x},{y} is off the board")
    return y * shape.width + x
