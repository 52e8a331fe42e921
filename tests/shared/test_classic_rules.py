import doctest
from collections import Counter
from contextlib import suppress
from dataclasses import FrozenInstanceError
from itertools import product

import pytest

import ttt_shared
from tests.support import minimax
from ttt_shared import (
    CLASSIC,
    IllegalMoveError,
    ImpossiblePositionError,
    InvalidBoardError,
    Mark,
    Outcome,
    Position,
    Status,
    read_position,
)
from ttt_shared.game import Game, replay


@pytest.fixture(scope="module")
def plies():
    """For each number of moves from 0, how many sequences lead to each position."""
    levels = [Counter([Position.empty()])]
    for _ in range(9):
        level = Counter()
        for position, ways in levels[-1].items():
            for index in position.legal_moves:
                level[position.play(index)] += ways
        levels.append(level)
    return levels


def test_the_move_sequences_of_each_length(plies):
    expected = [1, 9, 72, 504, 3_024, 15_120, 54_720, 148_176, 200_448, 127_872]
    assert [level.total() for level in plies] == expected


def test_the_results_of_all_games(plies):
    results = Counter()
    for position, ways in sum(plies, Counter()).items():
        if position.is_over:
            results[position.outcome.winner] += ways
    assert results == {Mark.X: 131_184, Mark.O: 77_904, None: 46_080}


def test_the_number_of_positions(plies):
    def images(cells):
        for _ in range(4):
            cells = "".join(cells[index] for index in (6, 3, 0, 7, 4, 1, 8, 5, 2))
            yield cells
            yield cells[6:] + cells[3:6] + cells[:3]

    positions = [position for level in plies for position in level]
    assert len(positions) == 5_478
    assert sum(position.is_over for position in positions) == 958
    assert len({min(images(position.cells)) for position in positions}) == 765


def test_a_position_exists_exactly_when_a_game_leads_to_it():
    accepted = {}
    for cells, mark in product(map("".join, product("XO.", repeat=9)), Mark):
        with suppress(ImpossiblePositionError):
            accepted[cells, mark] = Position(CLASSIC, cells, mark)

    assert accepted.keys() == minimax.paths().keys()
    assert sum(not position.is_over for position in accepted.values()) == 9_040
    for (cells, mark), position in accepted.items():
        lines = minimax.full_lines(cells, mark.other)
        assert position.is_over == minimax.is_over(cells)
        assert position.outcome.winner == (mark.other if lines else None)
        assert list(position.outcome.winning_cells) == sorted(set().union(*lines))


def test_a_win_on_the_ninth_move_is_a_win():
    assert read_position("XOOXOX.XO").play(6).outcome == Outcome(Status.WON, Mark.X, (0, 3, 6))


def test_a_full_board_without_a_line_is_a_draw_and_has_no_moves():
    position = read_position("XOXXOOOX.").play(8)
    assert (position.outcome, position.legal_moves) == (Outcome(Status.DRAW), ())


def test_one_move_may_make_two_lines():
    assert read_position("XXXOOXOOX").outcome == Outcome(Status.WON, Mark.X, (0, 1, 2, 5, 8))


@pytest.mark.parametrize(
    ("board", "to_move", "cause"),
    [
        ("XXXOOO...", None, "cannot both have won"),
        ("XX.......", None, "X has 2 marks and O has 0, but the counts can differ by one"),
        ("X........", Mark.X, "cannot be X's turn"),
        ("XXXOO.O..", Mark.X, "O cannot have moved after X won"),
        ("XXXOO.OO.", None, "O cannot have moved after X won"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(board, to_move, cause):
    with pytest.raises(ImpossiblePositionError, match=cause):
        read_position(board, to_move=to_move)


@pytest.mark.parametrize(
    ("board", "index", "cause"),
    [
        (".........", -1, "square -1 is off the board"),
        (".........", 9, "square 9 is off the board"),
        ("....X....", 4, "square 4 is already taken by X"),
        ("XXXOO....", 8, "already over"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(board, index, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        read_position(board).play(index)


@pytest.mark.parametrize("cells", ["........", "X...?...O", "x........"])
def test_the_constructor_takes_only_canonical_cells(cells):
    with pytest.raises(InvalidBoardError):
        Position(CLASSIC, cells, Mark.X)


def test_positions_are_immutable_values():
    start = Position.empty()
    assert len({start.play(0).play(4).play(8), start.play(8).play(4).play(0)}) == 1
    assert start == Position.empty() != Position.empty(first=Mark.O)
    with pytest.raises(FrozenInstanceError):
        start.cells = "X........"


def test_a_replay_names_the_place_of_an_illegal_move():
    with pytest.raises(IllegalMoveError, match=r"move 3 \(moves\[2\]\): square 0 is already"):
        replay(Position.empty(), [0, 1, 0])


@pytest.mark.parametrize(
    ("board", "for_x", "for_o"),
    [("XXXOO....", "won", "lost"), ("XOXXOOOXX", "draw", "draw"), ("X........", None, None)],
)
def test_a_result_is_from_one_player_s_side(board, for_x, for_o):
    assert [Game((read_position(board),)).result_for(mark) for mark in Mark] == [for_x, for_o]


def test_the_package_s_example_is_true():
    assert doctest.testmod(ttt_shared) == (0, 2)
