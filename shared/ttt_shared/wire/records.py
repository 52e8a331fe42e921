"""Stored games and their statistics."""

import re
from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType

from ttt_shared.game import Game
from ttt_shared.position import Mark
from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.fields import Count, Level, Moves, RunLength, Side

KEY = re.compile(r"[!-~][ -~]{14,254}[!-~]")  # HTTP trims spaces from a header's ends
KEY_RULE = "16 to 256 printable ASCII characters"
MAX_IMPORT_BYTES = 64 * 1024 * 1024

Moment = Annotated[
    datetime, Meta(tz=True, description="RFC 3339, with an offset. Kept in UTC to the millisecond.")
]
Resigned = Annotated[
    bool, Meta(description="The human gave up, so the moves stop short, and the game is lost.")
]


class NewRecord(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A game against the computer, finished or resigned. An `id` makes saving again harmless."""

    moves: Moves
    difficulty: Difficulty | UnsetType = UNSET
    level: Level | None = None
    id: UUID | None = None
    first: Mark = Mark.X
    human: Mark = Mark.X
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None
    assisted: bool = False
    played_at: Moment | None = None
    rules: Rules = Rules.FREESTYLE
    resigned: Resigned = False


class Record(Struct, kw_only=True):
    """A stored game. Its `result` is the human's, derived from the moves."""

    id: UUID
    played_at: Moment
    width: int
    height: int
    k: int
    difficulty: Difficulty
    first: Mark
    human: Mark
    moves: Moves
    assisted: bool
    result: Result
    level: Level | None = None
    rules: Rules = Rules.FREESTYLE
    resigned: Resigned = False

    @property
    def shape(self) -> Shape:
        return Shape(self.width, self.height, self.k)

    def replay(self) -> Game:
        return Game.of(self.shape, self.first, self.moves, self.rules)


class Page(Struct):
    """Games, newest first. Pass `next` as `cursor` for more."""

    games: list[Record]
    next: str | None


class Tally(Struct):
    """Counts of games. A streak is a run of games without a loss."""

    won: Count
    lost: Count
    draw: Count
    assisted: Count
    unbeaten_streak: Count
    best_unbeaten_streak: Count


class Stats(Tally):
    """Counts for one board shape and its rules, in all and for each difficulty and level."""

    by_difficulty: dict[str, Tally]
    by_level: dict[str, Tally] = {}


class ImportReport(Struct):
    """How many games were new, and how many were there already."""

    imported: Count
    skipped: Count
