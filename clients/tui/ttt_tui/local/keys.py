"""The secrets that open the player's history on each service."""

import sqlite3
from dataclasses import dataclass, field
from typing import NamedTuple

from ttt_shared.wire.records import KEY
from ttt_tui.local.sqlite_file import DamageError, SqliteFile


class AccountId(NamedTuple):
    """Names a history without giving its key away."""

    service: str
    player: str


@dataclass(frozen=True)
class Account:
    """One history: a service, and the key to it."""

    service: str
    key: str = field(repr=False)

    @property
    def id(self) -> AccountId:
        import hashlib  # kept out of the first frame, as is `secrets`

        return AccountId(self.service, hashlib.sha256(self.key.encode()).hexdigest()[:16])


class Keys:
    def __init__(self, file: SqliteFile, given: str | None) -> None:
        self._file = file
        self._given = given
        self._made_in_memory = False

    @property
    def are_lasting(self) -> bool:
        """False if a key that was made now will be gone after this run."""
        return self.is_given or not self._made_in_memory

    @property
    def is_given(self) -> bool:
        return self._given is not None

    def adopt(self, account: Account) -> None:
        self._file.execute(
            "INSERT OR REPLACE INTO keys VALUES (?, ?)", account.service, account.key
        )
        self._made_in_memory |= not self._file.is_saving

    def account(self, service: str) -> Account:
        """With the key that was given, or else this service's own, made on first need."""
        return Account(service, self._given) if self._given else self._own_account(service)

    def every_account(self, service: str) -> set[Account]:
        return {self.account(service), self._own_account(service)}

    def _own_account(self, service: str) -> Account:
        import secrets

        new = secrets.token_urlsafe(24)

        def find(db: sqlite3.Connection) -> str:
            db.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (service, new))
            key = str(db.execute("SELECT key FROM keys WHERE service = ?", [service]).fetchone()[0])
            if not KEY.fullmatch(key):
                raise DamageError
            return key

        key = self._file.write(find)
        self._made_in_memory |= key == new and not self._file.is_saving
        return Account(service, key)
