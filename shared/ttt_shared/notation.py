"""Boards as people and programs write them."""

import math
import re
import reprlib
from collections.abc import Sequence

from ttt_shared.errors import InvalidBoardError, InvalidShapeError
from ttt_shared.goal import EMPTY
from ttt_shared.position import Mark, Position, completed_lines
from ttt_shared.rules import Rules, goal_under
from ttt_shared.shape import MAX_SIDE, MIN_SIDE, Shape, shape_of

_CELLS: dict[str | None, str] = {"X": "X", "x": "X", "O": "O", "o": "O"}
_CELLS |= dict.fromkeys((".", "-", "_", " ", "", None), EMPTY)
_ROW_BREAK = re.compile(r"/|\r\n|\n|\r")
_DIVIDER = re.compile("[|│,]")
_RULED_LINE = re.compile(r"(?=.*(--|==|─|\+))[-=─+┼|\s]+")


def read_position(
    board: str | Sequence[object],
    *,
    to_move: Mark | None = None,
    width: int | None = None,
    height: int | None = None,
    k: int | None = None,
    rules: Rules = Rules.FREESTYLE,
) -> Position:
    """Read a string of cells, rows split by `/` or line ends, or a list of cells or of rows.

    `X` and `O` are in either case, and empty is `.`, `-`, `_`, a space, `""` or None.
    Cells may also be split by `|` or commas, and spaces around them are then padding.
    The size defaults to the rows' shape, or a square; `k` has a default on 3×3 only.
    `to_move` defaults to the side with fewer marks: on equal counts X, or the loser.
    """
    rows = _split_rows(board)
    cells = _read_cells(rows)
    if len(rows) == 1:
        width, height = _size_of_flat(len(cells), width, height)
    else:
        width, height = _size_of_rows(rows, width, height)
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise InvalidBoardError(
            f"the board is {width}x{height}, but each side must be {MIN_SIDE} to {MAX_SIDE} squares"
        )
    if k is None and width != height and any(" " in row for row in rows):
        raise InvalidShapeError(
            f"spaces count as cells, which makes this board {width}x{height}: "
            "take them out, or give k if that is meant"
        )
    shape = shape_of(width, height, k)
    return Position(shape, cells, to_move or _whose_turn(shape, cells, Rules(rules)), rules)


def write_board(position: Position, separator: str = "/") -> str:
    """The board as rows joined by `separator`, such as `XO./.X./..O`."""
    cells, width = position.cells, position.shape.width
    return separator.join(cells[start : start + width] for start in range(0, len(cells), width))


def _split_rows(board: object) -> Sequence[Sequence[object]]:
    """A flat board comes back as a single row."""
    if isinstance(board, str):
        rows = _ROW_BREAK.split(board.removesuffix("\n").removesuffix("\r"))
        return _split_cells(rows) if _DIVIDER.search(board) else rows
    if not isinstance(board, list | tuple):
        raise InvalidBoardError(f"a board is a string or a list, not {reprlib.repr(board)}")
    are_rows = [
        isinstance(item, list | tuple) or (isinstance(item, str) and len(item) > 1)
        for item in board
    ]
    # A list with a stray long item is read as cells, so that the error names that item.
    if sum(are_rows) * 2 <= len(board):
        return [board]
    for number, row in enumerate(board):
        if not isinstance(row, str | list | tuple):
            raise InvalidBoardError(f"row {number} is {reprlib.repr(row)}, not a string or a list")
    return board


def _split_cells(rows: list[str]) -> list[list[str]]:
    """Cells between bars or commas. Spaces are padding then, and ruled lines are skipped."""
    split = [
        [cell.strip() for cell in _DIVIDER.split(row)]
        for row in rows
        if row.strip() and not _RULED_LINE.fullmatch(row)
    ]
    is_framed = all(len(row) == len(split) + 2 and row[0] == row[-1] == "" for row in split)
    return [row[1:-1] for row in split] if is_framed and len(split) >= MIN_SIDE else split or [[]]


def _read_cells(rows: Sequence[Sequence[object]]) -> str:
    cells: list[str] = []
    for row in rows:
        for cell in row:
            if not (cell is None or isinstance(cell, str)) or cell not in _CELLS:
                is_number = isinstance(cell, str | int) and str(cell).lstrip("-").isdigit()
                refusal = "numbers are refused, so " if is_number else ""
                raise InvalidBoardError(
                    f"cell {len(cells)} is {reprlib.repr(cell)}: "
                    f"{refusal}use X, O, or '.' for an empty square"
                )
            cells.append(_CELLS[cell])
    return "".join(cells)


def _size_of_flat(count: int, width: int | None, height: int | None) -> tuple[int, int]:
    if not count:
        raise InvalidBoardError("the board has no cells")
    if width is None and height is None:
        side = math.isqrt(count)
        if side * side != count:
            raise InvalidBoardError(
                f"{count} cells do not make a square: check the count, or give width and height"
            )
        return side, side
    across = count // (height or 1) if width is None else width
    down = count // (width or 1) if height is None else height
    if across * down != count:
        given = (("width", width), ("height", height))
        sides = " and ".join(f"{name} {side}" for name, side in given if side is not None)
        raise InvalidBoardError(f"{count} cells do not fill a board of {sides}")
    return across, down


def _size_of_rows(
    rows: Sequence[Sequence[object]], width: int | None, height: int | None
) -> tuple[int, int]:
    across, down = len(rows[0]), len(rows)
    for number, row in enumerate(rows):
        if len(row) != across:
            raise InvalidBoardError(f"row {number} has {len(row)} cells, but row 0 has {across}")
    for name, given, found in (("width", width, across), ("height", height, down)):
        if given not in (None, found):
            raise InvalidBoardError(f"{name} is {given}, but the rows make it {found}")
    return across, down


def _whose_turn(shape: Shape, cells: str, rules: Rules) -> Mark:
    lead = cells.count(Mark.X) - cells.count(Mark.O)
    as_second = goal_under(rules, shape.k, is_first=False)
    if lead > 0 or (lead == 0 and completed_lines(shape, cells, Mark.X, as_second)):
        return Mark.O
    return Mark.X
