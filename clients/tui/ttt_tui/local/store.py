"""Everything that the player's data folder holds."""

from collections.abc import Callable
from pathlib import Path

from ttt_tui.local.games import LocalGames
from ttt_tui.local.keys import Keys
from ttt_tui.local.ladders import OldLadders
from ttt_tui.local.locks import GameLocks
from ttt_tui.local.outbox import Outbox
from ttt_tui.local.preferences import Preferences
from ttt_tui.local.seats import Seats
from ttt_tui.local.sqlite_file import Format, SqliteFile
from ttt_tui.text import printable

_PLAYER_FORMAT_1 = """
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    shape TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    opener TEXT NOT NULL,
    moves TEXT NOT NULL,
    assisted INTEGER NOT NULL,
    played_at TEXT NOT NULL,
    result TEXT,
    counted INTEGER NOT NULL DEFAULT 1,
    service TEXT,
    player TEXT,
    delivery TEXT NOT NULL DEFAULT 'waiting'
);
CREATE INDEX games_by_result ON games (result, counted, shape);
CREATE INDEX games_by_delivery ON games (delivery, service, player);
CREATE TABLE histories (
    service TEXT NOT NULL,
    player TEXT NOT NULL,
    kept INTEGER NOT NULL DEFAULT 0,
    copied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (service, player)
)
"""
# Levels are added. An earlier player gets the one that matches their saved difficulty.
_PLAYER_FORMAT_2 = """
ALTER TABLE games ADD level INTEGER;
INSERT OR IGNORE INTO preferences
SELECT 'level', CASE (SELECT value FROM preferences WHERE name = 'difficulty')
    WHEN 'easy' THEN '1' WHEN 'hard' THEN '8' ELSE '5' END
WHERE EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM preferences)
"""
_PLAYER_FORMAT_3 = """
CREATE TABLE puzzles (
    shape TEXT PRIMARY KEY, step INTEGER NOT NULL, run INTEGER NOT NULL, best_run INTEGER NOT NULL
)
"""
_PLAYER_FORMAT_4 = """
ALTER TABLE games ADD rules TEXT NOT NULL DEFAULT 'freestyle';
ALTER TABLE games ADD laid INTEGER;
ALTER TABLE games ADD resigned INTEGER NOT NULL DEFAULT 0
"""
_PLAYER_FORMATS = [
    Format(_PLAYER_FORMAT_1, {"preferences", "games", "histories"}),
    Format(_PLAYER_FORMAT_2, {"preferences", "games", "histories"}),
    Format(_PLAYER_FORMAT_3, {"preferences", "games", "histories", "puzzles"}),
    Format(_PLAYER_FORMAT_4, {"preferences", "games", "histories", "puzzles"}),
]

_SEATS_FORMAT_1 = """
CREATE TABLE seats (
    service TEXT NOT NULL,
    code TEXT NOT NULL,
    is_host INTEGER NOT NULL,
    key TEXT NOT NULL,
    UNIQUE (service, code, is_host)
)
"""
_SEATS_FORMATS = [Format(_SEATS_FORMAT_1, {"seats"})]

_KEYS_FORMAT_1 = "CREATE TABLE keys (service TEXT PRIMARY KEY, key TEXT NOT NULL)"
_KEYS_FORMATS = [Format(_KEYS_FORMAT_1, {"keys"})]


class Store:
    def __init__(self, folder: Path, given_key: str | None = None) -> None:
        self.folder = folder
        self._notices: list[str] = []
        self._notices_taken = 0
        self.on_notice: Callable[[], object] = lambda: None  # called when there is one to take
        self._player = SqliteFile(
            folder / "player.sqlite3", _PLAYER_FORMATS, "The counters start again.", self._tell
        )
        # Keys have a file of their own, so that damage to the busier one cannot lose them.
        self._keys = SqliteFile(
            folder / "keys.sqlite3",
            _KEYS_FORMATS,
            "Restore it from a backup to see past games.",
            self._tell,
        )
        self._seats = SqliteFile(
            folder / "seats.sqlite3", _SEATS_FORMATS, "Seats in rooms are lost.", self._tell
        )
        self.seats = Seats(self._seats)
        self.ladders = OldLadders(self._player)
        self._locks = GameLocks(folder / "locks")
        self.preferences = Preferences(self._player)
        self.games = LocalGames(self._player, self._locks)
        self.outbox = Outbox(self._player)
        self.keys = Keys(self._keys, given_key)

    @property
    def is_saving(self) -> bool:
        return self.is_saving_games and self._seats.is_saving

    @property
    def is_saving_games(self) -> bool:
        return self._player.is_saving and self._keys.is_saving

    def take_notices(self) -> list[str]:
        """Troubles that the player has not been told of yet."""
        untold = self._notices[self._notices_taken :]
        self._notices_taken = len(self._notices)
        return untold

    def close(self) -> None:
        self._player.close()
        self._keys.close()
        self._seats.close()
        self._locks.release_all()

    def _tell(self, notice: str) -> None:
        if (notice := printable(notice, longest=1_000)) not in self._notices:
            self._notices.append(notice)
            self.on_notice()
