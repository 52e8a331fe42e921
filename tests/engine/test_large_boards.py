"""Where brute force is out of reach, a claim is checked by playing it out."""

import random

import pytest

from tests.engine.oracle import SCALE, random_position, skirmish, winning_squares
from ttt_engine import Limit
from ttt_engine.large import analysis as engine
from ttt_engine.large import levels
from ttt_shared import Position, Shape
from ttt_shared.game import replay
from ttt_shared.game_files import load_game
from ttt_shared.terms import LEVELS, Prospect

WORK = 20_000
AWKWARD = ["20x20:5", "19x3:3", "3x19:19", "19x19:3", "19x19:10", "19x19:19", "3x4:4"]


def hard(position, limit):
    return levels.choose(position, LEVELS[-1], random.Random(0), limit).index


def claimed_wins(board, marks):
    rng, shape = random.Random(board), Shape.parse(board)
    claims = []
    while len(claims) < 3 * SCALE:
        position = skirmish(rng, shape, marks)
        value = engine.analyse(position, Limit(positions=1_000)).value
        if value.outcome is Prospect.WIN and value.plies > 3:
            claims.append((position, value.plies))
    return claims


@pytest.mark.parametrize(
    ("board", "marks"),
    [("7x7:4", 4), ("9x9:5", 14), pytest.param("15x15:5", 10, marks=pytest.mark.slow)],
)
def test_a_claimed_win_is_won_in_time_against_the_best_defence(board, marks):
    for start, plies in claimed_wins(board, marks):
        position = start
        for _ in range(plies):
            if not position.is_over:
                position = position.play(hard(position, Limit(positions=WORK)))
        assert position.outcome.winner is start.to_move, start


@pytest.mark.parametrize(("board", "marks"), [("7x7:4", 3), ("9x9:5", 11)])
def test_a_move_that_is_lost_without_being_tried_does_lose(board, marks):
    """Most moves are ruled out by another's refutation. Each must lose on its own, too."""
    rng, shape = random.Random(board), Shape.parse(board)
    checked = 0
    while checked < 30 * SCALE:
        position = skirmish(rng, shape, marks)
        moves = engine.analyse(position, Limit(positions=1_500)).moves
        lost = [move for move, each in moves.items() if each.value.outcome is Prospect.LOSS]
        for move in lost[:3] + rng.sample(lost, min(3, len(lost))):
            value = engine.prove(position.play(move), Limit(positions=50 * WORK))
            assert value.outcome is Prospect.WIN, (position, move)
            checked += 1


def test_hard_plays_a_move_as_good_as_the_first_of_an_analysis():
    rng = random.Random(1)
    for _ in range(30 * SCALE):
        position = random_position(rng, Shape(5, 4, 4), rng.randint(6, 14), quiet=True)
        analysis = engine.analyse(position, Limit())
        assert analysis.moves[hard(position, Limit())].value.outcome is analysis.value.outcome


def test_hard_plays_on_from_its_proof_even_with_no_time():
    position = load_game("h8 h10 g7 i9 h6 j8 g11 k7 l6 h7", Shape(15, 15, 5)).game.position
    winner, limit = position.to_move, Limit(positions=WORK)
    while not position.is_over:
        position = position.play(hard(position, limit))
        limit = Limit(positions=20)  # enough for a short chain, and far too little for a deep win
        if not position.is_over:
            defence = levels.choose(position, 7, random.Random(0), Limit())
            position = position.play(defence.index)
    assert position.outcome.winner is winner


def test_hard_stops_an_open_three():
    position = replay(Position.empty(Shape(15, 15, 5)), [111, 0, 112, 14, 113])[-1]
    assert hard(position, Limit(deadline=0)) in {110, 114}


def test_hard_blocks_even_when_all_is_lost():
    open_four = replay(Position.empty(Shape(15, 15, 5)), [110, 0, 111, 14, 112, 210, 113])[-1]
    assert hard(open_four, Limit()) in {109, 114}
    assert engine.analyse(open_four, Limit()).line[0] in {109, 114}


@pytest.mark.parametrize("board", ["5x5:4", "9x9:4", "15x15:4", "9x9:5", "15x15:5", "13x13:6"])
@pytest.mark.parametrize("level", LEVELS[4:])
def test_a_level_that_searches_opens_in_the_centre(board, level):
    empty = Position.empty(Shape.parse(board))
    choice = levels.choose(empty, level, random.Random(0), Limit(positions=500))
    assert choice.index == empty.shape.size // 2


@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        ([110, 109, 111, 0, 112, 14, 113], {114}),  # a lone threat
        ([111, 0, 112, 14, 113, 210], {110, 114}),  # an open four wins
    ],
)
def test_hard_answers_at_once_when_the_move_is_forced_or_proven(moves, answers):
    position = replay(Position.empty(Shape(15, 15, 5)), moves)[-1]
    choice = levels.choose(position, LEVELS[-1], random.Random(0), Limit(positions=WORK))
    assert choice.index in answers
    assert choice.visited < 20


@pytest.mark.parametrize("board", AWKWARD)
def test_every_shape_is_answered_within_its_limit(board):
    rng, shape = random.Random(board), Shape.parse(board)
    crowded = shape.size // 2 if shape.k > 3 else shape.size - 6
    for position in Position.empty(shape), random_position(rng, shape, crowded):
        for limit, most in (Limit(deadline=0), 0), (Limit(positions=300), 300):
            analysis = engine.analyse(position, limit)
            assert sorted(analysis.moves) == list(position.legal_moves)
            assert analysis.visited <= most
            for level in 1, 4, 5, 8:
                choice = levels.choose(position, level, rng, limit)
                assert choice.index in position.legal_moves
                assert choice.visited <= most


@pytest.mark.parametrize("level", LEVELS)
def test_with_no_time_a_win_is_taken_and_the_levels_that_search_block(level):
    rng = random.Random(2)
    wins = blocks = 0
    for _ in range(40 * SCALE):
        shape = Shape.parse(rng.choice(["5x5:4", "9x9:5", "8x3:4"]))
        position = random_position(rng, shape, rng.randint(shape.size // 3, shape.size // 2))
        move = levels.choose(position, level, rng, Limit(deadline=0)).index
        if winning := winning_squares(position, position.to_move):
            assert move in winning
            wins += 1
        elif threats := winning_squares(position, position.to_move.other):
            assert move in threats or level < 5
            blocks += 1
    assert wins
    assert blocks


def test_a_hint_with_no_time_at_all_still_sees_a_win_in_two():
    position = load_game("h8 a1 i8 o1 j8 a15", Shape(15, 15, 5)).game.position
    found = engine.analyse(position, Limit(deadline=0))
    assert (found.value.plies, found.line[0]) in {(3, 111), (3, 115)}
