"""Every position of every lesson, proven by searches that are not the engine's."""

import pytest

from tests.engine.oracle import merit, move_values
from tests.engine.plain_search import holding_moves, threatens_within, winning_moves, wins_within
from ttt_engine import Limit, judge_exercise, lesson_for, lessons
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.win_search import longer_win
from ttt_shared import CLASSIC, Shape
from ttt_shared.game import replay
from ttt_shared.vocabulary import Theme

GOMOKU = Shape(15, 15, 5)


def exercises(is_wanted=lambda exercise: True):
    return [
        pytest.param(
            each,
            id=f"{lesson.name}-{number}",
            marks=[pytest.mark.slow] * (each.position.shape == GOMOKU and each.win_in > 2),
        )
        for lesson in lessons()
        for number, each in enumerate(lesson.exercises, 1)
        if is_wanted(each)
    ]


@pytest.mark.parametrize("exercise", exercises())
def test_the_accepted_moves_are_exactly_those_that_work(exercise):
    position, moves = exercise.position, exercise.win_in
    if exercise.kind == "win":
        assert not wins_within(position, moves - 1)
        assert sorted(exercise.answers) == winning_moves(position, moves) != []
    else:
        assert threatens_within(position, moves)
        assert not wins_within(position, moves)
        assert sorted(exercise.answers) == holding_moves(position, moves) != []


@pytest.mark.parametrize("exercise", exercises(lambda each: each.position.shape == CLASSIC))
def test_on_3x3_no_other_move_does_as_well_however_long_the_game(exercise):
    values = move_values(exercise.position)
    best, _ = max(values.values(), key=merit)
    assert best == {"win": "win", "defend": "draw"}[exercise.kind]
    assert sorted(exercise.answers) == [move for move in values if values[move][0] == best]


@pytest.mark.slow
@pytest.mark.parametrize("exercise", exercises(lambda each: each.kind == "defend"))
def test_no_accepted_defence_is_found_to_lose_later(exercise):
    for move in exercise.answers:
        assert not longer_win(Board.of(exercise.position.play(move)), 1_000, Budget(Limit()))


@pytest.mark.parametrize("exercise", exercises())
def test_a_right_try_is_told_why_and_a_wrong_one_is_refuted(exercise):
    position = exercise.position
    for move in {*exercise.answers, *position.legal_moves[:: 1 + position.shape.size // 12]}:
        ruling, after = judge_exercise(exercise, move, Limit()), position.play(move)
        end = replay(after, ruling.line)[-1]
        assert ruling.is_correct == (move in exercise.answers)
        assert ruling.comment.text.endswith(exercise.why) == ruling.is_correct
        if exercise.kind == "win" and ruling.is_correct:
            assert (end.outcome.winner, len(ruling.line)) == ("X", 2 * exercise.win_in - 2)
        elif exercise.kind == "win":
            assert ruling.line
            assert end.is_over or not wins_within(end, exercise.win_in - 1)
        elif not ruling.is_correct:
            assert end.outcome.winner == "O"


@pytest.mark.parametrize("shape", [CLASSIC, Shape(4, 4, 3), Shape(7, 6, 4), GOMOKU])
def test_every_theme_leads_to_a_lesson_on_it(shape):
    for theme in Theme:
        assert theme in lesson_for(theme, shape).themes


def test_a_theme_of_both_games_leads_to_the_lesson_for_the_one_played():
    assert lesson_for(Theme.FORCING_RUN, CLASSIC).name == "answer-a-corner"
    assert lesson_for(Theme.FORCING_RUN, Shape(9, 9, 5)).name == "run-of-fours"


def test_lessons_have_names_of_their_own():
    assert len({lesson.name for lesson in lessons()}) == len(lessons())
