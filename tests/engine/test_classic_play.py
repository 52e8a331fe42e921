"""How each level plays on 3×3, against the tests' own minimax."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import sqrt

import pytest

from tests.support import minimax
from tests.support.minimax import EMPTY_BOARD, OTHER, empty_squares, put, winning_squares
from ttt_engine import Limit, engine_for
from ttt_engine.classic.search import Minimax
from ttt_service import answers
from ttt_shared import CLASSIC, Position, read_position
from ttt_shared.terms import Difficulty


class Spy:
    """Stands in for chance, to learn every move that it could have picked."""

    def choice(self, options):
        self.options = options
        return options[0]


@cache
def hard_moves(board, mark):
    engine_for(CLASSIC).choose(
        Position(CLASSIC, board, mark), Difficulty.HARD.level, spy := Spy(), Limit()
    )
    return set(spy.options)


def seeded_moves(board, difficulty, count):
    position = read_position(board)
    return [
        answers.move(position, difficulty.level, seed, Limit()).move.index for seed in range(count)
    ]


def assert_distributed(moves, chances):
    counts = Counter(moves)
    assert counts.keys() == chances.keys()
    for index, chance in chances.items():
        deviation = sqrt(len(moves) * chance * (1 - chance))
        assert abs(counts[index] - len(moves) * chance) < 4 * deviation, counts


def test_hard_takes_the_fastest_win_or_makes_the_longest_defence_everywhere():
    assert len(minimax.playable()) == 9_040
    for board, mark in minimax.playable():
        assert hard_moves(board, mark) <= minimax.best_moves(board, mark), (board, mark)


def test_hard_blocks_even_when_all_is_lost():
    for board, mark in minimax.playable():
        threats = winning_squares(board, OTHER[mark])
        if threats and not winning_squares(board, mark):
            assert hard_moves(board, mark) <= threats, (board, mark)


@pytest.mark.parametrize("first", ["X", "O"])
def test_hard_loses_none_of_all_possible_games(first):
    @cache
    def winners(board, mark):
        if minimax.is_over(board):
            return {OTHER[mark] if minimax.full_lines(board, OTHER[mark]) else None}
        moves = hard_moves(board, mark) if mark == "O" else empty_squares(board)
        return set().union(*(winners(put(board, index, mark), OTHER[mark]) for index in moves))

    assert winners(EMPTY_BOARD, first) == {"O", None}


@pytest.mark.parametrize(("first", "percent"), [("O", 92.7), ("X", 26.0)])
def test_hard_beats_a_careful_novice_as_often_as_perfect_play_can(first, percent):
    @cache
    def chance(board, mark, at_the_limit):
        if minimax.is_over(board):
            return Fraction(bool(minimax.full_lines(board, "O")))
        if mark == "X":
            moves = winning_squares(board, "X") or winning_squares(board, "O")
        else:
            moves = (minimax.best_moves if at_the_limit else hard_moves)(board, mark)
        chances = [
            chance(put(board, index, mark), OTHER[mark], at_the_limit)
            for index in moves or empty_squares(board)
        ]
        return max(chances) if at_the_limit and mark == "O" else sum(chances) / len(chances)

    assert chance(EMPTY_BOARD, first, False) == chance(EMPTY_BOARD, first, True)
    assert round(100 * float(chance(EMPTY_BOARD, first, False)), 1) == percent


def test_hard_opens_in_any_corner():
    moves = seeded_moves(EMPTY_BOARD, Difficulty.HARD, 400)
    assert_distributed(moves, dict.fromkeys([0, 2, 6, 8], 1 / 4))


def test_easy_picks_evenly_even_when_it_could_win():
    moves = seeded_moves("XX.OO....", Difficulty.EASY, 3_000)
    assert_distributed(moves, dict.fromkeys([2, 5, 6, 7, 8], 1 / 5))


def test_medium_tosses_a_fair_coin_between_easy_and_hard():
    moves = seeded_moves("XX.OO....", Difficulty.MEDIUM, 3_000)
    assert_distributed(moves, {2: 1 / 2 + 1 / 10} | dict.fromkeys([5, 6, 7, 8], 1 / 10))


def test_one_seed_tosses_the_coin_afresh_in_each_position():
    one_win = [
        (board, mark, wins)
        for board, mark in minimax.playable()
        if board.count(".") == 5 and len(wins := winning_squares(board, mark)) == 1
    ]
    took_it = [
        answers.move(Position(CLASSIC, board, mark), Difficulty.MEDIUM.level, 7, Limit()).move.index
        in wins
        for board, mark, wins in one_win
    ]
    assert_distributed(took_it, {True: 3 / 5, False: 2 / 5})


@pytest.mark.parametrize(
    ("board", "mark", "right"),
    [
        pytest.param("XXOOX.O..", "X", {7, 8}, id="does not put off a win"),
        pytest.param("XOX.O.X..", "O", {7}, id="wins rather than blocks"),
        pytest.param("X...O...X", "O", {1, 3, 5, 7}, id="holds against opposite corners"),
        pytest.param("XO..X....", "O", {8}, id="does not give up when lost"),
        pytest.param("X.O.O.X.X", "O", {3, 7}, id="blocks half of a fork"),
    ],
)
def test_hard_avoids_a_common_fault(board, mark, right):
    assert hard_moves(board, mark) <= right


def test_a_position_solved_once_is_not_solved_again():
    solver = Minimax()
    solver.score(Position.empty())
    visited = solver.visited
    assert solver.score(Position.empty()) == 0
    assert solver.visited == visited + 1
