"""Finished games on their way to a service, and how many each service has.

A game's `delivery` is `waiting` until it is `sent`, `refused` or `deleted`.
"""

import sqlite3
from collections import Counter
from datetime import datetime
from uuid import UUID

from ttt_shared.wire.records import NewRecord
from ttt_tui.local.games import read_match
from ttt_tui.local.keys import AccountId
from ttt_tui.local.sqlite_file import SqliteFile, reading_row
from ttt_tui.match import Setup

_FINISHED_FOR = "result IS NOT NULL AND service = ? AND player = ?"
_ADD_KEPT = """
INSERT INTO histories (service, player, kept) VALUES (:service, :player, max(0, :change))
ON CONFLICT (service, player) DO UPDATE SET kept = max(0, kept + :change)
"""


class Outbox:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def next_waiting(self, account: AccountId, after: int = 0) -> NewRecord | None:
        waiting = f"SELECT * FROM games WHERE delivery = 'waiting' AND {_FINISHED_FOR}"

        def read(db: sqlite3.Connection) -> NewRecord | None:
            row = db.execute(
                f"{waiting} ORDER BY rowid LIMIT 1 OFFSET ?", (*account, after)
            ).fetchone()
            return _to_record(row) if row else None

        return self._file.read(read)

    def mark_sent(self, account: AccountId, game: UUID | None) -> None:
        def write(db: sqlite3.Connection) -> None:
            change = "UPDATE games SET delivery = 'sent' WHERE id = ? AND delivery = 'waiting'"
            sent = db.execute(change, [str(game)]).rowcount  # 0 if another TUI got there first
            db.execute(_ADD_KEPT, {**account._asdict(), "change": sent})

        self._file.write(write)

    def mark_refused(self, game: UUID | None) -> None:
        self._file.execute("UPDATE games SET delivery = 'refused' WHERE id = ?", str(game))

    def drop(self, account: AccountId, game: UUID | None = None) -> None:
        """Make sure that one game, or all of them, will never be sent."""
        self._file.execute(
            f"UPDATE games SET delivery = 'deleted', moves = '[]' WHERE {_FINISHED_FOR}"
            " AND id = coalesce(?, id)",
            *account,
            game and str(game),
        )

    def undelivered(self, account: AccountId) -> Counter[str]:
        """How many games are `waiting`, and how many were `refused`."""
        rows = self._file.query(
            "SELECT delivery, count(*) FROM games"
            f" WHERE delivery IN ('waiting', 'refused') AND {_FINISHED_FOR} GROUP BY delivery",
            *account,
        )
        return Counter(dict(map(tuple, rows)))

    def add_kept(self, account: AccountId, change: int) -> None:
        self._file.write(lambda db: db.execute(_ADD_KEPT, {**account._asdict(), "change": change}))

    def clear_kept(self, account: AccountId) -> None:
        self._file.execute("DELETE FROM histories WHERE service = ? AND player = ?", *account)

    def games_by_account(self) -> Counter[AccountId]:
        """The games that this machine gave to each history, or holds for it."""
        rows = self._file.query(
            "SELECT service, player, sum(kept) FROM ("
            " SELECT service, player, kept FROM histories UNION ALL"
            " SELECT service, player, 1 FROM games"
            " WHERE delivery = 'waiting' AND result IS NOT NULL AND service IS NOT NULL"
            ") GROUP BY service, player"
        )
        return +Counter({AccountId(service, player): count for service, player, count in rows})

    def has_copies(self, account: AccountId) -> bool:
        """Whether every game of the built-in service has been copied into `account`."""
        query = "SELECT 1 FROM histories WHERE service = ? AND player = ? AND copied"
        return bool(self._file.query(query, *account))

    def mark_copied(self, account: AccountId) -> None:
        change = "UPDATE histories SET copied = 1 WHERE service = ? AND player = ?"
        self._file.execute(change, *account)

    def outdate_copies(self) -> None:
        self._file.execute("UPDATE histories SET copied = 0 WHERE copied")


def _to_record(row: sqlite3.Row) -> NewRecord:
    match = read_match(row, Setup())
    with reading_row():
        played_at = datetime.fromisoformat(str(row["played_at"]))
    game, shape = match.game, match.game.shape
    return NewRecord(
        id=match.id,
        moves=list(game.moves),
        difficulty=match.setup.overall_difficulty,
        level=row["level"],
        first=game.first,
        width=shape.width,
        height=shape.height,
        k=shape.k,
        rules=game.rules,
        assisted=match.assisted,
        resigned=match.has_resigned,
        played_at=played_at,
    )
