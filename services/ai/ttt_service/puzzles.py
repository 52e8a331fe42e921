"""Makes a seeded puzzle once, however many ask for it: all ask for the same puzzle of the day."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, partial

from ttt_engine import longest_puzzle
from ttt_service import answers
from ttt_service.errors import NoPuzzleError
from ttt_service.pool import SearchPool
from ttt_shared import Rules, Shape
from ttt_shared.rules import rules_name
from ttt_shared.wire.learning import PuzzleKind, PuzzleReply

_KEPT = 1024


@dataclass
class _Entry:
    making: asyncio.Lock = field(default_factory=asyncio.Lock)
    puzzle: PuzzleReply | None = None
    no_puzzle: str | None = None  # why there is none


class Puzzles:
    def __init__(self, pool: SearchPool) -> None:
        self._pool = pool  # for 3×3 too, where one can take 0.2 s
        self._entry: Callable[[Hashable], _Entry] = lru_cache(_KEPT)(lambda _: _Entry())

    async def get(
        self,
        shape: Shape,
        rules: Rules,
        kind: PuzzleKind,
        win_in: int,
        seed: int | None,
        address: str,
    ) -> PuzzleReply:
        """The first to ask makes it. If that caller goes or is refused, the next takes over."""
        check_length(shape, rules, win_in)
        make = partial(answers.puzzle, shape, win_in, seed, rules=rules, kind=kind)
        entry = _Entry() if seed is None else self._entry((shape, rules, kind, win_in, seed))
        async with entry.making:
            if entry.no_puzzle:
                raise NoPuzzleError(entry.no_puzzle)
            if entry.puzzle is None:
                try:
                    entry.puzzle = await self._pool.run(make, answers.puzzle_limit(), address)
                except NoPuzzleError as error:  # which is as lasting an answer as a puzzle is
                    entry.no_puzzle = str(error)
                    raise
            return entry.puzzle


def check_length(shape: Shape, rules: Rules, win_in: int) -> None:
    if win_in > (longest := longest_puzzle(rules)):
        name = rules_name(rules, shape.k)
        raise NoPuzzleError(f"under {name}, puzzles go up to a win in {longest}, not {win_in}")
