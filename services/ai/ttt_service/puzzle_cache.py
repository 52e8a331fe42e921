"""Makes a seeded puzzle once, however many ask for it: all ask for the same puzzle of the day."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from ttt_service.errors import NoPuzzleError
from ttt_shared.wire.learning import PuzzleReply

_KEPT = 1024


@dataclass
class _Entry:
    making: asyncio.Lock = field(default_factory=asyncio.Lock)
    puzzle: PuzzleReply | None = None
    no_puzzle: str | None = None  # why there is none


class PuzzleCache:
    def __init__(self) -> None:
        self._entry: Callable[[Hashable], _Entry] = lru_cache(_KEPT)(lambda _: _Entry())

    async def get(self, key: Hashable, make: Callable[[], Awaitable[PuzzleReply]]) -> PuzzleReply:
        """The first to ask makes it. If that caller goes or is refused, the next takes over."""
        entry = self._entry(key)
        async with entry.making:
            if entry.no_puzzle:
                raise NoPuzzleError(entry.no_puzzle)
            try:
                entry.puzzle = entry.puzzle or await make()
            except NoPuzzleError as error:  # which is as lasting an answer as a puzzle is
                entry.no_puzzle = str(error)
                raise
            return entry.puzzle
