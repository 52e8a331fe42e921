"""`pbrain-ttt`: the engine behind the Gomocup protocol, for managers and board programs.

The protocol is lines on standard input and output, with squares as `x,y` counted from 0.
"""

import argparse
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import version
from math import inf
from random import Random
from time import monotonic

from ttt_engine import Limit, engine_for
from ttt_shared import Mark, Position, Shape
from ttt_shared.position import EMPTY
from ttt_shared.shape import MAX_SIDE
from ttt_shared.terms import LEVELS

Player = Callable[[Position, Limit], int]

K = 5
_OWN, _OPPONENT = Mark.X, Mark.O
_LONGEST_LINE = 1_000
_MOVES_TO_GO = 15  # a move may take this share of the time that is left for the match
_USED = 0.95
_SPARED_MS = 20  # for the pipes, and for a busy machine
_NUMBERS = re.compile(r"-?[0-9]{1,18}")
_DEFAULTS = {"timeout_turn": 1_000, "timeout_match": 0, "time_left": inf, "max_node": 0, "rule": 0}


class Brain:
    """Answers one line at a time. A line that is refused changes nothing."""

    def __init__(self, player: Player, k: int = K) -> None:
        self._player = player
        self._k = k
        self._settings = dict(_DEFAULTS)
        self._shape: Shape | None = None
        self._marks: dict[int, Mark] = {}
        self._board_lines: list[str] | None = None  # those since BOARD, until DONE

    def answer(self, line: str) -> str | None:
        command, _, rest = " ".join(line.split()).partition(" ")
        try:
            if self._board_lines is not None and command.upper() != "DONE":
                if command and len(self._board_lines) <= MAX_SIDE**2:
                    self._board_lines.append(line)
                return None
            return self._obey(command.upper(), rest)
        except ValueError as error:
            return f"ERROR {error}"

    def _obey(self, command: str, rest: str) -> str | None:
        match command:
            case "START":
                return self._start(*_numbers(rest, 1) * 2)
            case "RECTSTART":
                return self._start(*_numbers(rest, 2))
            case "RESTART":
                return self._start(self._started().width, self._started().height)
            case "BEGIN":
                return self._move(self._marks)
            case "TURN":
                x, y = _numbers(rest, 2)
                return self._move(self._with(self._marks, x, y, _OPPONENT))
            case "BOARD":
                self._board_lines = []
            case "DONE":
                return self._move(self._read_board())
            case "TAKEBACK":
                if not self._marks.pop(self._square(*_numbers(rest, 2)), None):
                    raise ValueError("that square is empty")
                return "OK"
            case "INFO":
                name, _, value = rest.lower().partition(" ")
                if name in self._settings and _NUMBERS.fullmatch(value):
                    self._settings[name] = int(value)
            case "ABOUT":
                return f'name="ttt", version="{version("ttt")}"'
            case "" | "STOP" | "YXSTOP":  # by the time that one is read, the move has been made
                pass
            case _:
                return f"UNKNOWN command {command[:20]!a}"
        return None

    def _start(self, width: int, height: int) -> str:
        if not (self._k <= width <= MAX_SIDE and self._k <= height <= MAX_SIDE):
            raise ValueError(f"each side of the board must be from {self._k} to {MAX_SIDE}")
        self._shape, self._marks = Shape(width, height, self._k), {}
        return "OK"

    def _read_board(self) -> dict[int, Mark]:
        lines, self._board_lines = self._board_lines, None
        if lines is None:
            raise ValueError("DONE comes after BOARD")
        marks: dict[int, Mark] = {}
        for x, y, whose in (_numbers(line, 3) for line in lines):
            if whose not in (1, 2):
                raise ValueError(f"a stone is 1 for the engine's or 2 for the other's, not {whose}")
            marks = self._with(marks, x, y, _OWN if whose == 1 else _OPPONENT)
        return marks

    def _move(self, marks: dict[int, Mark]) -> str:
        limit, shape = self._limit(), self._started()
        if rule := self._settings["rule"]:
            raise ValueError(f"rule {rule} is not played, only rule 0: five or more in a row win")
        position = Position(shape, "".join(marks.get(at, EMPTY) for at in range(shape.size)), _OWN)
        if position.is_over:
            raise ValueError("the game is over")
        square = self._player(position, limit)
        self._marks = marks | {square: _OWN}
        return f"{square % shape.width},{square // shape.width}"

    def _limit(self) -> Limit:
        settings = self._settings
        left = min(settings["time_left"], settings["timeout_match"] or inf)
        milliseconds = min(settings["timeout_turn"], left / _MOVES_TO_GO) * _USED - _SPARED_MS
        return Limit(monotonic() + milliseconds / 1000, settings["max_node"] or inf)

    def _with(self, marks: dict[int, Mark], x: int, y: int, mark: Mark) -> dict[int, Mark]:
        if (square := self._square(x, y)) in marks:
            raise ValueError(f"{x},{y} is taken")
        return marks | {square: mark}

    def _square(self, x: int, y: int) -> int:
        shape = self._started()
        if not (0 <= x < shape.width and 0 <= y < shape.height):
            raise ValueError(f"{x},{y} is off the board")
        return y * shape.width + x

    def _started(self) -> Shape:
        if self._shape is None:
            raise ValueError("no game has been started: send START first")
        return self._shape


def _numbers(text: str, count: int) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != count or not all(map(_NUMBERS.fullmatch, parts)):
        raise ValueError(f"expected {count} whole number(s), not {text.strip()[:20]!a}")
    return [int(part) for part in parts]


def _lines() -> Iterator[str]:
    """Standard input, with each line cut to a length that any command fits in."""
    text = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    while line := text.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(_LONGEST_LINE)
        yield line


def serve(brain: Brain) -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in _lines():
            if line.strip().upper() == "END":
                return
            if answer := brain.answer(line):
                print(answer, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play five in a row by the Gomocup protocol.")
    parser.add_argument("--level", type=int, choices=LEVELS, default=LEVELS[-1])
    level, rng = parser.parse_args().level, Random()

    def play(position: Position, limit: Limit) -> int:
        return engine_for(position.shape).choose(position, level, rng, limit).index

    serve(Brain(play))
