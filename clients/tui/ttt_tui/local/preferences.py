"""The choices that were made on screen."""

import sqlite3
from typing import Literal

from ttt_shared import Rules, Shape
from ttt_shared.terms import Difficulty
from ttt_tui.choices import Choices
from ttt_tui.local.games import read_level
from ttt_tui.local.sqlite_file import SqliteFile, reading_row
from ttt_tui.match import First, Mode, OpeningRule

Setting = Literal["theme", "name", "lan_port", "row_1", "last_room"]

_SAVE = "INSERT OR REPLACE INTO preferences VALUES (?, ?)"


class Preferences:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def choices(self) -> Choices:
        def read(db: sqlite3.Connection) -> Choices:
            saved = {name: str(value) for name, value in db.execute("SELECT * FROM preferences")}
            with reading_row():
                return Choices(
                    Mode(saved["mode"]) if "mode" in saved else None,
                    Difficulty(saved["difficulty"]) if "difficulty" in saved else None,
                    First(saved["first"]) if "first" in saved else None,
                    Shape.parse(saved["shape"]) if "shape" in saved else None,
                    read_level(saved["level"]) if "level" in saved else None,
                    Rules(saved["rules"]) if "rules" in saved else None,
                    OpeningRule(saved["opening"]) if "opening" in saved else None,
                )

        return self._file.read(read)

    def add(self, choices: Choices) -> None:
        self._file.write(lambda db: db.executemany(_SAVE, _rows(choices)))

    def replace(self, choices: Choices) -> None:
        def write(db: sqlite3.Connection) -> None:
            db.executemany("DELETE FROM preferences WHERE name = ?", zip(Choices._fields))
            db.executemany(_SAVE, _rows(choices))

        self._file.write(write)

    def get(self, name: Setting) -> str | None:
        rows = self._file.query("SELECT value FROM preferences WHERE name = ?", name)
        return str(rows[0]["value"]) if rows else None

    def set(self, name: Setting, value: str) -> None:
        self._file.execute(_SAVE, name, value)


def _rows(choices: Choices) -> list[tuple[str, str]]:
    return [(name, str(value)) for name, value in choices._asdict().items() if value]
