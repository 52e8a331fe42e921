"""Sets a player their next task, judges a try at it, and has the result written down."""

import reprlib
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import asdict

from ttt_engine import Exercise, Lesson, Limit, engine_for, lesson_for
from ttt_service import answers
from ttt_service.errors import BadRequestError, NotFoundError
from ttt_service.pool import SearchPool
from ttt_service.study import exercises, plan, tasks
from ttt_service.study.examiner import Examiner
from ttt_service.study.ladders import LadderPuzzles
from ttt_service.study.notebook import Notebook
from ttt_service.study.rating import rate
from ttt_service.study.task_ids import DailyId, LessonId, MistakeId, PuzzleId, TaskId, read_id
from ttt_shared import Position, Rules, Shape, Status
from ttt_shared.game import replay
from ttt_shared.rules import rules_on
from ttt_shared.shape import playable
from ttt_shared.vocabulary import Theme
from ttt_shared.wire.learning import PuzzleKind, PuzzleMoveReply, PuzzleReply
from ttt_shared.wire.study import (
    RATED_BOARD,
    OldLadder,
    Progress,
    Task,
    TaskRequest,
    TryReply,
    TryRequest,
)

if TYPE_CHECKING:
    from ttt_service.storage.study import StudyRecords

T = TypeVar("T")


@dataclass(frozen=True)
class Tutor:
    """For one call by one player."""

    owner: str
    address: str
    records: "StudyRecords"
    pool: SearchPool
    puzzles: LadderPuzzles
    examiner: Examiner

    async def progress(self, rules: Rules, today: date) -> Progress:
        rating = await self.records.rated_games(rules, rate)
        # Counted first, so that a count of none means that the notebook has every mistake.
        if unexamined := len(await self.records.unexamined()):
            self.examiner.wake(self.owner)
        notebook = await self.records.notebook()
        todays = plan.plan_for(notebook, await self.records.last_board(), today)
        return plan.progress(notebook, todays, rules, rating, unexamined, today)

    async def task(self, asked: TaskRequest, today: date) -> Task:
        if sum(each is not None for each in (asked.lesson, asked.theme, asked.puzzle)) > 1:
            raise BadRequestError("give at most one of `lesson`, `theme` and `puzzle`")
        after = None if asked.after is None else read_id(asked.after)
        shape = Shape.parse(asked.shape)
        notebook = await self._notebook_with(asked.old_ladders)
        if lesson := _lesson_asked_for(asked, shape):
            id = _position_after(after, lesson, notebook)
            return await self._set(id, notebook, id.place + 1, len(lesson.exercises))
        if asked.puzzle == "daily":
            return await self._set(DailyId(today), notebook)
        if asked.puzzle:
            puzzle = await self._puzzle(notebook, playable(shape), asked.rules, after, today)
            return await self._set(puzzle, notebook)
        return await self._todays_task(notebook, asked.rules, after, today)

    async def judge(self, asked: TryRequest, today: date) -> TryReply:
        id, notebook = read_id(asked.task), await self.records.notebook()
        if not asked.moves:
            tried, is_solved = _given_up(await self._position(id, notebook)), False
        elif isinstance(id, LessonId | MistakeId):
            tried = await self._try_exercise(tasks.exercise_of(id, notebook), asked.moves)
            is_solved = tried.correct
        else:
            puzzle = await self._position(id, notebook)
            tried = await self._try_puzzle(puzzle, asked.moves)
            is_won = tried.status is not Status.PLAYING
            is_solved = tried.correct and (is_won or puzzle.kind is PuzzleKind.DEFEND)

        # A lesson's position stays open until it is solved, even once its answer is shown.
        is_open = tried.correct or isinstance(id, LessonId)
        note = ""
        if is_solved or not is_open:
            write_down = partial(tasks.write_down, id, is_solved, asked.assisted, today)
            notebook = await self.records.change(write_down)
            note = tasks.note_on(id, notebook, asked.assisted, today)
        return TryReply(
            **asdict(tried), **tasks.run_fields(id, notebook), is_solved=is_solved, note=note
        )

    async def _notebook_with(self, old_ladders: list[OldLadder]) -> Notebook:
        def carry_over(notebook: Notebook) -> None:
            for old in old_ladders:
                board = Shape.parse(old.shape), Rules.FREESTYLE
                ladder = notebook.ladder(*board).carried_over(old.step, old.run, old.best_run)
                notebook.set_ladder(*board, ladder)

        notebook = await self.records.notebook()
        carry_over(trial := Notebook(deepcopy(notebook.learner), notebook.mistakes))
        return notebook if trial == notebook else await self.records.change(carry_over)

    async def _todays_task(
        self, notebook: Notebook, rules: Rules, after: TaskId | None, today: date
    ) -> Task:
        self.examiner.wake(self.owner)
        todays = plan.plan_for(notebook, await self.records.last_board(), today)
        planned: list[TaskId] = [*todays.mistakes, *todays.positions]
        waiting: Sequence[TaskId] = planned if todays.left else plan.due_ids(notebook, today)
        if after and after in waiting:  # it was skipped
            waiting = waiting[waiting.index(after) + 1 :]
        board = todays.board if rules is Rules.FREESTYLE else RATED_BOARD
        id = waiting[0] if waiting else await self._puzzle(notebook, board, rules, after, today)
        place = (todays.done + 1, todays.done + todays.left) if todays.left else ()
        return await self._set(id, notebook, *place)

    async def _puzzle(
        self, notebook: Notebook, shape: Shape, rules: Rules, after: TaskId | None, today: date
    ) -> PuzzleId:
        last = after if isinstance(after, PuzzleId) else None
        return await self.puzzles.next(
            self.owner, self.address, notebook, shape, rules_on(shape, rules), last, today
        )

    async def _set(
        self, id: TaskId, notebook: Notebook, number: int | None = None, total: int | None = None
    ) -> Task:
        position = await self._position(id, notebook)
        fields = (
            asdict(position)
            | tasks.word_fields(id, position, notebook)
            | tasks.run_fields(id, notebook)
        )
        return Task(**fields, id=str(id), number=number, total=total)

    async def _position(self, id: TaskId, notebook: Notebook) -> PuzzleReply:
        if isinstance(id, DailyId):
            id = id.puzzle
        if isinstance(id, PuzzleId):
            return await self.puzzles.get(id, self.address)
        exercise = tasks.exercise_of(id, notebook)
        return await self._think(exercise.position, partial(exercises.as_puzzle, exercise))

    async def _try_exercise(self, exercise: Exercise, moves: list[int]) -> PuzzleMoveReply:
        position = _before_the_try(exercise.position, moves, 1)
        return await self._think(position, partial(exercises.judge, exercise, moves[-1]))

    async def _try_puzzle(self, puzzle: PuzzleReply, moves: list[int]) -> PuzzleMoveReply:
        assert puzzle.to_move
        shape, is_win = Shape(puzzle.width, puzzle.height, puzzle.k), puzzle.kind is PuzzleKind.WIN
        start = Position(shape, puzzle.board, puzzle.to_move, puzzle.rules)
        position = _before_the_try(start, moves, puzzle.win_in if is_win else 1)
        judge = answers.puzzle_move if is_win else answers.defence_move
        moves_left = puzzle.win_in - len(moves) // 2
        return await self._think(position, partial(judge, position, moves_left, moves[-1]))

    async def _think(self, position: Position, search: Callable[[Limit], T]) -> T:
        if engine_for(position.shape).is_instant:
            return search(answers.puzzle_limit())
        return await self.pool.run(search, answers.puzzle_limit(), self.address)


