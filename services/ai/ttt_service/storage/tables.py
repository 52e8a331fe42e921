"""The tables as the newest migration leaves them, and records as their rows."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKeyConstraint,
    Index,
    Insert,
    Integer,
    MetaData,
    Row,
    SmallInteger,
    String,
    Table,
    Text,
    Uuid,
    false,
)
from sqlalchemy.dialects import postgresql, sqlite

from ttt_shared import Mark, Rules, Shape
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
    Column("level", SmallInteger),  # null on 3×3, and where only a difficulty was given
    Column("rules", String(16), nullable=False, server_default="freestyle"),
    Column("resigned", Boolean, nullable=False, server_default=false()),
    Index("games_by_time", "owner", "played_at_ms", "id"),
)

rooms = Table(
    "rooms",
    metadata,
    Column("code", String(6), primary_key=True),
    Column("host", String(64), nullable=False, unique=True),  # the SHA-256 of its maker's key
    Column("version", Integer, nullable=False),
    Column("changed_at_ms", BigInteger, nullable=False),
    Column("room", Text, nullable=False),  # a `referee.Room`, as JSON
    Column("address", Text, nullable=False, server_default=""),  # its maker's, if that is known
    Column("is_joined", Boolean, nullable=False, server_default=false()),
    # When each player was last heard from. These change without a new `version`.
    Column("x_seen_ms", BigInteger, nullable=False, server_default="0"),
    Column("o_seen_ms", BigInteger, nullable=False, server_default="0"),
    Index("rooms_by_time", "changed_at_ms"),
    Index("rooms_by_address", "address"),
)

learners = Table(
    "learners",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("learner", Text, nullable=False),  # a `notebook.Learner`, as JSON
)

# A row for each game that has been searched for mistakes, even if it has none.
findings = Table(
    "findings",
    metadata,
    Column("owner", String(64), primary_key=True),
    Column("game", Uuid, primary_key=True),
    Column("mistakes", Text, nullable=False),  # a list of `notebook.Mistake`, as JSON
    ForeignKeyConstraint(["owner", "game"], ["games.owner", "games.id"], ondelete="CASCADE"),
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_read_shape = lru_cache(Shape.parse)


class UnreadableError(Exception):
    """What is stored is damaged, or is from a newer release."""


def insert_new(connection: Connection, table: Table) -> Insert:
    """An insert that passes over the rows whose keys are there already."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    return insert(table).on_conflict_do_nothing()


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
        "level": record.level,
        "rules": record.rules.value,
        "resigned": record.resigned,
    }


def to_records(rows: Iterable[Row[Any]]) -> list[Record]:
    try:
        return [_to_record(row) for row in rows]
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        # SQLite keeps no checksums, so a damaged file can hand back a row that makes no sense.
        raise UnreadableError("a stored game is damaged") from error


def _to_record(row: Sequence[Any]) -> Record:
    _, id, played_at_ms, board, difficulty, first, human, moves, *rest = row
    assisted, result, level, rules, resigned = rest
    shape = _read_shape(board)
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
        level=level,
        rules=Rules(rules),
        resigned=resigned,
    )
