"""The seats that the player has taken in rooms, so that a quit does not lose them."""

from dataclasses import dataclass, field

from ttt_shared.wire.records import KEY
from ttt_shared.wire.rooms import read_code
from ttt_tui.local.sqlite_file import SqliteFile

_MOST_SEATS = 100


@dataclass(frozen=True)
class SavedSeat:
    service: str
    code: str
    is_host: bool  # one data folder may hold both seats of a room
    key: str = field(repr=False)


class Seats:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    @property
    def are_lasting(self) -> bool:
        return self._file.is_saving

    def add(self, seat: SavedSeat) -> None:
        self._file.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?)", *vars(seat).values())
        self._file.execute(
            "DELETE FROM seats WHERE rowid <= (SELECT max(rowid) FROM seats) - ?", _MOST_SEATS
        )

    def newest_first(self, service: str, *, is_host: bool) -> list[SavedSeat]:
        query = "SELECT code, key FROM seats WHERE service = ? AND is_host = ? ORDER BY rowid DESC"
        rows = self._file.query(query, service, is_host)
        seats = (SavedSeat(service, str(code), is_host, str(key)) for code, key in rows)
        return [each for each in seats if read_code(each.code) and KEY.fullmatch(each.key)]
