"""The export file: JSON Lines, one record a line, each with its `format`."""

import io
import json
from collections.abc import Iterable, Iterator
from typing import IO

import msgspec
from msgspec import Struct

from ttt_service.api.reading import MAX_BODY_BYTES, decode
from ttt_service.api.recording import make_record
from ttt_service.errors import BadRequestError, ServiceError
from ttt_shared import RulesError
from ttt_shared.terms import Result
from ttt_shared.wire.records import NewRecord, Record

FORMAT = 1


class _Versioned(Struct):
    format: int


class _Line(NewRecord, kw_only=True):
    format: int
    result: Result | None = None  # allowed, but derived again


def write_lines(records: Iterable[Record]) -> bytes:
    lines = [{"format": FORMAT, **msgspec.structs.asdict(record)} for record in records]
    return msgspec.json.Encoder().encode_lines(lines)


def read_lines(file: IO[bytes]) -> Iterator[tuple[int, Record]]:
    """Each record after its line number. Closes `file`, which may have been through an editor."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_BODY_BYTES), ""), 1):
            try:
                record = _read_line(line)
            except (ServiceError, RulesError) as error:
                raise type(error)(f"line {number}: {error}") from None
            if record:
                yield number, record


def _read_line(line: str) -> Record | None:
    if len(line) == MAX_BODY_BYTES:
        raise BadRequestError("it is far too long to be a game")
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise BadRequestError("it is not UTF-8 or UTF-16 text")
    # Nothing in a record depends on letter case. Joined files have a BOM part-way through.
    line = line.lower().removeprefix("\N{BYTE ORDER MARK}").strip()
    if not line:
        return None
    if (found := decode(line, _Versioned).format) != FORMAT:
        raise BadRequestError(f"it is in format {found}, and this release reads format {FORMAT}")
    game = decode(line, _Line)
    if game.id is None:
        raise BadRequestError("every game needs an `id`")
    return make_record(game)
