"""The lessons, which `course.toml` holds."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from ttt_engine.exercises import Exercise
from ttt_engine.large.board import Board
from ttt_engine.large.evaluation import ranked
from ttt_shared import CLASSIC, Mark, Position, Shape
from ttt_shared.goal import EMPTY
from ttt_shared.vocabulary import Theme

_ANSWER = "*"


@dataclass(frozen=True)
class Lesson:
    """Progress is stored under `name`, so that never changes."""

    name: str
    title: str
    text: str
    themes: tuple[Theme, ...]
    exercises: tuple[Exercise, ...]


@cache
def lessons() -> tuple[Lesson, ...]:
    """In the order to take them."""
    course = tomllib.loads((files("ttt_engine") / "course.toml").read_text("utf-8"))
    return tuple(map(_lesson, course["lesson"]))


def lesson_for(theme: Theme, shape: Shape) -> Lesson:
    """The first that teaches a theme: with three in a row if that is the game, and else without."""

    def is_another_game(lesson: Lesson) -> bool:
        return (lesson.exercises[0].position.shape.k == CLASSIC.k) != (shape.k == CLASSIC.k)

    return min((each for each in lessons() if theme in each.themes), key=is_another_game)


def _lesson(table: dict[str, Any]) -> Lesson:
    shape, themes = Shape.parse(table["board"]), tuple(map(Theme, table["themes"]))
    exercises = tuple(_exercise(each, shape, themes[0]) for each in table["exercise"])
    return Lesson(table["name"], table["title"], " ".join(table["text"].split()), themes, exercises)


def _exercise(table: dict[str, Any], shape: Shape, theme: Theme) -> Exercise:
    diagram = table["diagram"].replace(" ", "")
    rows = [row.center(shape.width, EMPTY) for row in diagram.splitlines()]
    above = EMPTY * shape.width * ((shape.height - len(rows)) // 2)
    cells = (above + "".join(rows)).ljust(shape.size, EMPTY)
    position = Position(shape, cells.replace(_ANSWER, EMPTY), Mark.X)
    starred = sum(1 << square for square, cell in enumerate(cells) if cell == _ANSWER)
    answers = tuple(ranked(Board.of(position), starred))
    return Exercise(
        position, table["kind"], table["win_in"], answers, theme, table["prompt"], table["why"]
    )
