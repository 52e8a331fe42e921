"""A run of puzzles on one board: the one in hand, the next, and the player's progress."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto
from functools import partial

from ttt_shared import Position, Rules, Shape
from ttt_shared.game import Game
from ttt_shared.wire.learning import MAX_WIN_IN, PuzzleMoveReply, PuzzleReply
from ttt_tui.local.progress import Progress
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session

DAILY_SHAPE = Shape(15, 15, 5)
_DAILY_WIN_IN = 3


class Stage(Enum):
    SOLVING = auto()
    CHECKING = auto()
    SOLVED = auto()
    REFUTED = auto()
    SHOWN = auto()  # the solution is on the board


@dataclass(frozen=True)
class Attempt:
    """A puzzle, and the play so far."""

    puzzle: PuzzleReply
    game: Game
    solutions: list[int]
    day: date | None = None  # for the puzzle of the day
    stage: Stage = Stage.SOLVING
    comment: str = ""
    theme_cells: Sequence[int] = ()
    refutation: int | None = None  # the reply to a wrong try
    shows_hint: bool = False
    was_helped: bool = False
    is_retried: bool = False

    @property
    def moves_left(self) -> int:
        return self.puzzle.win_in - len(self.game.moves) // 2

    @property
    def hinted(self) -> int:
        """At the start, the solution that the puzzle's comment and theme are about."""
        return (self.solutions if self.game.moves else self.puzzle.line or self.solutions)[0]

    def answered(self, move: int, reply: PuzzleMoveReply) -> "Attempt":
        game, their_move = self.game.play(move), reply.reply.index if reply.reply else None
        tried = replace(self, game=game, comment=reply.comment, shows_hint=False)
        tried = replace(tried, theme_cells=reply.theme_cells)
        if not reply.correct:
            return replace(tried, stage=Stage.REFUTED, refutation=their_move)
        game = game if their_move is None else game.play(their_move)
        stage = Stage.SOLVED if game.position.is_over else Stage.SOLVING
        return replace(tried, game=game, solutions=reply.solutions, stage=stage)

    def retried(self) -> "Attempt":
        """Back to before a wrong try."""
        game = self.game.until(len(self.game.moves) - 1)
        return Attempt(self.puzzle, game, self.solutions, self.day, is_retried=True)


class PuzzleRun:
    def __init__(self, session: Session, shape: Shape, rules: Rules) -> None:
        self.shape, self.rules = shape, rules
        self.progress = session.store.puzzles.on(shape)
        self._session = session
        self._ahead: dict[int, tuple[Position, PuzzleReply]] = {}  # fetched early, by `win_in`
        self._fetching = asyncio.Lock()
        self._longest = MAX_WIN_IN  # until the board turns out to have none so long

    async def next(self) -> Attempt:
        win_in = await self._fetch(self.progress.win_in)
        position, puzzle = self._ahead.pop(win_in)
        return Attempt(puzzle, Game((position,)), puzzle.solutions)

    async def of_the_day(self) -> Attempt:
        today, client = datetime.now().astimezone().date(), await self._session.connection.client()
        position, puzzle = await client.puzzle(DAILY_SHAPE, _DAILY_WIN_IN, int(f"{today:%Y%m%d}"))
        return Attempt(puzzle, Game((position,)), puzzle.solutions, today)

    async def fetch_ahead(self) -> None:
        """Fetch the puzzle that comes next if this one is solved."""
        await self._fetch(self.progress.solved().win_in)

    async def try_move(self, attempt: Attempt, move: int) -> Attempt:
        client = await self._session.connection.client()
        reply = await client.puzzle_move(attempt.game.position, attempt.moves_left, move)
        return self._scored(attempt.answered(move, reply))

    def give_up(self, attempt: Attempt) -> Attempt:
        shown = replace(attempt, game=attempt.game.until(0), stage=Stage.SHOWN, shows_hint=False)
        shown = replace(shown, comment=attempt.puzzle.comment)
        return self._scored(shown) if attempt.stage is Stage.SOLVING else shown

    def _scored(self, attempt: Attempt) -> Attempt:
        """The puzzle of the day, one with a hint, and a second try count neither way."""
        is_free = attempt.day or attempt.was_helped or attempt.is_retried
        if is_free or attempt.stage is Stage.SOLVING:
            return attempt
        failed = partial(Progress.failed, win_in=attempt.puzzle.win_in)
        change = Progress.solved if attempt.stage is Stage.SOLVED else failed
        self.progress = self._session.store.puzzles.update(self.shape, change)
        return attempt

    async def _fetch(self, win_in: int) -> int:
        """Have a puzzle ready that is this long, or the board's longest. Returns its length."""
        async with self._fetching:
            while (win_in := min(win_in, self._longest)) not in self._ahead:
                client = await self._session.connection.client()
                try:
                    self._ahead[win_in] = await client.puzzle(self.shape, win_in, None, self.rules)
                except ServiceError as error:
                    if error.code != "no_puzzle" or win_in == 1:
                        raise
                    self._longest = win_in - 1
        return win_in
