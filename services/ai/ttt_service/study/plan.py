"""What is worth doing today, and the words that say how a player stands."""

from dataclasses import dataclass
from datetime import date

from ttt_engine import Lesson, lesson_for, lessons
from ttt_service.study.notebook import Notebook
from ttt_service.study.rating import Rating
from ttt_service.study.task_ids import LessonId, MistakeId
from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.terms import plural
from ttt_shared.vocabulary import name_of
from ttt_shared.wire.study import RATED_BOARD, CostlyTheme, LessonProgress, Progress, Suggestion

_TASKS_A_DAY = 6  # about five minutes
_MISTAKES_A_DAY = 4
_THEMES_SHOWN = 3
_UNSURE = 150  # a deviation
_RECENT_GAMES = 10


@dataclass(frozen=True)
class Plan:
    """What is left of a day's practice: mistakes that are due, one lesson, and puzzles to fill."""

    done: int
    mistakes: list[MistakeId]
    lesson: Lesson | None
    positions: list[LessonId]
    puzzles: int
    board: Shape  # for the puzzles

    @property
    def left(self) -> int:
        return len(self.mistakes) + len(self.positions) + self.puzzles


def plan_for(notebook: Notebook, last_board: Shape | None, today: date) -> Plan:
    day, board = notebook.day(today), CLASSIC if last_board in (None, CLASSIC) else RATED_BOARD
    mistakes = due_ids(notebook, today)[: max(_MISTAKES_A_DAY - day.mistakes, 0)]
    lesson = None if day.has_finished_a_lesson else _next_lesson(notebook, board)
    positions = unsolved(notebook, lesson) if lesson else []
    puzzles = max(_TASKS_A_DAY - day.tasks - len(mistakes) - len(positions), 0)
    return Plan(day.tasks, mistakes, lesson, positions, puzzles, board)


def due_ids(notebook: Notebook, today: date) -> list[MistakeId]:
    return [MistakeId(each.game, each.place, each.tries) for each in notebook.due(today)]


def unsolved(notebook: Notebook, lesson: Lesson) -> list[LessonId]:
    places = set(range(len(lesson.exercises))) - notebook.solved_in(lesson.name)
    return [LessonId(lesson.name, place) for place in sorted(places)]


def _next_lesson(notebook: Notebook, board: Shape) -> Lesson | None:
    """One that was begun, or else one on what costs most. Who has left 3×3 is not sent back."""
    costly = [each.lesson for each in _costly_themes(notebook)]
    begun = [each for each in lessons() if notebook.solved_in(each.name)]
    needed = [each for name in costly for each in lessons() if each.name == name]
    fitting = [each for each in lessons() if _board_of(each).size >= board.size]
    return next((each for each in (*begun, *needed, *fitting) if unsolved(notebook, each)), None)


def _board_of(lesson: Lesson) -> Shape:
    return lesson.exercises[0].position.shape


def _costly_themes(notebook: Notebook) -> list[CostlyTheme]:
    """Counted by name, since two themes can have the same one on different boards."""
    by_name: dict[str, CostlyTheme] = {}
    for mistake in notebook.mistakes:
        theme, shape = mistake.theme, Shape.parse(mistake.shape)
        name, lesson = name_of(theme, shape.k), lesson_for(theme, shape).name
        first = CostlyTheme(theme=theme, name=name, mistakes=0, lesson=lesson)
        by_name.setdefault(name, first).mistakes += 1
    return sorted(by_name.values(), key=lambda each: -each.mistakes)[:_THEMES_SHOWN]


def progress(
    notebook: Notebook, plan: Plan, rules: Rules, rating: Rating, unexamined: int, today: date
) -> Progress:
    return Progress(
        rules=rules,
        rated_games=rating.games,
        rating=round(rating.value) if rating.games else None,
        deviation=round(rating.deviation) if rating.games else None,
        next_level=rating.next_level,
        trend=rating.trend,
        comment=_rating_in_words(rating),
        themes=_costly_themes(notebook),
        lessons=[_lesson_progress(notebook, each) for each in lessons()],
        done_today=plan.done,
        left_today=plan.left,
        mistakes_due=len(notebook.due(today)),
        unexamined_games=unexamined,
        next=_suggestion(plan, rating),
    )


def _lesson_progress(notebook: Notebook, lesson: Lesson) -> LessonProgress:
    left, positions = len(unsolved(notebook, lesson)), len(lesson.exercises)
    return LessonProgress(
        name=lesson.name,
        title=lesson.title,
        shape=str(_board_of(lesson)),
        solved=positions - left,
        positions=positions,
        is_done=not left,
    )


def _rating_in_words(rating: Rating) -> str:
    if not rating.games:
        return "No rating yet. Play the computer on 15×15, with no hint or undo, to get one."
    if rating.deviation > _UNSURE:
        return f"A first guess, from {plural(rating.games, 'game')}. It settles as you play."
    recent = rating.trend[-_RECENT_GAMES - 1 :]
    change, games = recent[-1] - recent[0], plural(len(recent) - 1, "game")
    way = f"{'Up' if change > 0 else 'Down'} {abs(change)}" if change else "Unchanged"
    return f"{way} over your last {games}."


def _suggestion(plan: Plan, rating: Rating) -> Suggestion:
    if not plan.left:
        return Suggestion(
            action="play",
            label=f"Play level {rating.next_level}",
            comment="Today's practice is done. Now try it in a rated game on 15×15.",
            shape=str(RATED_BOARD),
            level=rating.next_level,
        )
    parts = []
    if plan.mistakes:
        parts.append(f"{plural(len(plan.mistakes), 'mistake')} of your own")
    if plan.lesson:
        parts.append(f"the lesson “{plan.lesson.title}”")
    if plan.puzzles:
        parts.append(plural(plan.puzzles, "puzzle"))
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return Suggestion(
        action="practise",
        label="Go on with today's practice" if plan.done else "Start today's practice",
        comment=f"Still to do: {listed}." if plan.done else f"About five minutes: {listed}.",
    )
