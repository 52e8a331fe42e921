"""Easy and Medium, and the order of the three levels."""

import random

import pytest

from ttt_engine import Limit
from ttt_engine.large import levels
from ttt_shared import Mark, Position, Shape
from ttt_shared.game import replay
from ttt_shared.terms import Difficulty

GOMOKU = Position.empty(Shape(15, 15, 5))


def choices(position, level):
    return {
        levels.choose(position, level, random.Random(seed), Limit()).index for seed in range(60)
    }


def test_easy_plays_next_to_any_mark_and_never_round_the_edge():
    position = replay(GOMOKU, [14, 105])[-1]
    assert choices(position, Difficulty.EASY) == {13, 28, 29, 90, 91, 106, 120, 121}


def test_easy_opens_anywhere():
    assert len(choices(GOMOKU, Difficulty.EASY)) > 30


def test_medium_sees_what_the_reply_would_be():
    open_three = replay(GOMOKU, [111, 0, 112, 14, 113])[-1]
    assert choices(open_three, Difficulty.MEDIUM) <= {109, 110, 114, 115}


def test_medium_closes_an_end_of_an_open_two():
    open_two = replay(GOMOKU, [111, 0, 112])[-1]
    assert choices(open_two, Difficulty.MEDIUM) == {110, 113}


def test_medium_makes_a_fork():
    open_three = replay(GOMOKU, [111, 0, 112, 14, 113, 210])[-1]
    assert choices(open_three, Difficulty.MEDIUM) == {110, 114}


@pytest.mark.parametrize("work", [1_000, 3_000, 10_000, 20_000])
def test_hard_answers_a_centre_opening_next_to_it(work):
    opened = Position.empty(Shape(19, 19, 5)).play(180)
    reply = levels.choose(opened, Difficulty.HARD, random.Random(0), Limit(positions=work)).index
    assert reply in {160, 161, 162, 179, 181, 198, 199, 200}


@pytest.mark.parametrize("side", Mark)
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [(Difficulty.MEDIUM, Difficulty.EASY), (Difficulty.HARD, Difficulty.MEDIUM)],
)
def test_each_level_beats_the_one_below(stronger, weaker, side):
    rng, position = random.Random(0), GOMOKU
    while not position.is_over:
        level = stronger if position.to_move is side else weaker
        position = position.play(levels.choose(position, level, rng, Limit(positions=2_000)).index)
    assert position.outcome.winner is side
