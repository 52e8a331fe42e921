"""Study: a player's progress, the next thing to solve, and a try at it."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ttt_shared.rules import Rules
from ttt_shared.shape import Shape
from ttt_shared.wire.fields import Count, Index, Level, RuleSet
from ttt_shared.wire.learning import MAX_WIN_IN, PuzzleMoveReply, PuzzleReply

MAX_LADDERS = 100
RATED_BOARD = Shape(15, 15, 5)  # the one that Study offers
TODAY_NOTE = "The player's own date. By default, it is today in UTC."

Today = Annotated[date | None, Meta(description=TODAY_NOTE)]
Words = Annotated[str, Meta(description="Plain English, whose wording may change.")]
Board = Annotated[str, Meta(description="Written `WxH:K`, such as `15x15:5`.")]
WrittenId = Annotated[str, Meta(max_length=200, description="A task's `id`.")]
SmallCount = Annotated[int, Meta(ge=0, le=1_000_000)]


def is_rated_board(shape: Shape) -> bool:
    """Whether an unassisted game on this board counts towards the rating."""
    return shape.k == 5 and min(shape.width, shape.height) >= 13


class Suggestion(Struct, kw_only=True):
    """The one thing that is most worth doing now."""

    action: Annotated[
        str, Meta(description="`practise`: ask for a task. `play`: a game on `shape` at `level`.")
    ]
    label: Annotated[str, Meta(description="A few words, for a button.")]
    comment: Words
    shape: Board | None = None
    level: Level | None = None


class LessonProgress(Struct, kw_only=True):
    name: str
    title: str
    shape: Board
    solved: Count
    positions: Count
    is_done: bool


class CostlyTheme(Struct, kw_only=True):
    theme: str
    name: Annotated[str, Meta(description="What the comments call it.")]
    mistakes: Count
    lesson: Annotated[str, Meta(description="The `name` of the lesson that teaches it.")]


class Progress(Struct, kw_only=True):
    """All that the Study screen shows. Only the rating is of one set of `rules`."""

    rules: RuleSet
    rated_games: Count
    rating: int | None
    deviation: int | None
    next_level: Level
    trend: Annotated[list[int], Meta(description="The last 30 ratings, oldest first.")]
    comment: Annotated[str, Meta(description="The rating and its trend, or how to get one.")]
    themes: Annotated[list[CostlyTheme], Meta(description="Up to three, the costliest first.")]
    lessons: list[LessonProgress]
    done_today: Count
    left_today: Count
    mistakes_due: Count
    unexamined_games: Annotated[
        int, Meta(description="Games that are still being searched for mistakes.")
    ]
    next: Suggestion


class OldLadder(Struct, kw_only=True, forbid_unknown_fields=True):
    """How far a client of release 1.1 had come with one board's puzzles."""

    shape: Board
    step: SmallCount
    run: SmallCount
    best_run: SmallCount


class TaskRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Today's next task, unless one of `lesson`, `theme` and `puzzle` is given."""

    lesson: Annotated[str | None, Meta(description="A lesson's `name`.")] = None
    theme: Annotated[str | None, Meta(description="Its lesson, for the board `shape`.")] = None
    puzzle: Annotated[
        Literal["ladder", "daily"] | None,
        Meta(description="The player's next puzzle on `shape`, or the puzzle of the day."),
    ] = None
    shape: Board = "15x15:5"
    rules: RuleSet = Rules.FREESTYLE
    after: Annotated[WrittenId | None, Meta(description="The task on screen, solved or not.")] = (
        None
    )
    today: Today = None
    old_ladders: Annotated[
        list[OldLadder], Meta(max_length=MAX_LADDERS, description="Harmless to send again.")
    ] = []


class Task(PuzzleReply, kw_only=True):
    """A position to solve. `comment`, `solutions` and `steps` give the answer away."""

    id: str
    source: Annotated[str, Meta(description="`lesson`, `mistake`, `puzzle` or `daily`.")]
    title: Words
    text: Annotated[str, Meta(description="What a lesson teaches, or where a mistake was made.")]
    prompt: Annotated[str, Meta(description="What to do.")]
    number: Annotated[int | None, Meta(description="Its place in the day or the lesson, from 1.")]
    total: Annotated[int | None, Meta(description="Null, with `number`, if there is no end.")]
    run: Annotated[int | None, Meta(description="A ladder's puzzles solved in a row.")] = None
    best_run: int | None = None


class TryRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    task: WrittenId
    moves: Annotated[
        list[Index],
        Meta(
            max_length=2 * MAX_WIN_IN,
            description="Both sides' moves from the task's position, the last being the try. "
            "None at all gives up.",
        ),
    ]
    assisted: Annotated[bool, Meta(description="The player has seen a hint.")] = False
    today: Today = None


class TryReply(PuzzleMoveReply, kw_only=True):
    """The position after the try and its `reply`. If it is right but not `is_solved`, play on."""

    is_solved: bool
    note: Annotated[str, Meta(description="What follows from it, such as when it comes back.")]
    run: int | None = None
    best_run: int | None = None
