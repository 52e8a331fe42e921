"""The coach's sentences, each checked against the position that it is about."""

import pytest

from ttt_service import answers
from ttt_shared import CLASSIC, Shape, read_position
from ttt_shared.game import square_in_words
from ttt_tui.phrases import coaching
from ttt_tui.phrases.places import line_name


@pytest.mark.parametrize(
    ("board", "hint"),
    [
        ("XO..O...X", "Block the middle column. It holds the draw."),
        ("XX.OO....", "Complete the top row and win."),
        ("XO..X...O", "This makes two threats at once. It wins in 2."),
        ("XO..X....", "Block the diagonal. X can still force a win."),
        ("X........", "Take the centre. It holds the draw."),
    ],
)
def test_a_hint_in_line_mode_keeps_its_sentences(board, hint):
    position = read_position(board)
    assert coaching.hint(position, answers.analysis(position, False, 0)) == hint


def test_values_are_counted_in_the_winners_own_moves():
    moves = answers.analysis(read_position("XOX.O.X.."), False, 0).moves
    values = {move.index: coaching.value(move) for move in moves}
    assert values == {7: "win in 1", 3: "win in 2", 5: "loses in 1", 8: "loses in 1"}


def test_lines_and_squares_have_true_names():
    assert [line_name(CLASSIC, cells) for cells in ([6, 7, 8], [0, 3, 6], [2, 4, 6])] == [
        "the bottom row",
        "the left column",
        "the diagonal",
    ]
    assert line_name(CLASSIC, [0, 1, 2, 3, 6]) == "the lines"
    assert [square_in_words(CLASSIC, index) for index in (2, 3)] == [
        "the top right corner",
        "the left edge",
    ]
    assert square_in_words(Shape(19, 4, 4), 75) == "s4"
