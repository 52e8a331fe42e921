"""How far release 1.1 had come with each board's puzzles. The service carries on from there."""

import sqlite3

import msgspec

from ttt_shared import Shape
from ttt_shared.wire.study import MAX_LADDERS, OldLadder
from ttt_tui.local.sqlite_file import SqliteFile, reading_row


class OldLadders:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def all(self) -> list[OldLadder]:
        def read(db: sqlite3.Connection) -> list[OldLadder]:
            rows = db.execute("SELECT * FROM puzzles ORDER BY best_run DESC LIMIT ?", [MAX_LADDERS])
            with reading_row():
                return [
                    msgspec.convert(
                        {**row, "shape": str(Shape.parse(str(row["shape"])))}, OldLadder
                    )
                    for row in rows
                ]

        return self._file.read(read)
