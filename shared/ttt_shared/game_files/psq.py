"""Piskvork's PSQ files, as Gomocup keeps its games.

A header, a move on each line, and then perhaps two names, a code, and `winner,league`.
"""

import re
import reprlib
from collections.abc import Mapping
from itertools import takewhile
from string import ascii_lowercase

from ttt_shared.errors import InvalidGameError
from ttt_shared.game import Game, RowOne
from ttt_shared.game_files.transcript import Transcript, rules_title, shape_titled
from ttt_shared.position import Mark
from ttt_shared.shape import MAX_SIDE

START = re.compile(
    r"\s*+piskvorky\s+(?P<width>[0-9]{1,4})x(?P<height>[0-9]{1,4})"
    r"(?P<second_began>, *[0-9]+:[0-9]+, *1\b)?",
    re.I,
)
_MOVE = re.compile(r"([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*,\s*-?[0-9]+")
_CODE = re.compile(r"-?[0-9]+")
_LEAGUE = re.compile(r"[0-2]\s*,\s*([a-z].*)", re.I)
_QUOTED = re.compile(r'^"(.*)"$')
_WINNERS = {None: 0, Mark.X: 1, Mark.O: 2}


def read(text: str) -> Transcript:
    header = START.match(text)
    assert header
    found = Transcript(first=Mark.O if header["second_began"] else Mark.X, stores_places=True)
    ending: list[str] = []
    moves_ended = None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or START.match(line):
            continue
        if not (move := _MOVE.fullmatch(line)):
            ending.append(line)
            moves_ended = moves_ended or f"line {number}: {reprlib.repr(line)} is not a move"
        elif moves_ended or not 1 <= int(move[1]) <= MAX_SIDE:
            raise InvalidGameError(moves_ended or f"line {number}: the move is off the board")
        else:
            name = f"{ascii_lowercase[int(move[1]) - 1]}{int(move[2])}"
            found.moves.append((f"line {number}", name))
    if ending and (league := _LEAGUE.fullmatch(ending[-1])):
        found.rules = league[1]
        ending.pop()
    names = list(takewhile(lambda line: not _CODE.fullmatch(line), ending))
    if len(names) == len(Mark):
        found.names = {m: _QUOTED.sub(r"\1", name) for m, name in zip(Mark, names, strict=True)}
    found.shape = shape_titled(int(header["width"]), int(header["height"]), found.rules)
    return found


def write(game: Game, names: Mapping[Mark, str], row_1: RowOne) -> str:
    shape = game.shape
    places = [divmod(row_1.placed(shape, move), shape.width) for move in game.moves]
    lines = [
        # `0:0` is two people. Piskvork would try to start any other player as a program.
        f"Piskvorky {shape.width}x{shape.height}, 0:0, {int(game.first is Mark.O)}",
        *(f"{col + 1},{row + 1},0" for row, col in places),
        *(_name_line(names.get(mark, "?")) for mark in Mark if names),
        "-1",
        f"{_WINNERS[game.position.outcome.winner]},{rules_title(game)}",
    ]
    return "".join(f"{line}\n" for line in lines)


def _name_line(name: str) -> str:
    """In quotes, if it could be taken for another kind of line."""
    return name if name[0].isalpha() and not START.match(name) else f'"{name}"'
