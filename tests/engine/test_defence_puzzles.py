"""Defence puzzles, checked by brute force on small boards, and by a plain search on large ones."""

import random

import pytest

from tests.engine.oracle import SCALE, move_values
from tests.engine.plain_search import holding_moves, threatens_within, wins_within
from ttt_engine import Limit, NoPuzzleError, judge_defence, make_defence
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.win_search import longer_win
from ttt_shared import CLASSIC, Mark, Rules, Shape, read_position
from ttt_shared.game import replay

slow = pytest.mark.slow


def defence_on(board, win_in, seed, rules="freestyle"):
    limit = Limit(positions=400_000)
    return make_defence(Shape.parse(board), win_in, random.Random(seed), limit, Rules(rules))


@pytest.mark.parametrize(
    ("board", "win_in"), [("3x3:3", 1), ("3x3:3", 2), ("3x3:3", 3), ("4x3:3", 2)]
)
def test_on_a_small_board_the_solutions_hold_to_the_end_and_all_else_loses_in_time(board, win_in):
    for seed in range(4 * SCALE):
        puzzle = defence_on(board, win_in, seed)
        for move, (outcome, plies) in move_values(puzzle.position).items():
            ruling = judge_defence(puzzle.position, win_in, move, Limit())
            assert ruling.is_correct == (move in puzzle.solutions) == (outcome != "loss")
            if not ruling.is_correct:
                assert len(ruling.line) + 1 == plies <= 2 * win_in


@pytest.mark.parametrize(
    ("board", "win_in", "rules"),
    [
        ("15x15:5", 1, "freestyle"),
        ("15x15:5", 2, "freestyle"),
        ("6x6:4", 3, "freestyle"),
        ("6x6:4", 3, "exact"),
        ("15x15:5", 2, "exact"),
        ("15x15:5", 2, "renju"),
        pytest.param("15x15:5", 3, "freestyle", marks=slow),
        pytest.param("15x15:5", 3, "exact", marks=slow),
        pytest.param("9x9:5", 3, "renju", marks=slow),
    ],
)
def test_a_puzzle_agrees_with_a_plain_search(board, win_in, rules):
    for seed in range(2 * SCALE):
        puzzle = defence_on(board, win_in, seed, rules)
        position = puzzle.position
        assert position.rules == rules
        assert threatens_within(position, win_in)
        assert not threatens_within(position, win_in - 1)
        assert not wins_within(position, win_in)
        assert puzzle.solutions == holding_moves(position, win_in)
        assert 1 <= len(puzzle.solutions) <= 3

        for move in {*puzzle.solutions, *random.Random(seed).sample(position.legal_moves, 4)}:
            ruling = judge_defence(position, win_in, move, Limit())
            winner = replay(position, [move, *ruling.line])[-1].outcome.winner
            assert ruling.is_correct == (move in puzzle.solutions)
            assert winner is (None if ruling.is_correct else position.to_move.other)


def test_a_short_win_is_not_passed_by_in_the_search_for_long_ones():
    rows = ["", "....XO", "..O.XX", "...XO.O", ".OXOXXX", ".X.OXXO", "O..XOOX", "..O.XOXO"]
    rows += [".....X..O", "....O.OX", ".......O", "", "", "", ""]
    position = read_position([f"...{row:.<12}" for row in rows], k=5, to_move=Mark.X)
    assert longer_win(Board.of(position), 3_000, Budget(Limit())).plies <= 11


def test_a_seed_gives_one_puzzle_and_seeds_differ():
    puzzles = [defence_on("3x3:3", 2, seed).position for seed in range(20)]
    assert len(set(puzzles)) >= 15
    assert defence_on("3x3:3", 2, 7).position == puzzles[7]


def test_with_no_such_puzzle_or_no_time_to_judge_it_says_so():
    with pytest.raises(NoPuzzleError):
        make_defence(CLASSIC, 5, random.Random(0), Limit())
    puzzle = defence_on("3x3:3", 2, 0)
    with pytest.raises(NoPuzzleError):
        judge_defence(puzzle.position, 2, puzzle.solutions[0], Limit(positions=0))
