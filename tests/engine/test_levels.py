"""The ladder of levels. `ttt-arena play` measures how far apart they are."""

import random

import pytest

from tests.engine.oracle import skirmish
from ttt_engine import Limit, engine_for
from ttt_engine.large.node import Node
from ttt_shared import Mark, Position, Shape
from ttt_shared.game import replay
from ttt_shared.terms import LEVELS

GOMOKU = Position.empty(Shape(15, 15, 5))
BRIEF = Limit(positions=600)


def choose(position, level, rng, limit=BRIEF):
    return engine_for(position.shape).choose(position, level, rng, limit).index


def choices(position, level, count=60):
    return [choose(position, level, random.Random(seed)) for seed in range(count)]


def distance(a, b, width=15):
    return max(abs(a // width - b // width), abs(a % width - b % width))


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_plays_far_from_the_play_or_round_the_edge(level):
    position = replay(GOMOKU, [14, 105])[-1]
    for move in choices(position, level, 8):
        from_the_play = min(distance(move, 14), distance(move, 105))
        if level < 5:
            assert from_the_play <= 2
        else:  # a search may leave two stray marks, and take the middle
            assert from_the_play <= 4 or distance(move, 112) <= 3


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_answers_the_centre_in_several_ways_and_near_it(level):
    answers = set(choices(GOMOKU.play(112), level, 12))
    assert len(answers) >= 4
    assert all(distance(move, 112) <= 2 for move in answers)


def test_a_weak_level_overlooks_a_diagonal_more_often_than_a_row():
    def blocked(moves, ends):
        return sum(move in ends for move in choices(replay(GOMOKU, moves)[-1], 2, 200))

    row = blocked([111, 0, 112, 14, 113], {110, 114})
    diagonal = blocked([96, 1, 112, 14, 128], {80, 144})
    assert 80 < diagonal < row < 190


def test_medium_sees_what_the_reply_would_be():
    open_three = replay(GOMOKU, [111, 0, 112, 14, 113])[-1]
    assert set(choices(open_three, 5)) <= {109, 110, 114, 115}


def test_a_level_that_searches_meets_an_open_two():
    open_two = replay(GOMOKU, [111, 0, 112])[-1]
    for move in choices(open_two, 7, 10):
        assert min(distance(move, 111), distance(move, 112)) <= 2


def test_medium_makes_a_fork():
    open_three = replay(GOMOKU, [111, 0, 112, 14, 113, 210])[-1]
    assert set(choices(open_three, 5)) <= {110, 114}


@pytest.mark.parametrize("work", [1_000, 3_000, 10_000, 20_000])
def test_hard_answers_a_centre_opening_close_by_and_on_one_of_its_lines(work):
    opened = Position.empty(Shape(19, 19, 5)).play(180)
    move = choose(opened, 8, random.Random(0), Limit(positions=work))
    assert abs(move - 180) in {step * far for step in (1, 18, 19, 20) for far in (1, 2)}


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_below_8_is_limited_by_positions_and_so_is_repeatable(level):
    position = skirmish(random.Random(level), GOMOKU.shape, 6)
    first, again = (
        engine_for(GOMOKU.shape).choose(position, level, random.Random(1), limit)
        for limit in (Limit(), Limit.of_seconds(600))
    )
    assert first == again


@pytest.mark.parametrize(("level", "carries_on"), [(7, False), (8, True)])
def test_only_level_8_carries_on_from_its_last_search(level, carries_on, monkeypatch):
    position = replay(GOMOKU, [33, 48, 20, 62, 77])[-1]
    for _ in "its move", "the reply":
        position = position.play(choose(position, level, random.Random(0), Limit(positions=2_000)))
    estimates, estimate = [], Node.estimate
    monkeypatch.setattr(Node, "estimate", lambda node: estimates.append(node.key) or estimate(node))
    choose(position, level, random.Random(0))
    following_on = estimates.copy()
    estimates.clear()
    choose(position, level, random.Random(0))  # asked again, it has no last move in this game
    assert (estimates != following_on) == carries_on


@pytest.mark.parametrize(
    ("stronger", "weaker"), [(4, 1), (6, 3), pytest.param(8, 4, marks=pytest.mark.slow)]
)
def test_a_level_beats_one_well_below_it_with_either_side(stronger, weaker):
    rng, wins = random.Random(0), 0
    for side in [*Mark] * 2:
        position = GOMOKU
        while not position.is_over:
            level = stronger if position.to_move is side else weaker
            position = position.play(choose(position, level, rng))
        wins += position.outcome.winner is side
    assert wins >= 3
