"""Field types that several requests and replies share."""

from typing import Annotated

from msgspec import Meta

from ttt_shared.shape import MAX_SIDE, MIN_SIDE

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
Index = Annotated[int, Meta(description="A square, counted from 0, row by row from the top left.")]
Moves = Annotated[list[Index], Meta(max_length=MAX_SIDE**2, description="The moves, in order.")]
TimeMs = Annotated[
    int, Meta(ge=1, le=MAX_TIME_MS, description="The search budget on boards larger than 3×3.")
]
Count = Annotated[int, Meta(ge=0)]
