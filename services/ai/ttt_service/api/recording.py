"""Games as clients send and fetch them: one new record, or an export of many.

An export is JSON Lines: one record a line, each with its `format`.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import IO
from uuid import uuid4

import msgspec
from msgspec import Struct

from ttt_service.api.reading import MAX_BODY_BYTES, decode
from ttt_service.errors import BadRequestError, RefusalError, UnfinishedGameError
from ttt_shared import CLASSIC, Rules, RulesError, Shape
from ttt_shared.game import Game
from ttt_shared.rules import rules_on
from ttt_shared.shape import playable, shape_of
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import NewRecord, Record

FORMATS = (1, 2, 3)  # 2 adds `level`, and 3 `rules` and `resigned`

# Any blank lines, and the line after them. One by one, blanks would cost more than games do.
_NEXT_LINE = re.compile(r"([\s\N{BYTE ORDER MARK}]*\n|)(.*)")


class _Versioned(Struct):
    format: int


class _Line(NewRecord, kw_only=True):
    format: int
    result: Result | None = None  # allowed, but derived again


def make_record(game: NewRecord) -> Record:
    """The game, replayed, checked and completed."""
    shape = playable(shape_of(game.width, game.height, game.k))
    rules = rules_on(shape, game.rules)
    result = _result(game, Game.of(shape, game.first, game.moves, rules))
    return Record(
        id=game.id or uuid4(),
        played_at=_in_utc_milliseconds(game.played_at or datetime.now(UTC)),
        width=shape.width,
        height=shape.height,
        k=shape.k,
        difficulty=_difficulty(game),
        first=game.first,
        human=game.human,
        moves=game.moves,
        assisted=game.assisted,
        result=result,
        level=game.level and level_on(shape, game.level),
        rules=rules,
        resigned=game.resigned,
    )


def _result(game: NewRecord, replayed: Game) -> Result:
    result, after = replayed.result_for(game.human), f"after its {len(game.moves)} moves"
    if game.resigned:
        if result:
            raise BadRequestError(f"the game is over {after}, so it cannot be `resigned`")
        return Result.LOST
    if result is None:
        raise UnfinishedGameError(
            f"the game is not over {after}: only finished or `resigned` games are kept"
        )
    return result


def level_on(shape: Shape, level: int) -> int:
    if shape == CLASSIC:
        raise BadRequestError("3x3 has no `level`: give `difficulty` instead")
    return level


def _difficulty(game: NewRecord) -> Difficulty:
    if game.level is None:
        if not game.difficulty:
            raise BadRequestError("missing required field `difficulty`, or `level`")
        return game.difficulty
    meant = Difficulty.of_level(game.level)
    if game.difficulty and game.difficulty is not meant:
        raise BadRequestError(f"level {game.level} is {meant}, not {game.difficulty}")
    return meant


def _in_utc_milliseconds(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC).replace(microsecond=moment.microsecond // 1000 * 1000)
    except OverflowError:
        raise BadRequestError("played_at must fall in the years 1 to 9999, in UTC") from None


def write_lines(records: Iterable[Record]) -> bytes:
    return msgspec.json.Encoder().encode_lines(map(_in_oldest_format, records))


def _in_oldest_format(record: Record) -> dict[str, object]:
    """The oldest that holds all of it, so that as many releases as possible can read it."""
    line = {"format": 3, **msgspec.structs.asdict(record)}
    if record.rules is Rules.FREESTYLE and not record.resigned:
        line["format"] = 2
        del line["rules"], line["resigned"]
        if record.level is None:
            line["format"] = 1
            del line["level"]
    return line


def read_lines(file: IO[bytes]) -> Iterator[tuple[int, Record]]:
    """Each record after its line number. Closes `file`, which may have been through an editor."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    number = 1
    try:
        with io.TextIOWrapper(file, encoding, errors="replace") as text:
            while whole_lines := text.read(MAX_BODY_BYTES) + text.readline(MAX_BODY_BYTES):
                for blanks, line in _NEXT_LINE.findall(whole_lines):
                    number += blanks.count("\n")
                    if record := _read_line(line):
                        yield number, record
    except (RefusalError, RulesError) as error:
        raise type(error)(f"line {number}: {error}") from None


def _read_line(line: str) -> Record | None:
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise BadRequestError("it is not UTF-8 or UTF-16 text")
    if len(line) >= MAX_BODY_BYTES:
        raise BadRequestError("it is far too long to be a game")
    # Nothing in a record depends on letter case. Joined files have a BOM part-way through.
    line = line.lower().removeprefix("\N{BYTE ORDER MARK}").strip()
    if not line:
        return None
    if (found := decode(line, _Versioned).format) not in FORMATS:
        raise BadRequestError(f"it is in format {found}, and this release reads formats 1 to 3")
    game = decode(line, _Line)
    if game.id is None:
        raise BadRequestError("every game needs an `id`")
    return make_record(game)
