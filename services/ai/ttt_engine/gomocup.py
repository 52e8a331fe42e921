"""`pbrain-ttt`: the engine behind the Gomocup protocol, for managers and board programs.

The protocol is lines on standard input and output, with squares as `x,y` counted from 0.
Commands that start with YX are Yixin-Board's extensions of it.
"""

import argparse
import gc
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from itertools import cycle
from math import inf
from queue import Queue
from random import Random
from threading import Thread
from time import monotonic
from typing import BinaryIO

from ttt_engine import Limit, engine_for
from ttt_engine.large.openings import swap2
from ttt_shared import CLASSIC, Mark, Position, Rules, Shape
from ttt_shared.goal import EMPTY
from ttt_shared.renju import foul_at
from ttt_shared.shape import MAX_SIDE
from ttt_shared.terms import LEVELS

Player = Callable[[Position, Limit], int]

K = 5
_OWN, _OPPONENT = Mark.X, Mark.O
_LONGEST_LINE = 1_000
_LONGEST_SCRIPT = 2**16  # bytes
_MOST_LINES_WAITING = 10_000
_MOVES_TO_GO = 15  # a move may take this share of the time that is left for the match
_SHARE_OF_TIME_USED = 0.95
_SPARED_MS = 20  # for the pipes, and for a busy machine
_NUMBERS = re.compile(r"-?[0-9]{1,18}")
_DEFAULTS = {"timeout_turn": 1_000, "timeout_match": 0, "time_left": inf, "max_node": 0, "rule": 0}
# The protocol's number for renju is 4, and Yixin-Board's is 2.
_RULES = {0: Rules.FREESTYLE, 1: Rules.EXACT, 2: Rules.RENJU, 4: Rules.RENJU}
# Yixin-Board sends these unasked, about a hash table, a database and blocked squares. ttt has none.
_IGNORED = {"YXSHOWINFO", "YXHASHCLEAR", "YXQUERYDATABASEALL", "YXBLOCKRESET", "YXBLOCKPATHRESET"}
# Yixin-Board starts a new game without a stop, and then waits for the old game's move.
_ENDS_A_SEARCH = re.compile(r"END|STOP|YXSTOP|START\s+[0-9]+\s+[0-9]+", re.I)


