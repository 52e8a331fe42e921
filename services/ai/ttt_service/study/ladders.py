"""The puzzle that a player's ladder calls for, made while they are still on the one before."""

import asyncio
import hashlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import date
from functools import lru_cache

from ttt_engine import longest_puzzle
from ttt_service.errors import NoPuzzleError, OutOfTimeError, RefusalError
from ttt_service.puzzles import Puzzles
from ttt_service.study.notebook import Ladder, Notebook
from ttt_service.study.task_ids import PuzzleId
from ttt_shared import Rules, Shape
from ttt_shared.wire.learning import PuzzleKind, PuzzleReply

_DEFENCE_EVERY = 3
_LONGEST_DEFENCE = 3
_BOARDS_KEPT = 1024

_Sort = tuple[PuzzleKind, int]  # and its `win_in`


class LadderPuzzles:
    def __init__(self, puzzles: Puzzles) -> None:
        self._puzzles = puzzles
        self._ahead: dict[str, asyncio.Task[None]] = {}  # by owner
        # Finding that a board has no puzzle of a sort takes seconds, so that is kept for the day.
        self._lacking: Callable[[Hashable], set[_Sort]] = lru_cache(_BOARDS_KEPT)(lambda _: set())

    async def get(self, id: PuzzleId, address: str) -> PuzzleReply:
        return await self._puzzles.get(id.shape, id.rules, id.kind, id.win_in, id.seed, address)

    async def next(
        self,
        owner: str,
        address: str,
        notebook: Notebook,
        shape: Shape,
        rules: Rules,
        after: PuzzleId | None,
        today: date,
    ) -> PuzzleId:
        """Each seed follows from the last, so asking again gives the same, on any client."""
        lacking, counted = self._lacking((owner, shape, rules, today)), notebook.learner.seeds

        def seed_after(last: int) -> int:
            digest = hashlib.sha256(f"{owner} {shape} {rules} {last}".encode()).digest()
            return seed_after(seed) if (seed := int.from_bytes(digest[:6])) in counted else seed

        async def find(ladder: Ladder, seed: int) -> PuzzleId:
            for sort in _sorts(ladder, rules):
                if sort not in lacking:
                    with suppress(NoPuzzleError, OutOfTimeError):  # which this seed would repeat
                        await self.get(id := PuzzleId(str(shape), rules, *sort, seed), address)
                        return id
                    lacking.add(sort)
            lacking.clear()  # so that the next call looks again
            raise NoPuzzleError(f"no puzzle was found on {shape}")

        async def make_ahead(ladder: Ladder, seed: int) -> None:
            try:
                with suppress(RefusalError):  # it is told when that puzzle is wanted
                    await find(ladder, seed)
            finally:
                del self._ahead[owner]

        ladder = notebook.ladder(shape, rules)
        found = await find(ladder, seed_after(after.seed if after else [0, *counted][-1]))
        if owner not in self._ahead:
            making = make_ahead(ladder.solved(), seed_after(found.seed))
            self._ahead[owner] = asyncio.create_task(making)
        return found

    def close(self) -> None:
        for making in self._ahead.values():
            making.cancel()


def _sorts(ladder: Ladder, rules: Rules) -> list[_Sort]:
    """The one that is called for, and then those that will do on a board that has none."""
    lengths = range(min(ladder.win_in, longest_puzzle(rules)), 0, -1)
    wins = [(PuzzleKind.WIN, each) for each in lengths]
    defences = [(PuzzleKind.DEFEND, each) for each in lengths if each <= _LONGEST_DEFENCE]
    return defences + wins if ladder.tried % _DEFENCE_EVERY == 1 else wins
