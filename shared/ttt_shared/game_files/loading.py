"""From a file in any of the formats to a game that the rules have checked."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ttt_shared.errors import IllegalMoveError, InvalidGameError
from ttt_shared.game import Game, RowOne, square_name, square_named, why_forbidden
from ttt_shared.game_files import move_lists, psq, sgf
from ttt_shared.game_files.transcript import (
    USUAL_K,
    Transcript,
    errors_at,
    known_names,
    one_line,
    rules_titled,
)
from ttt_shared.goal import EMPTY
from ttt_shared.position import Mark, foul_of
from ttt_shared.rules import Rules, rules_for
from ttt_shared.shape import Shape

MAX_FILE_BYTES = 1024 * 1024

_USUAL_SHAPES = (Shape(15, 15, USUAL_K), Shape(20, 20, USUAL_K))
_SGF_CHARSET = re.compile(
    rb"CA\[(utf-8|iso-8859-[1-9]|windows-125[0-8]|shift[_-]jis|sjis|euc-jp|euc-kr"
    rb"|gbk|gb2312|gb18030|big5)\]",
    re.I,
)
_XML_OR_BINARY = re.compile(r"\A\s*<|[\x00-\x08\x0e-\x1b\x7f\ufffd]")


@dataclass(frozen=True)
class SavedGame:
    """A game, the names that are known, and what a reader should be told of how it was read."""

    game: Game
    names: Mapping[Mark, str] = field(default_factory=dict)
    notes: Sequence[str] = ()


def load_game(
    source: str | bytes,
    shape: Shape | None = None,
    *,
    likely: Shape | None = None,
    rules: Rules | None = None,
    row_1: RowOne = RowOne.TOP,
) -> SavedGame:
    """Read a file's bytes, or pasted text.

    It must be on `shape`, if that is given. If it names no board, `likely` is tried first.
    `rules` take the place of its own.
    """
    if len(source) > MAX_FILE_BYTES:
        raise InvalidGameError(f"it is over {MAX_FILE_BYTES:,} bytes, far too long for a game")
    found = _transcribe(source if isinstance(source, str) else _decode(source))
    if not (found.moves or found.shape):
        raise InvalidGameError("it has no moves")
    rules = rules or _rules_for(found)
    if likely and rules is Rules.RENJU and rules not in rules_for(likely):
        likely = None
    start = Game.of(_shape_for(found, shape, likely), found.first, rules=rules)
    game = _play_out(start, found, row_1 if found.stores_places else RowOne.TOP)
    return SavedGame(game, known_names(found.names), tuple(found.notes))


def _decode(content: bytes) -> str:
    """The moves are ASCII, so a name in an encoding that is not declared costs only its accents."""
    declared = _SGF_CHARSET.search(content)
    encoding = declared[1].decode() if declared else json.detect_encoding(content)
    return content.decode(encoding, "replace")


def _transcribe(text: str) -> Transcript:
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    if psq.START.match(text):
        return psq.read(text)
    if sgf.START.search(text):
        return sgf.read(text)
    if move_lists.PLAYOK_START.match(text):
        return move_lists.read_playok(text)
    if _XML_OR_BINARY.search(text):
        raise InvalidGameError(
            "it is in none of the formats that ttt reads: SGF, PSQ, PlayOK's text, "
            "or a list of moves such as h8 i9"
        )
    return move_lists.read(text)


def _rules_for(found: Transcript) -> Rules:
    if rules := rules_titled(found.rules):
        return rules
    found.notes.append(
        f'Its rules, "{one_line(found.rules)}", are none that ttt plays. '
        "It is read as freestyle, so the advice may be wrong."
    )
    return Rules.FREESTYLE


def _shape_for(found: Transcript, asked: Shape | None, likely: Shape | None) -> Shape:
    own = found.shape
    if asked and own and (asked.width, asked.height) != (own.width, own.height):
        raise InvalidGameError(f"it was played on {own.width}x{own.height}, and not on {asked}")
    if shape := asked or own:
        return shape
    names = {name for _, name in found.moves}
    for shape in filter(None, (likely, *_USUAL_SHAPES)):
        if names <= {square_name(shape, square) for square in range(shape.size)}:
            break
    assert shape
    found.notes.append(f"It names no board, so it is read on {shape}.")
    return shape


def _play_out(game: Game, found: Transcript, row_1: RowOne) -> Game:
    """As far as the rules allow, with a note if that is not to the end."""
    shape = game.shape
    for number, (place, name) in enumerate(found.moves, 1):
        position = game.position
        if position.is_over:
            why = f"{shape.k} in a row wins" if position.outcome.winner else "it is drawn"
            found.notes.append(
                f"It stops at move {number - 1}, where {why} here. "
                "The game went on, perhaps under other rules."
            )
            break
        with errors_at(place):
            square = row_1.placed(shape, square_named(shape, name))
            if position.cells[square] != EMPTY:
                raise IllegalMoveError(f"{square_name(shape, square)} is already taken")
        if foul := foul_of(position, square, position.to_move):
            is_last = number == len(found.moves)
            what = f"lost {position.to_move} the game" if is_last else "the players let stand"
            found.notes.append(
                f"It stops before move {number} of {len(found.moves)}, a foul that {what}. "
                + why_forbidden(shape, square, foul)
            )
            break
        game = game.play(square)
    return game
