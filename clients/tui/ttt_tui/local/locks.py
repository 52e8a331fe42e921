"""Which unfinished games are on the board of a running TUI.

Each is a file lock, because the system frees those even when a process is killed.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

if TYPE_CHECKING:
    from filelock import BaseFileLock


class GameLocks:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._locks: dict[UUID, BaseFileLock] = {}

    def __contains__(self, game: UUID) -> bool:
        return game in self._locks

    def take(self, game: UUID) -> bool:
        """False if another TUI has the game."""
        from filelock import FileLock, Timeout  # slow to import, and seldom needed at start

        lock = self._locks.get(game) or FileLock(self._folder / f"{game}.lock", blocking=False)
        try:
            if not lock.is_locked:
                lock.acquire()
        except Timeout:
            return False
        except OSError:
            pass  # where no lock can be made, no TUI can save the game either
        self._locks[game] = lock
        return True

    def release(self, game: UUID) -> None:
        if lock := self._locks.pop(game, None):
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()

    def release_all(self) -> None:
        for game in list(self._locks):
            self.release(game)
