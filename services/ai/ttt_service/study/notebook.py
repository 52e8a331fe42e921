"""All that Study remembers of one player, and how each result changes it.

Only a task's first result counts, so every change here is harmless to repeat.
"""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal
from uuid import UUID

from msgspec import Struct, field
from msgspec.structs import replace

from ttt_shared import Mark, Rules, Shape
from ttt_shared.vocabulary import Theme
from ttt_shared.wire.study import MAX_LADDERS

# Days until a mistake comes back, by how often it has been solved in a row. Then it retires.
_INTERVALS = (1, 2, 4)
_STEPS_A_MOVE = 2  # after this many are solved, the puzzles get a move longer
_LONGEST_WIN = 4  # a win in 5 can take too long to make
_TOP_STEP = _LONGEST_WIN * _STEPS_A_MOVE - 1
_SEEDS_KEPT = 100


class Mistake(Struct, frozen=True, kw_only=True):
    """An exercise from one of the player's games, as it was played, and when it is next due."""

    game: UUID
    place: int  # of the move in the game
    opponent: str
    shape: str
    rules: Rules
    cells: str
    to_move: Mark
    pattern: str  # the same for the same position in another game, however it is turned
    kind: Literal["win", "defend"]
    win_in: int
    answers: tuple[int, ...]  # with none, it is never set, and counts only for its theme
    theme: Theme
    prompt: str
    tries: int = 0
    streak: int = 0
    tried_on: date | None = None

    @property
    def is_retired(self) -> bool:
        return self.streak == len(_INTERVALS)

    def wait(self, today: date) -> timedelta:
        """How long until it is due, unless it has retired."""
        if self.tried_on is None or (self.tried_on - today).days > 1:  # or a clock was wrong
            return timedelta()
        return timedelta(_INTERVALS[self.streak]) - (today - self.tried_on)

    def is_due(self, today: date) -> bool:
        return bool(self.answers) and not self.is_retired and self.wait(today) <= timedelta()


class Ladder(Struct, frozen=True):
    """How far the player has come with the puzzles of one board."""

    step: int = _STEPS_A_MOVE
    run: int = 0  # how many were solved in a row
    best_run: int = 0
    tried: int = 0
    carried_step: int = -1  # the highest that a client of 1.1 has brought

    @property
    def win_in(self) -> int:
        return 1 + self.step // _STEPS_A_MOVE

    def solved(self) -> "Ladder":
        step, run = min(self.step + 1, _TOP_STEP), self.run + 1
        return replace(self.passed(), step=step, run=run, best_run=max(self.best_run, run))

    def failed(self, win_in: int) -> "Ladder":
        return replace(self.passed(), step=max(win_in - 2, 0) * _STEPS_A_MOVE, run=0)

    def passed(self) -> "Ladder":
        return replace(self, tried=self.tried + 1)

    def carried_over(self, step: int, run: int, best_run: int) -> "Ladder":
        ladder, step = replace(self, best_run=max(self.best_run, best_run)), min(step, _TOP_STEP)
        if step <= self.carried_step:
            return ladder
        if self == Ladder():
            return replace(ladder, step=step, run=run, carried_step=step)
        return replace(ladder, step=max(step, self.step), carried_step=step)


class Day(Struct, frozen=True):
    """What was done on one day."""

    on: date = date.min
    tasks: int = 0
    mistakes: int = 0
    has_finished_a_lesson: bool = False


class Learner(Struct):
    lessons: dict[str, set[int]] = {}  # the places of the positions that are done
    ladders: dict[str, Ladder] = {}  # by board and rules, the least recently changed first
    seeds: list[int] = []  # of the last puzzles that were counted
    day: Day = field(default_factory=Day)


@dataclass
class Notebook:
    learner: Learner
    mistakes: list[Mistake]  # the newest game's first

    def day(self, today: date) -> Day:
        return self.learner.day if self.learner.day.on == today else Day(today)

    def solved_in(self, lesson: str) -> set[int]:
        return self.learner.lessons.get(lesson, set())

    def ladder(self, shape: Shape, rules: Rules) -> Ladder:
        return self.learner.ladders.get(f"{shape} {rules}", Ladder())

    def mistake(self, game: UUID, place: int) -> Mistake | None:
        found = (each for each in self.mistakes if (each.game, each.place) == (game, place))
        return next((each for each in found if each.answers), None)

    def due(self, today: date) -> list[Mistake]:
        """Those that were met before come first, or new ones would crowd them out."""
        by_pattern: dict[str, Mistake] = {}
        for each in sorted(self.mistakes, key=lambda each: each.tried_on or date.max):
            if each.is_due(today):
                by_pattern.setdefault(each.pattern, each)
        return list(by_pattern.values())

    def finish_position(self, lesson: str, place: int, positions: int, today: date) -> None:
        if place not in (solved := self.learner.lessons.setdefault(lesson, set())):
            solved.add(place)
            self._count(today, finishes_a_lesson=solved >= set(range(positions)))

    def try_mistake(self, game: UUID, place: int, tries: int, is_solved: bool, today: date) -> None:
        """The result holds for the same position in every game."""
        tried = self.mistake(game, place)
        if tried and tried.tries == tries and not tried.is_retired:
            streak = tried.streak + 1 if is_solved else 0
            self.mistakes = [
                replace(each, tries=each.tries + 1, streak=streak, tried_on=today)
                if each.pattern == tried.pattern
                else each
                for each in self.mistakes
            ]
            self._count(today, is_mistake=True)

    def try_puzzle(self, shape: Shape, rules: Rules, seed: int, to: Ladder, today: date) -> None:
        if seed not in self.learner.seeds:
            self.learner.seeds = [*self.learner.seeds, seed][-_SEEDS_KEPT:]
            self.set_ladder(shape, rules, to)
            self._count(today)

    def set_ladder(self, shape: Shape, rules: Rules, ladder: Ladder) -> None:
        if ladder != self.ladder(shape, rules):
            name = f"{shape} {rules}"
            others = [each for each in self.learner.ladders.items() if each[0] != name]
            self.learner.ladders = dict([*others, (name, ladder)][-2 * MAX_LADDERS :])

    def _count(
        self, today: date, *, is_mistake: bool = False, finishes_a_lesson: bool = False
    ) -> None:
        day = self.day(today)
        has_finished = day.has_finished_a_lesson or finishes_a_lesson
        self.learner.day = Day(today, day.tasks + 1, day.mistakes + is_mistake, has_finished)