class Brain:
    """Answers one line at a time. A line that is refused changes nothing."""

    def __init__(self, player: Player, k: int = K) -> None:
        self._player = player
        self._k = k
        self._settings = dict(_DEFAULTS)
        self._shape: Shape | None = None
        self._marks: dict[int, Mark] = {}
        self._board_lines: list[str] | None = None  # those of a board, until DONE
        self._board_command = ""
        self._skips_squares = False  # a list of them, and DONE, may follow an extension
        self._is_stopped = Limit().is_stopped

    def answer(self, line: str, is_stopped: Callable[[], bool] = lambda: False) -> str | None:
        """If the line asks for a move, its search ends early once `is_stopped`."""
        self._is_stopped = is_stopped
        command, _, rest = " ".join(line.split()).upper().partition(" ")
        if self._board_lines is not None and command != "DONE":
            if command and len(self._board_lines) <= MAX_SIDE**2:
                self._board_lines.append(line)
            return None
        if self._skips_squares and (command == "DONE" or _NUMBERS.match(command)):
            self._skips_squares = command != "DONE"
            return None
        self._skips_squares = command.startswith("YX") and command != "YXBOARD"
        try:
            return self._obey(command, rest)
        except ValueError as error:
            return f"ERROR {error}"

    def _obey(self, command: str, rest: str) -> str | None:
        match command:
            case "START" if " " in rest:
                # Yixin-Board gives the width first, but writes a square with its row first.
                columns, rows = _numbers(rest.replace(" ", ","), 2)
                return self._start(rows, columns)
            case "START":
                return self._start(*_numbers(rest, 1) * 2)
            case "RECTSTART":
                return self._start(*_numbers(rest, 2))
            case "RESTART":
                return self._start(self._started().width, self._started().height)
            case "BEGIN" | "YXNBEST":
                return self._move(self._marks)
            case "TURN":
                x, y = _numbers(rest, 2)
                return self._move(self._with(self._marks, x, y, _OPPONENT))
            case "BOARD" | "YXBOARD" | "SWAP2BOARD":
                self._board_lines, self._board_command = [], command
            case "DONE" if self._board_command == "BOARD":
                return self._move(self._read_board())
            case "DONE" if self._board_command == "SWAP2BOARD":
                return self._swap2()
            case "DONE":
                self._marks = self._read_board()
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
            case "YXSHOWFORBID":
                return self._forbidden()
            case "" | "STOP" | "YXSTOP":  # `_Input` acted on a stop when it arrived
                pass
            case _ if command not in _IGNORED:
                return f"UNKNOWN command {command[:20]!a}"
        return None

    def _start(self, width: int, height: int) -> str:
        is_classic = width == height == CLASSIC.k
        if not (is_classic or self._k <= min(width, height) <= max(width, height) <= MAX_SIDE):
            raise ValueError(f"each side of the board must be from {self._k} to {MAX_SIDE}")
        self._shape, self._marks = CLASSIC if is_classic else Shape(width, height, self._k), {}
        return "OK"

    def _take_board_lines(self) -> list[str]:
        lines, self._board_lines = self._board_lines, None
        if lines is None:
            raise ValueError("DONE comes after BOARD")
        return lines

    def _read_board(self) -> dict[int, Mark]:
        marks: dict[int, Mark] = {}
        for x, y, whose in (_numbers(line, 3) for line in self._take_board_lines()):
            if whose not in (1, 2):
                raise ValueError(f"a stone is 1 for the engine's or 2 for the other's, not {whose}")
            marks = self._with(marks, x, y, _OWN if whose == 1 else _OPPONENT)
        return marks

    def _move(self, marks: dict[int, Mark], limit: Limit | None = None) -> str:
        limit, position = limit or self._limit(), self._position(marks)
        if position.is_over:
            raise ValueError("the game is over")
        square = self._player(position, limit)
        self._marks = marks | {square: _OWN}
        return self._written(square)

    def _swap2(self) -> str:
        """Whatever the answer, the other player moves next, so the last stone is the engine's."""
        marks: dict[int, Mark] = {}
        lines = self._take_board_lines()
        for line, mark in zip(lines, cycle((_OPPONENT, _OWN))):
            x, y = _numbers(line, 2)
            marks = self._with(marks, x, y, mark)
        limit = self._limit()
        half = replace(limit, deadline=(monotonic() + limit.deadline) / 2)  # a move may follow
        step = swap2(self._position(marks), Random(), half)
        if step.takes_first is False:
            return self._move(marks, limit)
        stones = reversed([*marks, *step.moves])
        self._marks = dict(zip(stones, cycle((_OWN, _OPPONENT))))
        return " ".join(map(self._written, step.moves)) or "SWAP"

    def _forbidden(self) -> str:
        """Yixin-Board asks when first is to move, and takes two digits for each of x and y."""
        shape, cells = self._started(), self._cells(self._marks)
        first = next(iter(self._marks.values()), _OWN)
        empty = [at for at in range(shape.size) if cells[at] == EMPTY]
        is_renju = self._rules() is Rules.RENJU
        squares = [at for at in empty if is_renju and foul_at(shape, cells, at, first)]
        return (
            f"FORBID {''.join(f'{at % shape.width:02}{at // shape.width:02}' for at in squares)}."
        )

    def _position(self, marks: dict[int, Mark]) -> Position:
        return Position(self._started(), self._cells(marks), _OWN, self._rules())

    def _cells(self, marks: dict[int, Mark]) -> str:
        return "".join(marks.get(at, EMPTY) for at in range(self._started().size))

    def _rules(self) -> Rules:
        if (rule := int(self._settings["rule"])) not in _RULES:
            raise ValueError(f"rule {rule} is not played: 0 is freestyle, 1 exact and 4 renju")
        return _RULES[rule]

    def _written(self, square: int) -> str:
        y, x = divmod(square, self._started().width)
        return f"{x},{y}"

    def _limit(self) -> Limit:
        settings = self._settings
        left = min(settings["time_left"], settings["timeout_match"] or inf)
        allowed_ms = min(settings["timeout_turn"], left / _MOVES_TO_GO)
        seconds = (allowed_ms * _SHARE_OF_TIME_USED - _SPARED_MS) / 1000
        positions = settings["max_node"] if settings["max_node"] > 0 else inf
        return Limit(monotonic() + seconds, positions, self._is_stopped)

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


class _Input:
    """Standard input up to END, read ahead by a thread so that a search can see a stop coming."""

    def __init__(self) -> None:
        self._waiting: Queue[str | None] = Queue(_MOST_LINES_WAITING)
        self._stops_read = self._stops_reached = 0  # each is written by one thread alone
        Thread(target=self._read, daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        for line in iter(self._waiting.get, None):
            if _ENDS_A_SEARCH.fullmatch(line):
                self._stops_reached += 1
            yield line

    def has_stop_waiting(self) -> bool:
        return self._stops_read > self._stops_reached

    def _read(self) -> None:
        try:
            # Not `sys.stdin` itself: Python aborts at exit if a thread is still reading that.
            raw = io.FileIO(sys.stdin.fileno(), closefd=False)
            with io.BufferedReader(raw, _LONGEST_SCRIPT) as piped:
                # A manager waits for an answer before it sends END. A script wants every answer.
                is_a_script = b"END" in piped.peek().upper().split()
                for line in _lines(piped):
                    is_the_end = line.upper() == "END"
                    if _ENDS_A_SEARCH.fullmatch(line) and not (is_the_end and is_a_script):
                        self._stops_read += 1
                    if is_the_end:
                        break
                    self._waiting.put(line)
        finally:
            self._waiting.put(None)


def _lines(piped: BinaryIO) -> Iterator[str]:
    """Each is cut to a length that any command fits in."""
    text = io.TextIOWrapper(piped, "utf-8-sig", errors="replace")
    while line := text.readline(_LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(_LONGEST_LINE)
        yield line.strip()


def serve(brain: Brain) -> None:
    lines = _Input()
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in lines:
            if answer := brain.answer(line, lines.has_stop_waiting):
                print(answer, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play five in a row by the Gomocup protocol.")
    parser.add_argument("--level", type=int, choices=LEVELS, default=LEVELS[-1])
    level, rng = parser.parse_args().level, Random()

    def play(position: Position, limit: Limit) -> int:
        return engine_for(position.shape).choose(position, level, rng, limit).index

    serve(Brain(play))
    gc.freeze()  # Python would take a tenth of a second to free the search's tables before it exits
