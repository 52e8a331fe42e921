import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttt_shared import (
    InvalidBoardError,
    InvalidShapeError,
    Mark,
    Position,
    RulesError,
    Shape,
    read_position,
    write_board,
)


@st.composite
def positions(draw):
    width, height = draw(st.integers(3, 6)), draw(st.integers(3, 6))
    shape = Shape(width, height, draw(st.integers(3, max(width, height))))
    position = Position.empty(shape, draw(st.sampled_from(Mark)))
    for _ in range(draw(st.integers(0, shape.size))):
        if not position.is_over:
            position = position.play(draw(st.sampled_from(position.legal_moves)))
    return position


def spellings(position, rng):
    def spell(cells, blanks):
        return [rng.choice(blanks if cell == "." else [cell, cell.lower()]) for cell in cells]

    width = position.shape.width
    rows = [position.cells[at : at + width] for at in range(0, len(position.cells), width)]
    texts = ["".join(spell(row, ".-_ ")) for row in rows]
    lists = [spell(row, [*".-_ ", "", None]) for row in rows]
    for separator in ("", "/", "\n", "\r\n", "\r"):
        for ending in ("", "\n", "\r\n"):
            yield separator.join(texts) + ending
    yield texts
    yield lists
    yield [rng.choice(either) for either in zip(texts, lists, strict=True)]
    yield [cell for row in lists for cell in row]


@given(positions(), st.randoms(use_true_random=True))
def test_every_spelling_gives_the_same_position(position, rng):
    shape = position.shape
    for board in spellings(position, rng):
        read = read_position(board, to_move=position.to_move, width=shape.width, k=shape.k)
        assert read == position, board


@given(positions())
def test_a_written_board_reads_back_without_its_size(position):
    board = write_board(position)
    assert read_position(board, to_move=position.to_move, k=position.shape.k) == position


cells = st.sampled_from(["X", "o", ".", " ", "", None, 0, -1, "?", "/"])
anything = st.recursive(
    cells | st.text() | st.floats() | st.booleans(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=12,
)
nearly_boards = st.text("XOxo.. /\n", min_size=9, max_size=16) | st.lists(cells, max_size=9)
sizes = st.none() | st.integers(-3, 20)


@given(anything | nearly_boards, sizes, sizes, sizes)
def test_the_reader_gives_a_position_or_one_of_its_own_errors(board, width, height, k):
    try:
        result = read_position(board, width=width, height=height, k=k)
    except RulesError as error:
        result = str(error)
    assert isinstance(result, Position) or (result.isprintable() and len(result) < 500)


def test_spaces_are_cells():
    assert read_position(" xxo  o  ").cells == ".XXO..O.."


@pytest.mark.parametrize(
    ("board", "to_move"),
    [
        (".........", "X"),
        ("X........", "O"),
        ("O........", "X"),
        ("XO.......", "X"),
        ("XXXOO.O..", "O"),
        ("OOOXX.X..", "X"),
    ],
)
def test_whose_turn_it_is_by_default(board, to_move):
    assert read_position(board).to_move == to_move


@pytest.mark.parametrize("given_side", [{"width": 4}, {"height": 3}])
def test_one_side_of_a_flat_board_gives_the_other(given_side):
    assert read_position("." * 12, k=3, **given_side).shape == Shape(4, 3, 3)


@pytest.mark.parametrize(
    ("board", "size", "cause"),
    [
        ("", {}, "no cells"),
        ([], {}, "no cells"),
        (None, {}, "a string or a list"),
        ("X.......", {}, "8 cells do not make a square"),
        ("X..O..?..", {}, r"cell 6 is '\?'"),
        ("X..0.....", {}, "cell 3 is '0': numbers are refused"),
        ([0] * 9, {}, "cell 0 is 0: numbers are refused"),
        (["X", "empty", *"......."], {}, "cell 1 is 'empty'"),
        (["X..", None, "..."], {}, "row 1 is None"),
        ("X../O./...", {}, "row 1 has 2 cells, but row 0 has 3"),
        (".../.../...\n\n", {}, "row 3 has 0 cells"),
        (".../.../...", {"width": 4}, "width is 4, but the rows make it 3"),
        (".........", {"width": 4}, "9 cells do not fill a board of width 4"),
        ("....", {}, "2x2, but each side must be 3 to 20"),
        ("." * 441, {}, "21x21, but each side must be 3 to 20"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_board_is_refused_with_its_cause(board, size, cause):
    with pytest.raises(InvalidBoardError, match=cause):
        read_position(board, **size)


def test_a_deeply_nested_board_is_just_unreadable():
    board = []
    for _ in range(10_000):
        board = [board]
    with pytest.raises(InvalidBoardError):
        read_position(board)


def test_k_is_never_guessed_on_a_larger_board():
    with pytest.raises(InvalidShapeError, match="required on a 4x4 board"):
        read_position("." * 16)
