"""What an older service lacks, and what is sent to it instead.

Release 1.0 refuses every field and route that has been added since.
"""

from enum import Enum
from typing import Any

from msgspec.structs import replace

from ttt_shared import Shape
from ttt_shared.shape import MAX_PLAYED_SIDE
from ttt_shared.terms import LEVELS, Difficulty, Strength
from ttt_shared.wire.general import Health
from ttt_shared.wire.records import NewRecord
from ttt_tui.service.errors import TooOldError
from ttt_tui.service.transport import Transport

_LEVELS_OF_1_0 = {difficulty.level: difficulty for difficulty in Difficulty}


class Feature(Enum):
    """What came with release 1.1. Each value ends the sentence "It is too old for ..."."""

    LARGEST_BOARDS = "a board this large"
    SEARCH_TREE = "showing its search"
    PUZZLES = "puzzles"
    ROOMS = "playing a friend"


class Compatibility:
    """For one service, whose version is asked for on first need."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._version: str | None = None

    async def require(self, feature: Feature) -> None:
        if await self._is_release_1_0():
            raise self._too_old(feature.value, "Upgrade it to ttt 1.1")

    async def require_board(self, shape: Shape) -> None:
        if max(shape.width, shape.height) > MAX_PLAYED_SIDE:
            await self.require(Feature.LARGEST_BOARDS)

    async def levels(self) -> list[int]:
        return list(_LEVELS_OF_1_0 if await self._is_release_1_0() else LEVELS)

    async def playable_level(self, level: int) -> int:
        """`level` itself, or the one that stands for its difficulty."""
        return level if level in await self.levels() else Difficulty.of_level(level).level

    async def strength_field(self, strength: Strength) -> dict[str, Any]:
        if isinstance(strength, Difficulty):
            return {"difficulty": strength}
        if not await self._is_release_1_0():
            return {"level": strength}
        if strength not in _LEVELS_OF_1_0:
            raise self._too_old(f"level {strength}", "Choose level 1, 5 or 8, or upgrade it")
        return {"difficulty": _LEVELS_OF_1_0[strength]}

    async def storable(self, game: NewRecord) -> NewRecord:
        """The game, without its level if the service knows that only as a difficulty."""
        if game.level and "level" not in await self.strength_field(game.level):
            return replace(game, level=None)
        return game

    async def _is_release_1_0(self) -> bool:
        if self._version is None:
            self._version = (await self._transport.call("GET", "/health", Health)).version
        return self._version.split(".")[:2] == ["1", "0"]

    def _too_old(self, for_what: str, advice: str) -> TooOldError:
        self._version = None  # it may have been upgraded by the next try
        return TooOldError(str(self._transport.error(f"is too old for {for_what}. {advice}")))
