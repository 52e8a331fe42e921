"""A transposition table of bounded size."""

from typing import Generic, TypeVar

Key = tuple[int, ...]
Entry = TypeVar("Entry")

_GENERATION = 40_000


class Table(Generic[Entry]):
    """Keeps two generations of entries. When the new one fills, the old one is forgotten."""

    def __init__(self) -> None:
        self._new: dict[Key, Entry] = {}
        self._old: dict[Key, Entry] = {}

    def get(self, key: Key) -> Entry | None:
        entry = self._new.get(key)
        if entry is None and self._old:
            entry = self._old.get(key)
            if entry is not None:
                self.put(key, entry)  # still in use, so it outlives its generation
        return entry

    def put(self, key: Key, entry: Entry) -> None:
        if len(self._new) >= _GENERATION:
            self._old, self._new = self._new, {}
        self._new[key] = entry
