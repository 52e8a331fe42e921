"""Field types that several requests and replies share."""

from typing import Annotated

from msgspec import Meta

from ttt_shared.rules import Rules
from ttt_shared.shape import MAX_SIDE, MIN_SIDE
from ttt_shared.terms import LEVELS

DEFAULT_TIME_MS = 1_000
MAX_TIME_MS = 10_000
MAX_SEED = 2**63 - 1

Side = Annotated[int, Meta(ge=MIN_SIDE, le=MAX_SIDE, description="Squares along this side.")]
RunLength = Annotated[
    int,
    Meta(
        ge=MIN_SIDE,
        le=MAX_SIDE,
        description="Marks in a row that win, up to the longer side. Required unless 3×3.",
    ),
]
RuleSet = Annotated[
    Rules,
    Meta(description="`renju` needs a k of 5. `exact` is `freestyle` if no run can be longer."),
]
Index = Annotated[int, Meta(description="A square, counted from 0, row by row from the top left.")]
Moves = Annotated[list[Index], Meta(max_length=MAX_SIDE**2, description="The moves, in order.")]
WrittenMove = Annotated[int | str, Meta(description="An index, or a name such as `h8`.")]
WrittenMoves = Annotated[
    list[int | str] | str,
    Meta(description='Indexes, names such as `"h8"`, or one string of names such as `"h8 h9"`.'),
]
Chance = Annotated[
    float,
    Meta(
        ge=0,
        le=1,
        description="The expected score of the side that moves: exactly 1, 0.5 or 0 when proven, "
        "and otherwise an estimate that is never 0 or 1.",
    ),
]
Comment = Annotated[str | None, Meta(description="Plain English, whose wording may change.")]
ThemeName = Annotated[
    str | None,
    Meta(description="What the comment is about: see `/v1/vocabulary`. New themes may appear."),
]
ThemeCells = Annotated[
    list[Index],
    Meta(description="The marks that the comment is about. Some may be those of a line to come."),
]
TimeMs = Annotated[
    int, Meta(ge=1, le=MAX_TIME_MS, description="The search budget on boards larger than 3×3.")
]
Level = Annotated[
    int, Meta(ge=LEVELS[0], le=LEVELS[-1], description="How well the computer plays. Not on 3×3.")
]
Count = Annotated[int, Meta(ge=0)]
