"""Games as people have them: move lists, Piskvork's PSQ files, and SGF."""

import json
import re
import reprlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from string import ascii_lowercase

from ttt_shared.errors import IllegalMoveError, InvalidGameError, RulesError
from ttt_shared.game import Game, square_name, square_named
from ttt_shared.goal import EMPTY
from ttt_shared.position import Mark
from ttt_shared.shape import MAX_SIDE, Shape

MAX_FILE_BYTES = 1024 * 1024

_K = 5  # what these files are played with
_USUAL_SHAPES = (Shape(15, 15, _K), Shape(20, 20, _K))
_HEADER = re.compile(r"\s*(?:([0-9]+[x×][0-9]+:[0-9]+)[\s,]*)?(?:([xo])(?:[\s,]+|$))?", re.I)
_LIST_TOKEN = re.compile(
    r"(?P<name>[a-z][0-9]+)|[\s,_]+|[0-9]{1,3}[.)]+|(?:1-0|0-1|1/2-1/2|½-½|\*)\s*$|(?P<other>\S+)",
    re.I,
)
_PSQ_HEADER = re.compile(r"\s*piskvorky\s+([0-9]{1,4})x([0-9]{1,4})", re.I)
_PSQ_MOVE = re.compile(r"\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*,\s*-?[0-9]+\s*")
_TWO_BYTE_CHARSET = re.compile(rb"CA\[(shift[_-]jis|sjis|gbk|gb18030|big5)\]", re.I)
_SGF_TOKEN = re.compile(
    r"\s*+(?:(?P<mark>[();])|(?P<name>[a-z]++)|\[(?P<value>(?:[^\]\\]|\\.)*+)\])", re.I | re.S
)


@dataclass
class _Written:
    """What a file says, before the rules have seen it."""

    moves: list[tuple[str, str]] = field(default_factory=list)  # each one's place, and its square
    shape: Shape | None = None
    first: Mark = Mark.X
    notes: list[str] = field(default_factory=list)


def write_game(game: Game) -> str:
    """As in `9x9:5 O e5 e6`: the board, who moved first, and the moves."""
    return " ".join(
        [str(game.shape), game.first, *(square_name(game.shape, m) for m in game.moves)]
    )


def read_moves(shape: Shape, moves: str | Sequence[int | str]) -> list[int]:
    """A list of indexes or of names, or one string of names."""
    listed = [name for _, name in _names_in(moves)] if isinstance(moves, str) else moves
    squares = []
    for place, move in enumerate(listed):
        with _at(f"move {place + 1} (moves[{place}])"):
            squares.append(move if isinstance(move, int) else square_named(shape, move))
    return squares


def read_game_file(content: bytes, shape: Shape | None = None) -> tuple[Game, list[str]]:
    if len(content) > MAX_FILE_BYTES:
        raise InvalidGameError(f"it is over {MAX_FILE_BYTES:,} bytes, far too long for a game")
    # The moves are ASCII, whatever the names and comments around them are written in. But in
    # some encodings that an SGF file may declare, half of a character looks like its syntax.
    declared = _TWO_BYTE_CHARSET.search(content)
    encoding = declared[1].decode() if declared else json.detect_encoding(content)
    return read_game(content.decode(encoding, "replace"), shape)


def read_game(
    text: str, shape: Shape | None = None, *, likely: Shape | None = None
) -> tuple[Game, list[str]]:
    """The game, and what a reader should be told of how it was read.

    It must be on `shape`, if that is given. If it names no board, `likely` is tried first.
    """
    if _PSQ_HEADER.match(text):
        written = _read_psq(text)
    else:
        written = _read_sgf(text) if text.lstrip().startswith("(") else _read_list(text)
    if not (written.moves or written.shape):
        raise InvalidGameError("it has no moves")
    game = Game.of(_shape_for(written, shape, likely), written.first)
    for place, name in written.moves:
        if game.position.is_over:
            written.notes.append(
                f"It stops at move {len(game.moves)}, where {game.shape.k} in a row wins here. "
                "The game went on, perhaps under other rules."
            )
            break
        with _at(place):
            square = square_named(game.shape, name)
            if game.position.cells[square] != EMPTY:
                raise IllegalMoveError(f"{name} is already taken")
        game = game.play(square)
    return game, written.notes


