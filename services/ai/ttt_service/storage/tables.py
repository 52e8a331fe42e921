"""The tables as the newest migration leaves them, and records as their rows."""

from datetime import UTC, datetime, timedelta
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


def to_row(owner: str, record: Record) -> dict[str, Any]:
    return {
        "owner": owner,
        "id": record.id,
        "played_at_ms": (record.played_at - _EPOCH) // _MILLISECOND,
        "shape": str(record.shape),
        "difficulty": record.difficulty.value,
        "first": record.first.value,
        "human": record.human.value,
        "moves": record.moves,
        "assisted": record.assisted,
        "result": record.result.value,
    }


def to_record(row: Row[Any]) -> Record:
    shape = Shape.parse(row.shape)
    return Record(
        id=row.id,
        played_at=_EPOCH + row.played_at_ms * _MILLISECOND,
        width=shape.width,
        height=shape.height,
        k=shape.k,
        difficulty=Difficulty(row.difficulty),
        first=Mark(row.first),
        human=Mark(row.human),
        moves=row.moves,
        assisted=row.assisted,
        result=Result(row.result),
    )
