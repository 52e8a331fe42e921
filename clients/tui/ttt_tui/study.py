"""A run of tasks: a lesson, today's practice, or puzzles. The service sets and judges them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto

from msgspec import structs

from ttt_shared import Rules
from ttt_shared.game import Game
from ttt_shared.wire.play import Move
from ttt_shared.wire.study import Progress, Task, TaskRequest, TryReply, TryRequest
from ttt_tui.session import SEND_SECONDS, Session


class Stage(Enum):
    SOLVING = auto()
    CHECKING = auto()
    SOLVED = auto()
    REFUTED = auto()
    SHOWN = auto()  # the solution is on the board


@dataclass(frozen=True)
class Attempt:
    """A task, and the play so far."""

    task: Task
    game: Game
    solutions: list[int]
    stage: Stage = Stage.SOLVING
    comment: str = ""
    note: str = ""  # what follows from the result, such as when the task comes back
    theme_cells: Sequence[int] = ()
    refutation: Sequence[Move] = ()  # of a wrong try
    shows_hint: bool = False
    was_helped: bool = False

    @property
    def moves_left(self) -> int:
        return self.task.win_in - len(self.game.moves) // 2

    @property
    def is_last(self) -> bool:
        return self.task.number is not None and self.task.number == self.task.total

    @property
    def hinted(self) -> int:
        """At the start, the solution that the task's comment and theme are about."""
        return (self.solutions if self.game.moves else self.task.line or self.solutions)[0]

    def answered(self, move: int, reply: TryReply) -> "Attempt":
        game = self.game.play(move)
        tried = replace(self, game=game, comment=reply.comment, theme_cells=reply.theme_cells)
        tried = replace(tried, note=reply.note, shows_hint=False)
        if not reply.correct:
            return replace(tried, stage=Stage.REFUTED, refutation=reply.steps)
        game = game.play(reply.reply.index) if reply.reply else game
        stage = Stage.SOLVED if reply.is_solved else Stage.SOLVING
        return replace(tried, game=game, solutions=reply.solutions, stage=stage)

    def retried(self) -> "Attempt":
        """Back to before a wrong try."""
        game = self.game.until(len(self.game.moves) - 1)
        return Attempt(self.task, game, self.solutions, was_helped=self.was_helped)

    def shown(self) -> "Attempt":
        task, start = self.task, self.game.until(0)
        shown = Attempt(task, start, task.solutions, Stage.SHOWN, task.comment, self.note)
        return replace(shown, was_helped=self.was_helped)


class TaskRun:
    """`asked` says which tasks."""

    def __init__(self, session: Session, asked: TaskRequest) -> None:
        self.asked = asked
        self.streak: tuple[int, int] | None = None  # a ladder's run, and its best run
        self._session = session
        self._last: str | None = None
        self._in_order = asyncio.Lock()  # the next task depends on the last result

    async def next(self) -> Attempt:
        ladders = self._session.store.ladders.all()
        asked = structs.replace(self.asked, after=self._last, today=_today(), old_ladders=ladders)
        async with self._in_order:
            client, account = await self._session.connection.reach()
            position, task = await client.task(account.key, asked)
        self._last = task.id
        self._note_streak(task)
        return Attempt(task, Game((position,)), task.solutions)

    async def try_move(self, attempt: Attempt, move: int) -> Attempt:
        game = attempt.game.play(move)
        async with self._in_order:
            client, account = await self._session.connection.reach()
            reply = await client.try_task(
                account.key, _try(attempt, game.moves), attempt.task, game
            )
        self._note_streak(reply)
        return attempt.answered(move, reply)

    async def give_up(self, attempt: Attempt) -> str:
        """Returns what follows from it."""
        async with self._in_order:
            client, account = await self._session.connection.reach()
            if (reply := await client.give_up(account.key, _try(attempt, ()))) is None:
                return ""
        self._note_streak(reply)
        return reply.note

    def _note_streak(self, said: Task | TryReply) -> None:
        self.streak = None if said.run is None else (said.run, said.best_run or 0)


async def fetch_progress(session: Session, rules: Rules) -> Progress:
    await session.send_games(SEND_SECONDS)  # or the game just played would be left out
    client, account = await session.connection.reach()
    return await client.progress(account.key, rules, _today())


def _try(attempt: Attempt, moves: Sequence[int]) -> TryRequest:
    task, assisted = attempt.task.id, attempt.was_helped
    return TryRequest(task=task, moves=list(moves), assisted=assisted, today=_today())


def _today() -> date:
    return datetime.now().astimezone().date()
