"""Rooms, in which two people play each other from anywhere."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from ttt_shared.game import Game
from ttt_shared.position import Mark
from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC, Shape
from ttt_shared.wire.fields import Count, Moves, RuleSet, RunLength, Side, WrittenMove
from ttt_shared.wire.play import PositionReply

CODE_LETTERS = "ACDEFGHJKMNPQRTWXY34679"  # none looks like another
CODE_LENGTH = 6
MAX_NAME_LENGTH = 20
WAIT_SECONDS = 25
MAX_CLOCK_SECONDS = 7_200
MAX_INCREMENT = 600
GAMES_KEPT = 20

Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH, description="No control characters.")]
Version = Annotated[int, Meta(ge=0, le=2**31 - 1, description="It grows with every change.")]
EndedBy = Annotated[
    str,
    Meta(description="`line`, `full_board`, `resignation`, `time` or `agreement`. More may come."),
]
Words = Annotated[str, Meta(description="Plain English, with players' names. It may be reworded.")]


def read_code(text: str) -> str | None:
    """A code in any case, with spaces and dashes ignored. None if no room could have it."""
    code = re.sub(r"[\s-]", "", text).upper()
    return code if re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) else None


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """Each player's time for a game, and the seconds that each timed move adds to it."""

    seconds: Annotated[int, Meta(ge=1, le=MAX_CLOCK_SECONDS)]
    increment: Annotated[int, Meta(ge=0, le=MAX_INCREMENT)] = 0


# These two leave out their defaults, since an older service refuses a field that it does not know.
class NewRoom(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name | None = None
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None
    rules: RuleSet = Rules.FREESTYLE
    clock: Clock | None = None


class JoinRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    name: Name | None = None
    accepts_terms: Annotated[
        bool, Meta(description="Needed in a room with a clock, or other rules than freestyle.")
    ] = False


class NameRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    name: Name | None


class RoomMoveRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    move: WrittenMove
    version: Version


class RoomRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """With the `version` that the player saw, a late retry cannot reach the next game."""

    version: Version | None = None


class RoomPlayer(Struct, frozen=True):
    name: str | None
    wins: Count
    wants_rematch: bool
    time_left_ms: Annotated[Count, Meta(description="At the time of this reply.")] | None = None
    present: bool = True
    offers_draw: bool = False
    may_offer_draw: bool = False


class RoomPlayers(Struct, frozen=True):
    X: RoomPlayer | None
    O: RoomPlayer | None  # noqa: E741

    def __getitem__(self, mark: Mark) -> RoomPlayer | None:
        return self.X if mark is Mark.X else self.O


class Ending(Struct, frozen=True):
    """Who won and why, as told to the caller: `You win`, and `Bo ran out of time.`"""

    headline: Words
    reason: Words


class RoomReply(PositionReply, kw_only=True):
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
    clock: Clock | None = None
    clock_runs_for: Mark | None = None
    won_by: Mark | None = None
    ended_by: EndedBy | None = None
    ending: Ending | None = None
    terms: Words = ""
    invitation: Words = ""

    @property
    def is_plain(self) -> bool:
        """Whether it can be joined without `accepts_terms`."""
        return self.rules is Rules.FREESTYLE and self.clock is None

    def replay(self, game: "RoomGame | None" = None) -> Game:
        """The game on the board, or one of the room's finished games."""
        shape, played = Shape(self.width, self.height, self.k), game or self
        return Game.of(shape, played.first, played.moves, self.rules)


class RoomGame(Struct, frozen=True, kw_only=True):
    """A finished game, on the room's board and under its rules."""

    number: Annotated[int, Meta(ge=1, description="Its place in the match.")]
    first: Mark
    moves: Moves
    won_by: Mark | None
    ended_by: EndedBy
    ending: Ending


class RoomGames(Struct, frozen=True):
    games: Annotated[list[RoomGame], Meta(description=f"The last {GAMES_KEPT}, oldest first.")]
