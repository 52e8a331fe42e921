"""A table of games, which asks for more as its end comes into view."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import DataTable

from ttt_shared import Rules
from ttt_shared.wire.records import Record
from ttt_tui.phrases.play import opponent_name
from ttt_tui.ui.labels import board_code

_COLUMNS = {"Played": 16, "Result": 6, "Level": 7, "Board": 13, "First": 8, "Moves": 5, "": 9}
_NARROW_COLUMNS = {"Played": 6, "Result": 6, "Level": 7, "Board": 8}
_ROWS_AHEAD = 15


class GamesTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "cursor_up"),
        Binding("j", "cursor_down"),
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]

    class NearEnd(Message):
        pass

    def __init__(self) -> None:
        super().__init__(cursor_type="row")
        self._records: list[Record] = []
        self._is_narrow: bool | None = None

    @property
    def current(self) -> Record | None:
        return (
            self._records[min(self.cursor_row, len(self._records) - 1)] if self._records else None
        )

    @property
    def is_near_end(self) -> bool:
        return self.scroll_y + self.size.height + _ROWS_AHEAD >= self.row_count

    def set_narrow(self, is_narrow: bool) -> None:
        if is_narrow != self._is_narrow:
            self._is_narrow = is_narrow
            self._refill(self._records)

    def add_records(self, records: Iterable[Record]) -> None:
        for record in records:
            self._records.append(record)
            self.add_row(*map(Text, self._cells(record)))
        self.call_after_refresh(self._ask_for_more)

    def remove_record(self, record: Record) -> None:
        self._refill([each for each in self._records if each.id != record.id])

    def clear_records(self) -> None:
        self._refill([])

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._ask_for_more()

    def _ask_for_more(self) -> None:
        if self.is_near_end:
            self.post_message(self.NearEnd())

    def _refill(self, records: list[Record]) -> None:
        row, self._records = self.cursor_row, []
        self.clear(columns=True)
        for title, width in (_NARROW_COLUMNS if self._is_narrow else _COLUMNS).items():
            self.add_column(title, width=width)
        self.add_records(records)
        self.move_cursor(row=row)

    def _cells(self, record: Record) -> list[str]:
        try:
            played = record.played_at.astimezone()
        except (OverflowError, ValueError, OSError):  # a year at the edge of the calendar
            played = record.played_at
        result, level = record.result.title(), opponent_name(record.level or record.difficulty)
        board = board_code(record.shape, record.rules)
        if self._is_narrow:
            board = board if record.rules is Rules.FREESTYLE else record.rules
            return [f"{played:%d %b}", f"{result}{'*' if record.assisted else ''}", level, board]
        first = "You" if record.first is record.human else "Computer"
        remark = "assisted" if record.assisted else ""
        if record.resigned:
            remark = f"resigned{'*' if record.assisted else ''}"
        when = f"{played:%Y-%m-%d %H:%M}"
        return [when, result, level, board, first, f"{len(record.moves):>5}", remark]
