"""Moves, analysis and review: the stateless calls."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ttt_shared.position import Mark, Status
from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC
from ttt_shared.terms import Difficulty, Prospect, Verdict
from ttt_shared.wire.fields import (
    DEFAULT_TIME_MS,
    MAX_SEED,
    Chance,
    Comment,
    Count,
    Index,
    Level,
    RuleSet,
    RunLength,
    Side,
    ThemeCells,
    ThemeName,
    TimeMs,
    WrittenMove,
    WrittenMoves,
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
    Meta(
        ge=-MAX_SEED,
        le=MAX_SEED,
        description="Makes a move repeatable within one release, but for level 8.",
    ),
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
GradeName = Annotated[
    str | None,
    Meta(
        description="`lost`, `forced`, `hopeless`, `blunder`, `missed_win`, `mistake`, "
        "`inaccuracy`, `best` or `good`; null if there was no time for it. New grades may appear."
    ),
]
You = Annotated[Mark | None, Meta(description='The side that the comments call "you".')]


class BoardRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A position: a `board`, or the `moves` that lead to it."""

    board: WrittenBoard | UnsetType = UNSET
    to_move: Mark | None = None
    moves: WrittenMoves | UnsetType = UNSET
    first: Mark | None = None
    width: Side | None = None
    height: Side | None = None
    k: RunLength | None = None
    rules: RuleSet = Rules.FREESTYLE


class PositionRequest(BoardRequest, kw_only=True):
    time_ms: TimeMs = DEFAULT_TIME_MS


class MoveRequest(PositionRequest, kw_only=True):
    """A position for the computer to move in."""

    difficulty: Difficulty | UnsetType = UNSET
    level: Level | None = None
    seed: Seed | None = None


class AnalysisRequest(PositionRequest, kw_only=True):
    """A position to value."""

    count_nodes: Annotated[bool, Meta(description="Also count positions; 3×3 only.")] = False
    you: You = None


class Swap2Request(PositionRequest, kw_only=True):
    """A swap2 opening so far: no marks, three or five."""

    seed: Seed | None = None


class GameRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    moves: WrittenMoves
    first: Mark = Mark.X
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None
    rules: RuleSet = Rules.FREESTYLE


class ReviewRequest(GameRequest, kw_only=True):
    """A game to judge, finished or not."""

    time_ms: TimeMs = DEFAULT_TIME_MS
    you: You | UnsetType = UNSET


class ReviewMoveRequest(PositionRequest, kw_only=True):
    """A move to try in place of one that was reviewed, with that one's two chances."""

    move: WrittenMove
    chance: Chance
    best_chance: Chance


class Move(Struct, kw_only=True):
    """A move, and what it does on the board."""

    index: Index
    row: int
    col: int
    player: Mark
    reason: Reason
    reason_cells: Annotated[
        list[Index], Meta(description="The squares of the lines that the reason is about.")
    ]
    square: Annotated[str, Meta(description="Its name, such as `h8`.")] = ""
    comment: Comment = None
    theme: ThemeName = None
    theme_cells: ThemeCells = []


Steps = Annotated[
    list[Move], Meta(description="The moves of a line that teaches something, each explained.")
]


class ValuedMove(Move, kw_only=True):
    """A legal move, and what perfect play gives its player after it."""

    outcome: Prospect
    plies: Plies
    chance: Chance | None = None


class JudgedMove(Move, kw_only=True):
    """A move that was played, beside the best ones. Outcomes and chances are its player's."""

    verdict: Verdict
    outcome: Prospect
    best: list[Index]
    best_outcome: Prospect
    grade: GradeName = None
    chance: Chance | None = None
    best_chance: Chance | None = None
    better: Annotated[list[Index], Meta(description="Up to three, best first.")] = []
    line: Annotated[list[Index], Meta(description="What follows, or the missed win.")] = []
    steps: Steps = []
    heading: Annotated[str, Meta(description="The move and its grade, in a few words.")] = ""


class ForbiddenSquare(Struct):
    """Why the side to move may not take a square."""

    index: Index
    comment: str
    cells: Annotated[list[Index], Meta(description="The marks that make it so, and the square.")]


class PositionReply(Struct, kw_only=True):
    board: Annotated[str, Meta(description="Every square in order, as `X`, `O` or `.`.")]
    width: int
    height: int
    k: int
    to_move: Mark | None
    status: Status
    winner: Mark | None
    winning_cells: list[Index]
    rules: RuleSet = Rules.FREESTYLE
    forbidden: Annotated[list[Index], Meta(description="What the side to move may not take.")] = []
    fouls: Annotated[list[ForbiddenSquare], Meta(description="One for each of `forbidden`.")] = []


class MoveReply(PositionReply, kw_only=True):
    """The computer's move and the position after it. A finished game has no move."""

    move: Move | None


class Swap2Reply(PositionReply, kw_only=True):
    """The computer's step of a swap2 opening, and the position after it."""

    moves: Annotated[list[Index], Meta(description="The marks that it added: 3, 2 or none.")]
    takes: Annotated[
        Literal["first", "second"] | None,
        Meta(description="The side that it takes, or null if it leaves that to the other player."),
    ]
    comment: str


class Nodes(Struct):
    """The positions that a fresh alpha-beta search visits, and those that plain minimax would."""

    visited: Count
    tree: Count


class AnalysisReply(PositionReply, kw_only=True):
    """The position's value for the side to move, and every legal move's, best first."""

    outcome: Prospect | None
    plies: Plies
    line: Annotated[list[Index], Meta(description="Best play from here, or the likeliest.")]
    moves: list[ValuedMove]
    nodes: Nodes | UnsetType = UNSET
    chance: Chance | None = None
    depth: Annotated[int, Meta(description="How many plies ahead it looked.")] = 0
    visited: Annotated[int, Meta(description="How many positions it looked at.")] = 0


class ReviewReply(PositionReply, kw_only=True):
    """The last position, and a verdict on each move."""

    moves: list[JudgedMove]
    turning_point: Annotated[int | None, Meta(description="A place in `moves`, from 0.")] = None
    key_moments: Annotated[
        list[int],
        Meta(
            description="Places in `moves`: up to three for each side, the most instructive first."
        ),
    ] = []
    summary: Annotated[dict[Mark, str], Meta(description="How each side played, in words.")] = {}


class ReviewMoveReply(PositionReply, kw_only=True):
    """The position after the try, whether that is a better move, and if not, what punishes it."""

    correct: bool
    move: ValuedMove
    steps: Steps