def _shape_for(written: _Written, asked: Shape | None, likely: Shape | None) -> Shape:
    own = written.shape
    if asked and own and (asked.width, asked.height) != (own.width, own.height):
        raise InvalidGameError(f"it was played on {own.width}x{own.height}, and not on {asked}")
    if shape := asked or own:
        return shape
    names = {name for _, name in written.moves}
    for shape in filter(None, (likely, *_USUAL_SHAPES)):
        if names <= {square_name(shape, square) for square in range(shape.size)}:
            break
    assert shape
    written.notes.append(f"It names no board, so it is read on {shape}.")
    return shape


def _read_list(text: str) -> _Written:
    header = _HEADER.match(text)
    assert header  # all of it is optional
    shape = Shape.parse(header[1]) if header[1] else None
    return _Written(list(_names_in(text[header.end() :])), shape, Mark(header[2] or Mark.X))


def _names_in(text: str) -> Iterator[tuple[str, str]]:
    count = 0
    for token in _LIST_TOKEN.finditer(text):
        if other := token["other"]:
            raise InvalidGameError(
                f"move {count + 1}: {reprlib.repr(other)} is not a square: write one as in h8"
            )
        if token["name"]:
            count += 1
            yield f"move {count}", token["name"].lower()


def _read_psq(text: str) -> _Written:
    """A header, a move on each line, and then names and codes, which may start like a move."""
    header = _PSQ_HEADER.match(text)
    assert header
    written = _Written(shape=Shape(int(header[1]), int(header[2]), _K))
    moves_ended = None
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip() or _PSQ_HEADER.match(line):
            continue
        if not (move := _PSQ_MOVE.fullmatch(line)):
            moves_ended = moves_ended or f"line {number}: {reprlib.repr(line)} is not a move"
        elif moves_ended or not 1 <= int(move[1]) <= MAX_SIDE:
            raise InvalidGameError(moves_ended or f"line {number}: the move is off the board")
        else:
            name = f"{ascii_lowercase[int(move[1]) - 1]}{int(move[2])}"
            written.moves.append((f"line {number}", name))
    return written


def _read_sgf(text: str) -> _Written:
    written = _Written()
    for name, value in _main_line(text):
        place = f"move {len(written.moves) + 1}"
        if name == "GM" and value not in ("1", "4"):  # some programs write 1, which is go's
            raise InvalidGameError(f"it is another game, GM[{value[:9]!a}], and not five in a row")
        if name in ("AB", "AW"):
            raise InvalidGameError(f"{place}: it sets stones up with {name}, and gives no order")
        if name == "SZ":
            width, _, height = value.partition(":")
            written.shape = Shape.parse(f"{width}x{height or width}:{_K}")
        elif name in ("B", "W"):
            mark = Mark.X if name == "B" else Mark.O
            written.first = written.first if written.moves else mark
            if (mark is written.first) == bool(len(written.moves) % 2):
                raise InvalidGameError(f"{place}: {name} moves twice running")
            if not re.fullmatch("[a-z]{2}", point := value.lower()):
                raise InvalidGameError(f"{place}: {reprlib.repr(value)} is not a square")
            written.moves.append((place, f"{point[0]}{ascii_lowercase.index(point[1]) + 1}"))
    if len(re.findall(r"\bGM\[", text)) > 1:
        written.notes.append("It holds several games, and this is the first.")
    return written


def _main_line(text: str) -> Iterator[tuple[str, str]]:
    """Each property. The main line takes every first branch, so it ends at the first `)`."""
    at, name = 0, ""
    while token := _SGF_TOKEN.match(text, at):
        if token["mark"] == ")":
            return
        if token["value"] is not None:
            yield name, token["value"].strip()
        else:
            name = (token["name"] or "").upper()
        at = token.end()
    cause = (
        f"{reprlib.repr(text[at:].strip())} is not SGF" if text[at:].strip() else "it is cut short"
    )
    raise InvalidGameError(f"line {len((text[:at] + '.').splitlines())}: {cause}")


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise type(error)(f"{place}: {error}") from None
