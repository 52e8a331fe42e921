"""What is said of a puzzle."""

from ttt_tui.local.progress import Progress
from ttt_tui.phrases.play import plural
from ttt_tui.puzzle import Attempt, Stage
from ttt_tui.text import printable


def status(attempt: Attempt) -> str:
    solver = attempt.game.first
    return {
        Stage.SOLVING: f"{solver} to play and win in {plural(attempt.moves_left, 'move')}",
        Stage.CHECKING: "Checking...",
        Stage.SOLVED: "Solved, with a hint" if attempt.was_helped else "Solved!",
        Stage.REFUTED: "Not that one",
        Stage.SHOWN: f"How {solver} wins in {plural(attempt.puzzle.win_in, 'move')}",
    }[attempt.stage]


def words(attempt: Attempt) -> str:
    if attempt.shows_hint:
        return "The star wins in time. With a hint, a puzzle counts neither way."
    if attempt.comment:
        return printable(attempt.comment)
    if attempt.moves_left == 1:
        return "One move ends the game."
    return f"Find a move that wins whatever {attempt.game.first.other} does."


def counts(progress: Progress) -> list[str]:
    return [f"Run {progress.run}", f"Best run {progress.best_run}"]
