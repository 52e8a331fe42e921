"""How far the player has come with the puzzles of each board."""

import sqlite3
from collections.abc import Callable
from dataclasses import astuple, dataclass

from ttt_shared import Shape
from ttt_tui.local.sqlite_file import SqliteFile, reading_row

_STEPS_A_MOVE = 2  # after this many are solved, the puzzles get a move longer
_LONGEST_WIN = 4  # a win in 5 can take too long to make


@dataclass(frozen=True)
class Progress:
    step: int = _STEPS_A_MOVE
    run: int = 0  # how many were solved in a row
    best_run: int = 0

    @property
    def win_in(self) -> int:
        return min(1 + max(self.step, 0) // _STEPS_A_MOVE, _LONGEST_WIN)

    def solved(self) -> "Progress":
        step = min(self.step + 1, _LONGEST_WIN * _STEPS_A_MOVE - 1)
        return Progress(step, self.run + 1, max(self.best_run, self.run + 1))

    def failed(self, win_in: int) -> "Progress":
        return Progress(max(win_in - 2, 0) * _STEPS_A_MOVE, 0, self.best_run)


class PuzzleProgress:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    def on(self, shape: Shape) -> Progress:
        return self._file.read(lambda db: _read(db, shape))

    def update(self, shape: Shape, change: Callable[[Progress], Progress]) -> Progress:
        """Changes what is stored now, which another TUI may have added to since it was read."""

        def write(db: sqlite3.Connection) -> Progress:
            progress = change(_read(db, shape))
            statement = "INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?, ?)"
            db.execute(statement, (str(shape), *astuple(progress)))
            return progress

        return self._file.write(write)


def _read(db: sqlite3.Connection, shape: Shape) -> Progress:
    query = "SELECT step, run, best_run FROM puzzles WHERE shape = ?"
    row = db.execute(query, [str(shape)]).fetchone()
    with reading_row():
        return Progress(*map(int, row or ()))
