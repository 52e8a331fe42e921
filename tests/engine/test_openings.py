"""Level openings, and the computer's steps in swap2."""

from random import Random

import pytest

from ttt_engine import Limit, engine_for, level_opening, swap2
from ttt_shared import Position, Rules, RulesError, Shape
from ttt_shared.game import Game, replay, square_named

GOMOKU = Shape(15, 15, 5)
LIMIT = Limit(positions=3_000)


def after(moves, rules=Rules.FREESTYLE):
    squares = [square_named(GOMOKU, name) for name in moves.split()]
    return Game.of(GOMOKU, moves=squares, rules=rules).position


@pytest.mark.parametrize(
    "rules", [Rules.FREESTYLE, pytest.param(Rules.EXACT, marks=pytest.mark.slow)]
)
def test_it_opens_with_three_marks_that_vary_and_leave_the_game_level(rules):
    start = Position.empty(GOMOKU, rules=rules)
    openings = {swap2(start, Random(seed), LIMIT).moves for seed in range(3)}
    assert [len(moves) for moves in openings] == [3, 3, 3]
    for moves in openings:
        assert 0.35 < engine_for(GOMOKU).analyse(replay(start, moves)[-1], LIMIT).chance < 0.65


@pytest.mark.parametrize(
    ("moves", "takes_first"),
    [
        ("h8 a1 h9", True),
        ("a1 h8 o15", False),
        ("h8 a1 h9 o1 h10", True),
        ("a1 h8 o15 h9 a15", False),
    ],
)
def test_it_takes_the_side_that_stands_better(moves, takes_first):
    step = swap2(after(moves), Random(0), LIMIT)
    assert (step.moves, step.takes_first) == ((), takes_first)


def test_it_lays_two_more_only_after_three_and_if_it_cannot_choose():
    start, lengths = Position.empty(GOMOKU), set()
    for seed in range(3):
        position = replay(start, level_opening(start, Random(seed), LIMIT))[-1]
        step = swap2(position, Random(seed), LIMIT)
        lengths.add(len(step.moves))
        assert (step.takes_first is None) == bool(step.moves)
        assert not step.moves or not swap2(replay(position, step.moves)[-1], Random(0), LIMIT).moves
    assert 2 in lengths


@pytest.mark.parametrize("board", ["4x3:3", "3x9:4", "5x5:5", "20x20:5"])
def test_any_board_has_an_opening_even_with_no_time(board):
    start = Position.empty(Shape.parse(board))
    moves = level_opening(start, Random(0), Limit(positions=0))
    assert not replay(start, moves)[3].is_over


@pytest.mark.parametrize(
    ("moves", "rules", "cause"), [("h8", "exact", "not 1"), ("", "renju", "freestyle or exact")]
)
def test_a_position_that_is_no_step_of_swap2_is_refused(moves, rules, cause):
    with pytest.raises(RulesError, match=cause):
        swap2(after(moves, Rules(rules)), Random(0), LIMIT)
