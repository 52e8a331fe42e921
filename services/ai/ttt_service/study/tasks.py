"""For each sort of task: its position, its words, and what its result changes."""

import reprlib
from datetime import date
from typing import Any

from ttt_engine import Exercise, Lesson, lessons, within
from ttt_service.errors import NotFoundError
from ttt_service.study import exercises, plan
from ttt_service.study.notebook import Mistake, Notebook
from ttt_service.study.task_ids import DailyId, LessonId, MistakeId, PuzzleId, TaskId
from ttt_shared.wire.learning import PuzzleKind, PuzzleReply


def lesson_named(name: str) -> Lesson:
    for lesson in lessons():
        if lesson.name == name:
            return lesson
    names = ", ".join(each.name for each in lessons())
    raise NotFoundError(f"there is no lesson {reprlib.repr(name)}: there are {names}")


def _mistake(id: MistakeId, notebook: Notebook) -> Mistake:
    if mistake := notebook.mistake(id.game, id.place):
        return mistake
    raise NotFoundError("that exercise is gone: its game was deleted, or is no longer a recent one")


def exercise_of(id: LessonId | MistakeId, notebook: Notebook) -> Exercise:
    if isinstance(id, MistakeId):
        return exercises.exercise_of(_mistake(id, notebook), id.tries)
    if id.place >= len(positions := lesson_named(id.name).exercises):
        raise NotFoundError(f"that lesson has only {len(positions)} positions")
    return positions[id.place]


def write_down(
    id: TaskId, is_solved: bool, is_assisted: bool, today: date, notebook: Notebook
) -> None:
    match id:
        case LessonId(name, place):
            notebook.finish_position(name, place, len(lesson_named(name).exercises), today)
        case MistakeId(game, place, tries):
            notebook.try_mistake(game, place, tries, is_solved and not is_assisted, today)
        case PuzzleId():
            ladder = notebook.ladder(id.shape, id.rules)
            scored = ladder.solved() if is_solved else ladder.failed(id.win_in)
            to = ladder.passed() if is_assisted else scored
            notebook.try_puzzle(id.shape, id.rules, id.seed, to, today)


def run_fields(id: TaskId, notebook: Notebook) -> dict[str, Any]:
    if not isinstance(id, PuzzleId):
        return {}
    ladder = notebook.ladder(id.shape, id.rules)
    return {"run": ladder.run, "best_run": ladder.best_run}


def word_fields(id: TaskId, puzzle: PuzzleReply, notebook: Notebook) -> dict[str, Any]:
    if isinstance(id, LessonId):
        lesson, prompt = lesson_named(id.name), exercise_of(id, notebook).prompt
        return {"source": "lesson", "title": lesson.title, "text": lesson.text, "prompt": prompt}
    if isinstance(id, MistakeId):
        mistake = _mistake(id, notebook)
        text = (
            f"You went wrong here at move {mistake.place + 1} of a game against "
            f"{mistake.opponent}. The board is turned or mirrored."
        )
        title = "From your own game"
        return {"source": "mistake", "title": title, "text": text, "prompt": mistake.prompt}
    assert puzzle.to_move
    soon = within(puzzle.win_in)
    if puzzle.kind is PuzzleKind.WIN:
        surely = ", against any defence" if puzzle.win_in > 1 else ""
        title, prompt = "Find the win", f"You can win {soon}{surely}."
    else:
        title = "Find the defence"
        prompt = f"{puzzle.to_move.other} threatens to win {soon}. Find a move that holds."
    if isinstance(id, DailyId):
        return {"source": "daily", "title": "The puzzle of the day", "text": "", "prompt": prompt}
    return {"source": "puzzle", "title": title, "text": "", "prompt": prompt}


def note_on(id: TaskId, notebook: Notebook, is_assisted: bool, today: date) -> str:
    """From how things stand, and not from what changed, so that a retry is told the same."""
    if isinstance(id, LessonId):
        return "" if plan.unsolved(notebook, lesson_named(id.name)) else "This lesson is done."
    if isinstance(id, MistakeId):
        if (mistake := _mistake(id, notebook)).is_retired:
            return "You know this one now, so it will not come back."
        days = mistake.wait(today).days
        when = f"in {days} days" if days > 1 else "tomorrow" if days == 1 else "today"
        return f"It comes back {when}."
    is_free = is_assisted and isinstance(id, PuzzleId)
    return "With a hint, a puzzle counts neither way." if is_free else ""
