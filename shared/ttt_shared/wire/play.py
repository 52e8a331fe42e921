"""Moves, analysis and review: the stateless calls."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from ttt_shared.position import Mark, Status
from ttt_shared.shape import CLASSIC
from ttt_shared.terms import Difficulty, Prospect, Verdict
from ttt_shared.wire.fields import (
    DEFAULT_TIME_MS,
    MAX_SEED,
    Count,
    Index,
    Moves,
    RunLength,
    Side,
    TimeMs,
)

WrittenBoard = Annotated[
    str | list[Any],  # left to the board reader, whose errors say more than a type mismatch would
    Meta(
        description="A string of cells, rows split by `/` or line ends, a list of cells, or a "
        'list of rows. Marks are `X` and `O`; empty is `.`, `-`, `_`, a space, `""` or null.'
    ),
]
Seed = Annotated[
    int,
    Meta(ge=-MAX_SEED, le=MAX_SEED, description="Makes 3×3 moves repeatable within one release."),
]
Plies = Annotated[
    int | None,
    Meta(
        description="Both sides' moves until the win or loss, this one included: exact on 3×3, "
        "an upper bound on larger boards, and null for a draw or unknown."
    ),
]
Reason = Annotated[
    str,
    Meta(
        description="What the move does: `win`, `block`, `fork`, `block_fork`, `threat`, "
        "`centre`, `corner`, `edge` or `other`. New reasons may appear."
    ),
]


class PositionRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    board: WrittenBoard
    to_move: Mark | None = None
    width: Side | None = None
    height: Side | None = None
    k: RunLength | None = None
    time_ms: TimeMs = DEFAULT_TIME_MS


class MoveRequest(PositionRequest, kw_only=True):
    """A position for the computer to move in."""

    difficulty: Difficulty = Difficulty.HARD
    seed: Seed | None = None


class AnalysisRequest(PositionRequest, kw_only=True):
    """A position to value."""

    count_nodes: Annotated[bool, Meta(description="Also count positions; 3×3 only.")] = False


class ReviewRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """A game to judge, finished or not."""

    moves: Moves
    first: Mark = Mark.X
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None
    time_ms: TimeMs = DEFAULT_TIME_MS


class Move(Struct):
    """A move, and what it does on the board."""

    index: Index
    row: int
    col: int
    player: Mark
    reason: Reason
    reason_cells: Annotated[
        list[Index], Meta(description="The squares of the lines that the reason is about.")
    ]


class ValuedMove(Move):
    """A legal move, and what perfect play gives its player after it."""

    outcome: Prospect
    plies: Plies


class JudgedMove(Move):
    """A move that was played, beside the best ones."""

    verdict: Verdict
    outcome: Annotated[Prospect, Meta(description="What this move gives its player.")]
    best: list[Index]
    best_outcome: Annotated[Prospect, Meta(description="What the best moves would give.")]


class PositionReply(Struct):
    board: Annotated[str, Meta(description="Every square in order, as `X`, `O` or `.`.")]
    width: int
    height: int
    k: int
    to_move: Mark | None
    status: Status
    winner: Mark | None
    winning_cells: list[Index]


class MoveReply(PositionReply):
    """The computer's move and the position after it. A finished game has no move."""

    move: Move | None


class Nodes(Struct):
    """The positions that a fresh alpha-beta search visits, and those that plain minimax would."""

    visited: Count
    tree: Count


class AnalysisReply(PositionReply):
    """The position's value for the side to move, and every legal move's, best first."""

    outcome: Prospect | None
    plies: Plies
    line: Annotated[list[Index], Meta(description="Best play from here.")]
    moves: list[ValuedMove]
    nodes: Nodes | UnsetType = UNSET


class ReviewReply(PositionReply):
    """The last position, and a verdict on each move."""

    moves: list[JudgedMove]