def _lesson_asked_for(asked: TaskRequest, shape: Shape) -> Lesson | None:
    if asked.theme is None:
        return None if asked.lesson is None else tasks.lesson_named(asked.lesson)
    if asked.theme not in set(Theme):
        raise NotFoundError(f"there is no theme {reprlib.repr(asked.theme)}")
    return lesson_for(Theme(asked.theme), shape)


def _position_after(after: TaskId | None, lesson: Lesson, notebook: Notebook) -> LessonId:
    if isinstance(after, LessonId) and after.name == lesson.name:
        return LessonId(lesson.name, (after.place + 1) % len(lesson.exercises))
    return next(iter(plan.unsolved(notebook, lesson)), LessonId(lesson.name, 0))


def _before_the_try(start: Position, moves: list[int], most_tries: int) -> Position:
    if len(moves) % 2 == 0:
        raise BadRequestError("`moves` must end with the player's try, not with a reply")
    if len(moves) > 2 * most_tries:
        raise BadRequestError(f"this task takes at most {2 * most_tries - 1} in `moves`")
    return replay(start, moves)[-2]


def _given_up(puzzle: PuzzleReply) -> PuzzleMoveReply:
    shared = {n: v for n, v in asdict(puzzle).items() if n in PuzzleMoveReply.__struct_fields__}
    return PuzzleMoveReply(**shared, correct=False, reply=None)
