"""A task's id says all that is needed to set it again, so the service keeps no open tasks."""

import reprlib
from datetime import date
from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from ttt_service.errors import BadRequestError
from ttt_shared import Rules, RulesError, Shape
from ttt_shared.rules import rules_on
from ttt_shared.shape import playable
from ttt_shared.wire.fields import MAX_SEED, Count
from ttt_shared.wire.learning import PuzzleKind, WinIn


class _Id(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    def __str__(self) -> str:
        return "/".join(map(str, msgspec.to_builtins(self)))


class LessonId(_Id, frozen=True, tag="lesson"):
    name: str
    place: Count


class MistakeId(_Id, frozen=True, tag="mistake"):
    game: UUID
    place: Count
    tries: Count  # before this one


class PuzzleId(_Id, frozen=True, tag="puzzle"):
    board: str
    rules: Rules
    kind: PuzzleKind
    win_in: WinIn
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]

    @property
    def shape(self) -> Shape:
        return Shape.parse(self.board)


class DailyId(_Id, frozen=True, tag="daily"):
    day: date

    @property
    def puzzle(self) -> PuzzleId:
        """The one that clients of 1.1 ask for, too."""
        seed = int(self.day.strftime("%Y%m%d"))
        return PuzzleId("15x15:5", Rules.FREESTYLE, PuzzleKind.WIN, 3, seed)


TaskId = LessonId | MistakeId | PuzzleId | DailyId


def read_id(text: str) -> TaskId:
    try:
        id: TaskId = msgspec.convert(text.split("/"), TaskId, strict=False)
        if isinstance(id, PuzzleId):
            rules_on(playable(id.shape), id.rules)
    except (msgspec.ValidationError, RulesError):
        raise BadRequestError(f"{reprlib.repr(text)} is not the `id` of a task") from None
    return id
