"""Rooms, in which two people play each other from anywhere."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from ttt_shared.game import Game
from ttt_shared.position import Mark
from ttt_shared.shape import CLASSIC, Shape
from ttt_shared.wire.fields import Count, Moves, RunLength, Side
from ttt_shared.wire.play import PositionReply

CODE_LETTERS = "ACDEFGHJKMNPQRTWXY34679"  # none looks like another
CODE_LENGTH = 6
MAX_NAME_LENGTH = 20
WAIT_SECONDS = 25

Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH, description="No control characters.")]
Version = Annotated[int, Meta(ge=0, le=2**31 - 1, description="It grows with every change.")]


def read_code(text: str) -> str | None:
    """A code in any case, with spaces and dashes ignored. None if no room could have it."""
    code = re.sub(r"[\s-]", "", text).upper()
    return code if re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) else None


class JoinRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name | None = None


class NewRoom(JoinRequest, kw_only=True):
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None


class RoomMoveRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    move: Annotated[int | str, Meta(description="An index, or a name such as `h8`.")]
    version: Version


class RoomRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """With the `version` that the player saw, a late retry cannot reach the next game."""

    version: Version | None = None


class RoomPlayer(Struct, frozen=True):
    name: str | None
    wins: Count
    wants_rematch: bool


class RoomPlayers(Struct, frozen=True):
    X: RoomPlayer | None
    O: RoomPlayer | None  # noqa: E741

    def __getitem__(self, mark: Mark) -> RoomPlayer | None:
        return self.X if mark is Mark.X else self.O


class RoomReply(PositionReply):
    """`you` is the caller's mark, if its key has a seat."""

    code: str
    version: Version
    phase: Annotated[str, Meta(description="`waiting`, `playing` or `over`.")]
    moves: Moves
    first: Mark
    you: Mark | None
    resigned: Mark | None
    draws: Count
    players: RoomPlayers

    def replay(self) -> Game:
        return Game.of(Shape(self.width, self.height, self.k), self.first, self.moves)
