"""The Smart Game Format. X is Black, unless ttt's own property `FM[O]` makes O the first mark."""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from string import ascii_lowercase

from ttt_shared.errors import InvalidGameError
from ttt_shared.game import Game, RowOne
from ttt_shared.game_files.transcript import (
    SEVERAL_GAMES,
    Transcript,
    rules_title,
    shape_titled,
)
from ttt_shared.position import Mark

# After other text, only the `;` tells a game from a remark such as `(see [1])`.
START = re.compile(r"(?:\A\s*+\(|\((?=\s*+;))[\s;]*+[a-z]++\s*+\[", re.I)
# Atomic groups, because Python 3.11.2, which Debian 12 has, mismatches a possessive `(...)*+`.
_TOKEN = re.compile(
    r"""\s*+(?:
        (?P<mark>[();])
      | (?P<name>[a-z]++)
      | \[ (?P<value> (?>(?:[^\]\\]|\\.)*) (?P<stray>(?>(?:\][^][();]*+(?=\]))*)) ) \]
    )""",  # `stray` is the rest of a value whose `]` was not escaped, as in `US[Ann[3d]]`
    re.I | re.S | re.X,
)
_ESCAPE = re.compile(r"\\(?:\r\n?|\n|(.))", re.S)  # an escaped line end is nothing
_ESCAPED = str.maketrans({"]": r"\]", "\\": r"\\"})
_SIZE = re.compile(r"([0-9]{1,4})(?::([0-9]{1,4}))?")
_SHORT_NAME = 2
_GOMOKU, _GO, _MISNUMBERED = "4", "1", "5"  # programs write all three for five in a row
_LARGEST_BOARD = ("20", "20:20")  # the only one on which `tt` is a square, and not a pass


def read(text: str) -> Transcript:
    found = Transcript(stores_places=True)
    header: dict[str, str] = {}
    moves: list[tuple[str, str]] = []
    for name, value in _main_line(text, found.notes):
        if name in ("B", "W", "AB", "AW"):
            moves.append((name, value))
        else:
            header[name] = value

    if (kind := header.get("GM", _GOMOKU)) == _MISNUMBERED:
        found.notes.append(f"It calls itself another game, GM[{kind}], as one renju program does.")
    elif kind not in (_GOMOKU, _GO):
        raise InvalidGameError(f"it is another game, GM[{kind[:9]!a}], and not five in a row")
    found.rules = header.get("RU", "")
    if "SZ" in header:
        if not (size := _SIZE.fullmatch(header["SZ"])):
            raise InvalidGameError(f"its size, {reprlib.repr(header['SZ'])}, is not one such as 15")
        found.shape = shape_titled(int(size[1]), int(size[2] or size[1]), found.rules)
    black = Mark.O if header.get("FM") == Mark.O else Mark.X
    found.names = {black: header.get("PB", ""), black.other: header.get("PW", "")}
    found.first = black.other if moves and moves[0][0] == "W" else black
    _add_moves(found, moves, has_tt=header.get("SZ") in _LARGEST_BOARD)
    return found


def _add_moves(found: Transcript, moves: list[tuple[str, str]], *, has_tt: bool) -> None:
    last_colour = None
    for number, (colour, value) in enumerate(moves, 1):
        place, point = f"move {number}", value.lower()
        if colour in ("AB", "AW"):
            raise InvalidGameError(f"{place}: it sets stones up with {colour}, and gives no order")
        if point in ("", "pass", "resign") or (point == "tt" and not has_tt):
            what = "a resignation" if point == "resign" else "a pass"
            found.notes.append(f"Move {number} is {what}, so it is read up to there.")
            return
        if colour == last_colour:
            raise InvalidGameError(f"{place}: {colour} moves twice running")
        if not re.fullmatch("[a-z]{2}", point):
            raise InvalidGameError(f"{place}: {reprlib.repr(value)} is not a square")
        found.moves.append((place, f"{point[0]}{ascii_lowercase.index(point[1]) + 1}"))
        last_colour = colour


def _main_line(text: str, notes: list[str]) -> Iterator[tuple[str, str]]:
    """Each property. The main line takes every first branch, so it ends at the first `)`."""
    start = START.search(text)
    assert start
    at, name, depth, has_ended, has_stray = start.start(), "", 0, False, False
    if text[:at].strip():
        notes.append("The text before the game is left out.")
    while (depth or not has_ended) and (token := _TOKEN.match(text, at)):
        at = token.end()
        depth += {"(": 1, ")": -1}.get(token["mark"], 0)
        has_ended |= token["mark"] == ")"
        if token["value"] is None:
            name = _property_named(token["name"] or "")
        elif not has_ended:
            has_stray |= bool(token["stray"])
            yield name, _ESCAPE.sub(r"\1", token["value"]).strip()

    rest = text[at:].strip()
    if rest and not has_ended:
        line = len(f"{text[:at]}.".splitlines())
        raise InvalidGameError(f"line {line}: {reprlib.repr(rest)} is not SGF")
    if has_stray:
        notes.append("It has a ] too many, which is taken for text.")
    if depth and not rest:
        notes.append("Its last ) is missing, so it may have been cut short.")
    if not depth and START.search(rest):
        notes.append(SEVERAL_GAMES)


def _property_named(name: str) -> str:
    """In old SGF's long names, such as `PlayerBlack`, only the capitals count."""
    return name.upper() if len(name) <= _SHORT_NAME else "".join(filter(str.isupper, name))


def write(
    game: Game, names: Mapping[Mark, str], comments: Sequence[str | None], row_1: RowOne
) -> str:
    """Whoever moved first is Black, as other programs expect."""
    shape, black = game.shape, game.first
    colours = {black: "B", black.other: "W"}
    winner = game.position.outcome.winner
    header = _node(
        FF="4",
        GM=_GOMOKU,
        CA="UTF-8",
        SZ=str(shape.width) if shape.width == shape.height else f"{shape.width}:{shape.height}",
        RU=rules_title(game),
        FM=black if black is Mark.O else None,
        PB=names.get(black),
        PW=names.get(black.other),
        RE=f"{colours[winner]}+" if winner else "0" if game.position.is_over else None,
        C=f"{black} is Black, and {black.other} is White." if any(comments) else None,
    )
    nodes = []
    for (position, move), comment in zip_longest(game.steps, comments):
        row, col = divmod(row_1.placed(shape, move), shape.width)
        point = ascii_lowercase[col] + ascii_lowercase[row]
        nodes.append(_node(**{colours[position.to_move]: point}, C=comment))
    return "(" + "\n".join([header, *nodes]) + ")\n"


def _node(**properties: str | None) -> str:
    given = ((name, text.translate(_ESCAPED)) for name, text in properties.items() if text)
    return ";" + "".join(f"{name}[{text}]" for name, text in given)
