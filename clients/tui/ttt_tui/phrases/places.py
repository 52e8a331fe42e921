"""Names for lines and regions."""

from collections.abc import Sequence

from ttt_shared import CLASSIC, Shape

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "middle", "right")


def has_coordinates(shape: Shape) -> bool:
    """Whether squares have names such as `h8`. Those of 3×3 have digits, and words: `top left`."""
    return shape != CLASSIC


def a_square_in(kind: str) -> str:
    return {"centre": "the centre", "corner": "a corner", "edge": "an edge"}[kind]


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
    if has_coordinates(shape) or kind not in ("row", "column"):
        return f"the {kind}"
    row, col = divmod(cells[0], shape.width)
    return f"the {_ROWS[row] if kind == 'row' else _COLUMNS[col]} {kind}"
