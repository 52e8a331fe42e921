"""Puzzles, the coach's vocabulary, and the search as it really ran."""

from enum import auto
from typing import Annotated

from msgspec import Meta, Struct

from ttt_shared.rules import Rules
from ttt_shared.shape import CLASSIC
from ttt_shared.terms import AnyCase
from ttt_shared.wire.fields import (
    Count,
    Index,
    RuleSet,
    RunLength,
    Side,
    ThemeCells,
    ThemeName,
    WrittenMove,
)
from ttt_shared.wire.play import BoardRequest, Move, PositionReply, Seed, Steps

MAX_WIN_IN = 5
MIN_MARKS_UNPRUNED = 2  # with fewer, plain minimax visits 55,000 positions or more

WinIn = Annotated[int, Meta(ge=1, le=MAX_WIN_IN, description="In the solver's own moves.")]
Solutions = Annotated[list[Index], Meta(description="Every move that wins in time, or that holds.")]


class PuzzleKind(AnyCase):
    """Whether the solver is to win, or to stop the opponent's win."""

    WIN = auto()
    DEFEND = auto()


class PuzzleRequest(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    width: Side = CLASSIC.width
    height: Side = CLASSIC.height
    k: RunLength | None = None
    rules: RuleSet = Rules.FREESTYLE
    kind: PuzzleKind = PuzzleKind.WIN
    win_in: WinIn = 2
    seed: Seed | None = None


class PuzzleReply(PositionReply, kw_only=True):
    """The side to move has a win in `win_in` moves, and no sooner, or must stop such a win."""

    win_in: WinIn
    solutions: Solutions
    line: Annotated[list[Index], Meta(description="A solution, against the longest defence.")]
    comment: str
    theme: ThemeName = None
    theme_cells: ThemeCells = []
    steps: Steps = []
    kind: PuzzleKind = PuzzleKind.WIN


class PuzzleMoveRequest(BoardRequest, kw_only=True):
    kind: PuzzleKind = PuzzleKind.WIN
    win_in: WinIn
    move: WrittenMove


class PuzzleMoveReply(PositionReply, kw_only=True):
    """The position after the try and its reply: the longest defence, or the refutation."""

    correct: bool
    reply: Move | None
    solutions: Solutions
    comment: str
    theme: ThemeName = None
    theme_cells: ThemeCells = []
    steps: Steps = []


class VocabularyTerm(Struct):
    theme: str
    name: Annotated[str, Meta(description="What the comments call it.")]
    meaning: str
    diagram: Annotated[
        list[str], Meta(description="Rows of `X`, `O` and `.`, with `*` where X would play.")
    ]


class RulesChoice(Struct):
    rules: Rules
    name: Annotated[str, Meta(description="As it stands in a sentence.")]
    meaning: str


class Swap2Words(Struct):
    meaning: str
    prompts: Annotated[list[str], Meta(description="What to do next, by the marks on the board.")]


class VocabularyReply(Struct):
    terms: list[VocabularyTerm]
    rules: Annotated[list[RulesChoice], Meta(description="Those that differ on this board.")] = []
    swap2: Annotated[Swap2Words | None, Meta(description="Null where it cannot be played.")] = None


class TreeRequest(BoardRequest, kw_only=True):
    """A position on 3×3."""

    prune: Annotated[bool, Meta(description="False for plain minimax, from two marks on.")] = True


class TreeNode(Struct):
    """One visit to a position. Scores are for the side to move there."""

    index: Annotated[Index | None, Meta(description="The move that led here.")]
    alpha: int
    beta: int
    score: int
    ended_by: Annotated[str, Meta(description="`game_over`, `table`, `cutoff` or `all_moves`.")]
    skipped: Annotated[list[Index], Meta(description="The squares that it never tried.")]
    children: list["TreeNode"]


class TreeReply(Struct):
    visited: Count
    root: TreeNode
