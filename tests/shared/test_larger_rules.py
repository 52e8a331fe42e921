from itertools import product
from random import Random

import pytest

from ttt_shared import (
    CLASSIC,
    ImpossiblePositionError,
    InvalidShapeError,
    Mark,
    Outcome,
    Position,
    Shape,
    Status,
    read_position,
)
from ttt_shared.geometry import region


def run_through(grid, square, k):
    """The squares of every long enough run through `square`, found by walking from it."""
    found = set()
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        run = set()
        for sign in (1, -1):
            row, col = square
            while grid.get((row, col)) == grid[square]:
                run.add((row, col))
                row, col = row + sign * down, col + sign * right
        if len(run) >= k:
            found |= run
    return found


@pytest.mark.parametrize(
    "written", ["4x3:3", "3x4:4", "4x4:4", "5x5:4", "7x6:4", "3x19:3", "19x3:5", "15x15:5"]
)
def test_random_games_end_where_a_walk_of_the_board_says(written):
    shape, rng = Shape.parse(written), Random(written)
    for _ in range(25):
        position, grid = Position.empty(shape, rng.choice(list(Mark))), {}
        for index in rng.sample(range(shape.size), shape.size):
            assert not position.is_over
            square = divmod(index, shape.width)
            grid[square] = position.to_move
            position = position.play(index)
            if run := run_through(grid, square, shape.k):
                break
        cells = tuple(sorted(row * shape.width + col for row, col in run))
        won = Outcome(Status.WON, grid[square], cells)
        assert position.outcome == (won if run else Outcome(Status.DRAW))


def test_a_line_does_not_wrap_round_the_edge():
    assert read_position("..XXXX..OO.O....", k=4).outcome == Outcome(Status.PLAYING)


def test_joining_two_runs_wins_even_when_the_line_is_longer_than_k():
    position = read_position("XXX.XX/OO.OO./O.....", k=5).play(3)
    assert position.outcome == Outcome(Status.WON, Mark.X, (0, 1, 2, 3, 4, 5))


@pytest.mark.parametrize("board", ["XXX.../OO.OO./XXX..O", "XXXXXX/OO.OO./O....."])
def test_winning_lines_must_share_a_last_move(board):
    with pytest.raises(ImpossiblePositionError, match="no single last move"):
        read_position(board, k=3)


def test_every_shape_reads_back_as_it_is_written():
    for width, height in product(range(3, 20), repeat=2):
        shape = Shape(width, height, max(width, height))
        assert Shape.parse(str(shape)) == shape


@pytest.mark.parametrize("text", ["3x3", "3X3:3", " 3×3:3\n"])
def test_spellings_of_the_classic_shape(text):
    assert Shape.parse(text) == CLASSIC


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x3:3", "width must be from 3 to 20, not 2"),
        ("3x21:3", "height must be from 3 to 20, not 21"),
        ("4x5:6", "k must be from 3 to 5, not 6"),
        ("4x4:0", "k must be from 3 to 4, not 0"),
        ("4x4", "how many in a row win: write WxH:K"),
        ("large", "write WxH:K"),
        ("9" * 5000 + "x3:3", "write WxH:K"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_shape_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidShapeError, match=cause):
        Shape.parse(text)


def test_both_middle_squares_of_an_even_side_are_central():
    letters = {"corner": "C", "edge": "e", "centre": "+", "other": "."}
    drawn = "".join(letters[region(Shape(5, 4, 4), index)] for index in range(20))
    assert drawn == "CeeeC/e.+.e/e.+.e/CeeeC".replace("/", "")
