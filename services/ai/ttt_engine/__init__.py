"""The thinking: `classic` solves 3×3 outright, and `large` searches within a limit. Internal."""

from ttt_engine.classic import coach as classic_coach
from ttt_engine.classic import levels as classic_levels
from ttt_engine.classic.coach import count_tree, count_visited
from ttt_engine.classic.tree import SearchNode, record_search
from ttt_engine.comments import (
    comment_on_forecast,
    comment_on_played,
    comment_on_try,
    comment_on_wrong_solution,
    heading,
    summary,
)
from ttt_engine.course import Lesson, lesson_for, lessons
from ttt_engine.defence_puzzles import make_defence
from ttt_engine.exercises import Exercise, Ruling, judge_defence, judge_exercise, within
from ttt_engine.explain import Comment, describe, how_to_win
from ttt_engine.grading import turning_point
from ttt_engine.interface import Engine, Forecast, Limit
from ttt_engine.large import analysis as large_analysis
from ttt_engine.large import levels as large_levels
from ttt_engine.large import review as large_review
from ttt_engine.large.openings import Swap2Step, level_opening, swap2
from ttt_engine.mistakes import exercises_in
from ttt_engine.moments import key_moments
from ttt_engine.puzzles import NoPuzzleError, judge_try, make_puzzle
from ttt_engine.ratings import LEVEL_RATINGS
from ttt_engine.reasons import Reasons
from ttt_engine.retry import forecast_of, is_better
from ttt_engine.win_search import longest_puzzle
from ttt_shared import CLASSIC, Shape

__all__ = [
    "LEVEL_RATINGS",
    "Comment",
    "Engine",
    "Exercise",
    "Forecast",
    "Lesson",
    "Limit",
    "NoPuzzleError",
    "Reasons",
    "Ruling",
    "SearchNode",
    "Swap2Step",
    "comment_on_forecast",
    "comment_on_played",
    "comment_on_try",
    "comment_on_wrong_solution",
    "count_tree",
    "count_visited",
    "describe",
    "engine_for",
    "exercises_in",
    "forecast_of",
    "heading",
    "how_to_win",
    "is_better",
    "judge_defence",
    "judge_exercise",
    "judge_try",
    "key_moments",
    "lesson_for",
    "lessons",
    "level_opening",
    "longest_puzzle",
    "make_defence",
    "make_puzzle",
    "record_search",
    "summary",
    "swap2",
    "turning_point",
    "within",
]

_CLASSIC = Engine(
    classic_levels.choose, classic_coach.analyse, classic_coach.review, is_instant=True
)
_LARGE = Engine(large_levels.choose, large_analysis.analyse, large_review.review, is_instant=False)


def engine_for(shape: Shape) -> Engine:
    return _CLASSIC if shape == CLASSIC else _LARGE
