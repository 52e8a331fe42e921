"""What is said of a task."""

from ttt_shared.terms import plural
from ttt_shared.wire.learning import PuzzleKind
from ttt_shared.wire.study import Task
from ttt_tui.study import Attempt, Stage
from ttt_tui.text import printable

_LONGEST_TEXT = 600


def is_puzzle(task: Task) -> bool:
    return task.source in ("puzzle", "daily")


def status(attempt: Attempt) -> str:
    solver, task = attempt.game.first, attempt.task
    aim, answer = "", "The answer"
    if is_puzzle(task) and task.kind is PuzzleKind.WIN:
        aim = f" and win in {plural(attempt.moves_left, 'move')}"
        answer = f"How {solver} wins in {plural(task.win_in, 'move')}"
    elif is_puzzle(task):
        aim = " and defend"
    return {
        Stage.SOLVING: f"{solver} to play{aim}",
        Stage.CHECKING: "Checking...",
        Stage.SOLVED: "Solved, with a hint" if attempt.was_helped else "Solved!",
        Stage.REFUTED: "Not that one",
        Stage.SHOWN: answer,
    }[attempt.stage]


def note(attempt: Attempt) -> str:
    """Beneath the board. Where the coach has a text to teach, what to do goes here."""
    if attempt.stage in (Stage.SOLVING, Stage.CHECKING):
        return printable(attempt.task.prompt) if attempt.task.text else ""
    return printable(attempt.note)


def words(attempt: Attempt) -> str:
    task = attempt.task
    if attempt.shows_hint:
        cost = " With a hint, a puzzle counts neither way." if task.source == "puzzle" else ""
        return f"Play on the star.{cost}"
    return printable(attempt.comment or task.text or task.prompt, _LONGEST_TEXT)


def counts(task: Task | None, streak: tuple[int, int] | None) -> list[str]:
    if task and task.number:
        return [f"{task.number} of {task.total}"]
    return [f"Run {streak[0]}", f"Best run {streak[1]}"] if streak else []
