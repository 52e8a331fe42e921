"""The tables as the newest migration leaves them, and records as their rows."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, MetaData, Row, String, Table, Uuid

from ttt_shared import Mark, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.records import Record

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("owner", String(64), primary_key=True),  # the SHA-256 of the player's key
    Column("id", Uuid, primary_key=True),
    Column("played_at_ms", BigInteger, nullable=False),
    Column("shape", String(8), nullable=False),
    Column("difficulty", String(16), nullable=False),
    Column("first", String(1), nullable=False),
    Column("human", String(1), nullable=False),
    Column("moves", JSON, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("result", String(4), nullable=False),
    Index("games_by_time", "owner", "played_at_ms", "id"),
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_read_shape = lru_cache(Shape.parse)


class DamagedRowError(Exception):
    pass


def to_milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def to_row(owner: str, record: Record) -> dict[str, Any]:
    return {
        "owner": owner,
        "id": record.id,
        "played_at_ms": to_milliseconds(record.played_at),
        "shape": str(record.shape),
        "difficulty": record.difficulty.value,
        "first": record.first.value,
        "human": record.human.value,
        "moves": record.moves,
        "assisted": record.assisted,
        "result": record.result.value,
    }


def to_records(rows: Iterable[Row[Any]]) -> list[Record]:
    try:
        return [_to_record(row) for row in rows]
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        # SQLite keeps no checksums, so a damaged file can hand back a row that makes no sense.
        raise DamagedRowError("a stored game is damaged") from error


def _to_record(row: Sequence[Any]) -> Record:
    _, id, played_at_ms, written_shape, difficulty, first, human, moves, assisted, result = row
    shape = _read_shape(written_shape)
    return Record(
        id=id,
        played_at=_EPOCH + played_at_ms * _MILLISECOND,
        width=shape.width,
        height=shape.height,
        k=shape.k,
        difficulty=Difficulty(difficulty),
        first=Mark(first),
        human=Mark(human),
        moves=moves,
        assisted=assisted,
        result=Result(result),
    )
