"""Puzzles, checked by brute force on small boards, and by a plain search on large ones."""

import random
from itertools import count

import pytest

from tests.engine.oracle import SCALE, merit, move_values, winning_squares
from ttt_engine import Limit, NoPuzzleError, judge_try, make_puzzle
from ttt_service.answers import PUZZLE_POSITIONS
from ttt_shared import CLASSIC, Shape
from ttt_shared.game import replay

GOMOKU = Shape(15, 15, 5)


def puzzle_on(shape, win_in, seed):
    return make_puzzle(shape, win_in, random.Random(seed), Limit(positions=1_000_000))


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


def forks(position):
    """The moves that win in two, by a plain scan."""
    me = position.to_move
    theirs = winning_squares(position, me.other)
    return [
        move
        for move in (theirs if len(theirs) == 1 else () if theirs else position.legal_moves)
        if len(winning_squares(position.play(move), me)) > 1
    ]


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_a_win_in_2_on_a_large_board_agrees_with_a_plain_scan(seeds):
    for seed in range(seeds * SCALE):
        puzzle = puzzle_on(GOMOKU, 2, seed)
        assert not winning_squares(puzzle.position, puzzle.position.to_move)
        assert puzzle.solutions == sorted(forks(puzzle.position))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3 * SCALE))
def test_a_win_in_3_on_a_large_board_agrees_with_a_plain_scan(seed):
    def near_the_marks(position):
        marks = [divmod(at, 9) for at, cell in enumerate(position.cells) if cell != "."]
        return sorted(
            position.legal_moves,
            key=lambda m: min(abs(m // 9 - r) + abs(m % 9 - c) for r, c in marks),
        )

    def wins_in_2(position):
        return not position.is_over and (
            winning_squares(position, position.to_move) or forks(position)
        )

    puzzle = puzzle_on(Shape(9, 9, 5), 3, seed)
    position = puzzle.position
    assert not wins_in_2(position)
    assert puzzle.solutions == [
        move
        for move in position.legal_moves
        if all(
            wins_in_2(position.play(move).play(reply))
            for reply in near_the_marks(position.play(move))
        )
    ]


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
