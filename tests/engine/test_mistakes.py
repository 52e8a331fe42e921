"""A player's own mistakes as exercises, and how tries at them are judged."""

import random
from dataclasses import replace

import pytest

from tests.engine.oracle import SCALE, move_values
from tests.engine.plain_search import holding_moves, winning_moves
from ttt_engine import Limit, engine_for, exercises_in, judge_exercise
from ttt_shared import CLASSIC, IllegalMoveError, Mark, Rules, Shape
from ttt_shared.game import Game, replay, square_name, square_named

GOMOKU = Shape(15, 15, 5)
IGNORED_THREE = "h8 g7 i9 h7 h10 i7 g10 j7 k7 f7"


def game_of(moves, shape=GOMOKU, rules=Rules.FREESTYLE):
    return Game.of(shape, Mark.X, [square_named(shape, name) for name in moves.split()], rules)


def played(shape, seed, rules=Rules.FREESTYLE):
    """X is a beginner."""
    rng, game = random.Random(seed), Game.of(shape, rules=rules)
    while not (position := game.position).is_over:
        level = 1 if position.to_move is Mark.X else 4
        game = game.play(engine_for(shape).choose(position, level, rng, Limit()).index)
    return game


@pytest.mark.parametrize(
    ("moves", "place", "kind", "theme", "answer"),
    [
        (IGNORED_THREE, 6, "defend", "open_three", "j7"),
        ("h8 g7 i9 h7 h10 i7 j7 f7 k6 e7", 8, "defend", "four", "e7"),
        ("h8 h7 i8 i7 j8 h12 c3 g8", 6, "win", "open_four", "k8"),
        ("h8 h9 i7 i9 h10 g9 f9 i8 f8 h7 d12 j9", 10, "defend", "four_three", "j9"),
    ],
)
def test_a_beginner_s_usual_faults_come_back(moves, place, kind, theme, answer):
    game = game_of(moves)
    exercise = exercises_in(game, Mark.X, Limit())[place]
    assert (exercise.position, exercise.kind) == (game.positions[place], kind)
    assert exercise.theme == theme
    assert answer in [square_name(GOMOKU, move) for move in exercise.answers]
    assert not judge_exercise(exercise, game.moves[place], Limit()).is_correct


def test_on_3x3_a_defence_is_accepted_exactly_if_it_holds_to_the_end():
    kinds = set()
    for seed in range(40 * SCALE):
        rng, game = random.Random(seed), Game.of(CLASSIC)
        while not game.position.is_over:
            game = game.play(rng.choice(game.position.legal_moves))
        for place, exercise in exercises_in(game, Mark.O, Limit()).items():
            values, plies = move_values(exercise.position), 2 * exercise.win_in - 1
            holds = [move for move in values if values[move][0] != "loss"]
            wins = [move for move in values if values[move] == ("win", plies)]
            assert exercise.position.to_move is Mark.O
            assert sorted(exercise.answers) == (wins if exercise.kind == "win" else holds)
            assert game.moves[place] not in exercise.answers
            kinds.add(exercise.kind)
    assert kinds == {"win", "defend"}


@pytest.mark.slow
@pytest.mark.parametrize("rules", Rules)
def test_on_a_large_board_a_move_is_refused_only_with_a_line_that_beats_it(rules):
    games = [played(GOMOKU, seed, rules) for seed in range(4 * SCALE)]
    exercises = [each for game in games for each in exercises_in(game, Mark.X, Limit()).values()]
    assert len(exercises) >= len(games) // 2
    for exercise in (each.turned(5) for each in exercises if each.win_in <= 3):
        position = exercise.position
        if exercise.kind == "win":
            assert sorted(exercise.answers) == winning_moves(position, exercise.win_in)
            continue
        stops = set(holding_moves(position, exercise.win_in))
        assert stops.issuperset(exercise.answers)
        for move in stops.difference(exercise.answers):
            line = judge_exercise(exercise, move, Limit()).line
            assert replay(position, [move, *line])[-1].outcome.winner is Mark.O


@pytest.mark.parametrize(("shape", "images"), [(GOMOKU, 8), (Shape(15, 13, 5), 4)])
def test_a_turned_exercise_has_its_answers_turned_with_it(shape, images):
    exercise = exercises_in(game_of("h8 h7 i8 i7 j8 h12 c3 g8", shape), Mark.X, Limit())[6]
    turned = [exercise.turned(turn) for turn in range(8)]
    assert turned[0] == exercise == exercise.turned(-8)
    assert len({each.position for each in turned}) == images
    for each in turned:
        assert sorted(each.answers) == winning_moves(each.position, 2)


def test_a_four_that_leaves_the_threat_standing_is_accepted_with_a_warning():
    exercise = exercises_in(game_of(IGNORED_THREE), Mark.X, Limit())[6]
    position = game_of("b2 a2 c2 g7 d2 h7 h8 i7").position
    four = square_named(GOMOKU, "e2")
    ruling = judge_exercise(replace(exercise, position=position, answers=(four,)), four, Limit())
    assert ruling.comment.text.endswith("You will still have to defend.")


def test_a_slower_win_is_called_one():
    game = game_of("b2 a2 c2 m2 d2 m14 h8 a14 i8 o9 j8 h14 a8 g8")
    exercise = exercises_in(game, Mark.X, Limit())[12]
    ruling = judge_exercise(exercise, square_named(GOMOKU, "e2"), Limit())
    assert not ruling.is_correct
    assert ruling.comment.text.endswith("That wins too, but you can win in 2 moves.")


def test_with_no_time_nothing_is_found_and_a_try_is_still_judged():
    game, none = game_of(IGNORED_THREE), Limit(positions=0)
    assert exercises_in(game, Mark.X, none) == exercises_in(game.until(0), Mark.X, Limit()) == {}
    exercise = exercises_in(game, Mark.X, Limit())[6]
    assert judge_exercise(exercise, exercise.answers[0], none).is_correct
    assert not judge_exercise(exercise, 0, none).is_correct
    with pytest.raises(IllegalMoveError):
        judge_exercise(exercise, game.moves[0], none)
