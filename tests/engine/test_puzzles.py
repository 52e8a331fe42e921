"""Puzzles, checked by brute force on small boards, and by a plain search on large ones."""

import random
from itertools import count

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position, winning_squares
from tests.engine.plain_search import threatens_within, winning_moves, wins_within
from ttt_engine import Limit, NoPuzzleError, judge_try, make_puzzle
from ttt_service.answers import PUZZLE_POSITIONS
from ttt_shared import CLASSIC, Rules, Shape, read_position
from ttt_shared.game import replay

GOMOKU = Shape(15, 15, 5)


def puzzle_on(shape, win_in, seed, rules=Rules.FREESTYLE):
    return make_puzzle(shape, win_in, random.Random(seed), Limit(positions=1_000_000), rules)


@pytest.mark.parametrize(
    ("board", "win_in"),
    [("3x3:3", 1), ("3x3:3", 2), ("3x3:3", 3), ("4x3:3", 3), ("4x4:4", 2)],
)
def test_solutions_are_complete_and_no_win_is_faster(board, win_in):
    for seed in range(3 * SCALE):
        puzzle = puzzle_on(Shape.parse(board), win_in, seed)
        position, exact = puzzle.position, move_values(puzzle.position)
        assert max(exact.values(), key=merit) == ("win", 2 * win_in - 1)
        assert puzzle.solutions == [
            move for move in exact if exact[move] == ("win", 2 * win_in - 1)
        ]
        assert replay(position, puzzle.line)[-1].outcome.winner is position.to_move
        assert len(puzzle.line) == 2 * win_in - 1
        for move in exact:
            tried = judge_try(position, win_in, move, Limit())
            assert tried.is_correct == (move in puzzle.solutions)
            if (
                tried.reply is not None
                and not (after := position.play(move).play(tried.reply)).is_over
            ):
                values = move_values(after)
                in_time = [
                    m for m in values if values[m][0] == "win" and values[m][1] < 2 * win_in - 2
                ]
                assert tried.solutions == in_time
                assert bool(in_time) == tried.is_correct


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("win_in", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_a_large_puzzle_agrees_with_a_plain_search(win_in, rules):
    for seed in range(2 * SCALE):
        puzzle = puzzle_on(GOMOKU, win_in, seed, rules)
        assert puzzle.position.rules is rules
        assert not wins_within(puzzle.position, win_in - 1)
        assert puzzle.solutions == winning_moves(puzzle.position, win_in)
        assert replay(puzzle.position, puzzle.line)[-1].outcome.winner is puzzle.position.to_move


@pytest.mark.parametrize(("board", "rules"), [("5x5:4", Rules.EXACT), ("7x7:5", Rules.RENJU)])
def test_on_a_crowded_board_every_try_is_judged_as_brute_force_does(board, rules):
    rng = random.Random(0)
    for _ in range(25 * SCALE):
        position = random_position(rng, Shape.parse(board), 6, quiet=True, rules=rules)
        for move, (outcome, plies) in move_values(position).items():
            is_in_time = outcome == "win" and plies <= 5
            assert judge_try(position, 3, move, Limit()).is_correct == is_in_time


def test_in_renju_a_move_that_threatens_nothing_can_win_because_first_must_reply():
    # Whichever gap X takes, the one beside it becomes an overline, and O's four goes there.
    position = read_position(".XOOOO/OXOOXO/XOOOOX/XX..XX/XX..XX", k=5, rules=Rules.RENJU)
    assert not threatens_within(position.play(0), 2)
    assert move_values(position)[0] == ("win", 5)
    assert judge_try(position, 3, 0, Limit()).is_correct


@pytest.mark.parametrize("win_in", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_a_large_puzzle_is_won_in_time_by_any_solution_against_the_longest_defence(win_in):
    for seed in range(2 * SCALE):
        rng, puzzle = random.Random(seed), puzzle_on(GOMOKU, win_in, seed)
        position, solutions = puzzle.position, puzzle.solutions
        assert abs(position.cells.count("X") - position.cells.count("O")) <= 1
        for left in range(win_in, 1, -1):
            tried = judge_try(position, left, move := rng.choice(solutions), Limit())
            assert tried.is_correct
            position, solutions = position.play(move).play(tried.reply), tried.solutions
        assert set(solutions) == winning_squares(position, puzzle.position.to_move) != set()


def test_a_seed_gives_one_puzzle_and_seeds_differ():
    puzzles = [puzzle_on(CLASSIC, 2, seed).position for seed in range(30)]
    assert len(set(puzzles)) >= 22
    assert puzzle_on(CLASSIC, 2, 7).position == puzzles[7]


def test_a_board_with_no_such_puzzle_says_so():
    with pytest.raises(NoPuzzleError):
        puzzle_on(CLASSIC, 5, 0)


@pytest.mark.slow
def test_a_win_in_5_is_made_on_15x15_within_the_service_s_limit():
    for seed in range(3):
        puzzle = make_puzzle(GOMOKU, 5, random.Random(seed), Limit(positions=PUZZLE_POSITIONS))
        assert replay(puzzle.position, puzzle.line)[-1].outcome.winner is puzzle.position.to_move
        assert len(puzzle.line) == 9


def test_a_board_on_which_nobody_wins_is_given_up_after_a_few_games():
    looks = count()
    limit = Limit(is_stopped=lambda: next(looks) < 0)  # asked at least once for each move played
    with pytest.raises(NoPuzzleError):
        make_puzzle(Shape(19, 19, 19), 2, random.Random(0), limit)
    assert next(looks) < 1_000
