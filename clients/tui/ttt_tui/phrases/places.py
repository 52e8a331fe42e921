"""Names for squares and lines."""

from collections.abc import Collection, Sequence
from string import ascii_uppercase

from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.game import square_name
from ttt_shared.geometry import region

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")
_MOST_NAMED = 3


def column_letter(col: int) -> str:
    return ascii_uppercase[col]


def short_name(shape: Shape, index: int) -> str:
    """`top left` on the classic board, and `H8` on others."""
    if shape != CLASSIC:
        return square_name(shape, index).upper()
    row, col = divmod(index, shape.width)
    sides = [side for side in (_ROWS[row], _COLUMNS[col]) if side != "middle"]
    return " ".join(sides) or "centre"


def square_in_words(shape: Shape, index: int) -> str:
    name, kind = short_name(shape, index), region(shape, index)
    if shape != CLASSIC:
        return name
    return "the centre" if kind == "centre" else f"the {name} {kind}"


def a_square_in(kind: str) -> str:
    return {"centre": "the centre", "corner": "a corner", "edge": "an edge"}[kind]


def any_of(position: Position, squares: Collection[int]) -> str:
    """The shortest true name for a choice of empty squares. Many are left to their stars."""
    shape = position.shape
    for kind in ("corner", "edge"):
        of_kind = {index for index in position.legal_moves if region(shape, index) == kind}
        if shape == CLASSIC and len(squares) > 1 and set(squares) == of_kind:
            return a_square_in(kind)
    if len(squares) > (_MOST_NAMED - 1 if shape == CLASSIC else _MOST_NAMED):
        return "a starred square"
    return " or ".join(square_in_words(shape, index) for index in squares)


def line_kind(shape: Shape, cells: Sequence[int]) -> str:
    """`row`, `column` or `diagonal`; `lines` for more than one."""
    places = [divmod(index, shape.width) for index in cells]
    for kind, constants in (
        ("row", {row for row, _ in places}),
        ("column", {col for _, col in places}),
        ("diagonal", {row - col for row, col in places}),
        ("diagonal", {row + col for row, col in places}),
    ):
        if len(constants) == 1:
            return kind
    return "lines"


def line_name(shape: Shape, cells: Sequence[int]) -> str:
    """`the middle column` on the classic board. Line mode numbers the others its own way."""
    kind = line_kind(shape, cells)
    if shape == CLASSIC and kind == "row":
        return f"the {_ROWS[cells[0] // shape.width]} row"
    if shape == CLASSIC and kind == "column":
        return f"the {_COLUMNS[cells[0] % shape.width]} column"
    return f"the {kind}"
