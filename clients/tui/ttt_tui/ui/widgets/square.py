"""What one square looks like. Every state shows in its characters, as well as in its colours."""

from collections.abc import Sequence
from typing import NamedTuple

from ttt_shared import Mark
from ttt_tui.ui.widgets.marks import dotted, draw_mark

STAR = "★"
PLAYED = "◀"
TO_COME = "□"
FORBIDDEN = "#"
_TOO_LOW_FOR_DOTS = 3
_LAST_MOVE = "•"
_MOST_NUMBERED = 9  # two digits would leave no room to say whose mark it is

Run = tuple[str, str]  # text, and the name of its ink


class Label(NamedTuple):
    """Words on an empty square. `short` is for squares one line high."""

    text: str
    short: str
    ink: str


class Square(NamedTuple):
    mark: Mark | None = None
    digit: str = ""
    label: Label | None = None
    imagined: int = 0  # its place in a line that was not played, from 1
    is_lit: bool = False
    is_forbidden: bool = False
    is_starred: bool = False
    is_played: bool = False
    is_last: bool = False
    is_winning: bool = False
    has_cursor: bool = False
    ground: str = "plain"


def draw_square(square: Square, width: int, height: int) -> list[list[Run]]:
    if height == 1:
        return [_one_line(square, width)]
    if square.mark:
        rows = [(row, ink_of(square)) for row in _large_mark(square, square.mark, width, height)]
    else:
        rows = _words(square, width, height)

    lefts, rights = [" "] * height, [" "] * height
    if square.is_winning:
        lefts, rights = ["▌"] * height, ["▐"] * height
    elif square.is_played or square.is_last:
        rights[height // 2] = PLAYED if square.is_played else _LAST_MOVE
    if square.has_cursor:
        lefts[0], rights[0], lefts[-1], rights[-1] = "┏┓┗┛"
    edge = edge_ink_of(square)
    return [
        [
            (left, edge) if text[0] == " " else (text[0], ink),
            (text[1:-1], ink),
            (right, edge) if text[-1] == " " else (text[-1], ink),
        ]
        for left, (text, ink), right in zip(lefts, rows, rights, strict=True)
    ]


def ink_of(square: Square) -> str:
    side = str(square.mark).lower()
    return "winning" if square.is_winning else f"lit-{side}" if square.is_lit else side


def edge_ink_of(square: Square) -> str:
    """For the signs beside a mark."""
    if square.is_winning or (square.is_lit and square.mark):
        return ink_of(square)
    return "played" if square.is_played else "cursor"


def imagined_mark(mark: Mark, number: int) -> str:
    return f"{mark.lower()}{number if number <= _MOST_NUMBERED else '+'}"


def _large_mark(square: Square, mark: Mark, width: int, height: int) -> Sequence[str]:
    rows = draw_mark(mark, width, height)
    if not square.imagined:
        return rows
    name = imagined_mark(mark, square.imagined)
    if height <= _TOO_LOW_FOR_DOTS:
        return [(name if row == (height - 1) // 2 else "").center(width) for row in range(height)]
    ghost = dotted(rows)
    ghost[height // 2] = name + ghost[height // 2][len(name) :]
    return ghost


def _words(square: Square, width: int, height: int) -> list[Run]:
    """The digit or star, above any label."""
    head = f"{STAR} {square.digit}".strip() if square.is_starred else square.digit
    rows = [(head, "star" if square.is_starred else "faint")]
    if square.is_lit and not square.is_starred:
        rows = [(f"{TO_COME} {square.digit}".strip(), "to-come")]
    if square.is_forbidden:
        rows = [(FORBIDDEN, "forbidden")]
    if square.label:
        text, _, ink = square.label
        lines = [text] if len(text) <= width else text.split(" ", 1)
        if max(map(len, lines)) > width:
            lines = [square.label.short]
        if len(lines) == height and square.is_starred:
            lines = [square.label.short]
        elif len(lines) == height:
            rows = []
        rows += [(line, ink) for line in lines]
    blank = [("", "faint")]
    rows = blank * ((height - len(rows)) // 2) + rows + blank * height
    return [(f"{text:^{width}}", ink) for text, ink in rows[:height]]


def _one_line(square: Square, width: int) -> list[Run]:
    if square.is_winning and not square.imagined:
        return [(f"{square.mark:^{width}}", "block-winning")]
    if square.mark:
        text = imagined_mark(square.mark, square.imagined) if square.imagined else square.mark
        ink = ink_of(square)
    elif square.is_forbidden:
        text, ink = FORBIDDEN, "forbidden"
    elif square.is_starred:
        text, ink = STAR, "star"
    elif square.label:
        _, short, ink = square.label
        text = short if len(short) <= width else short[0]
    elif square.is_lit:
        text, ink = TO_COME, "to-come"
    else:
        text, ink = square.digit or "·", "faint"

    if square.has_cursor and not square.is_played and width - len(text) == 2:
        return [("[", "cursor"), (text, ink), ("]", "cursor")]
    if square.has_cursor and not square.is_played:
        return [(f"{text:^{width}}", "block-cursor")]
    if square.is_played or square.is_last:
        sign = PLAYED if square.is_played else _LAST_MOVE
        return [(f"{text:>{width - 1}}", ink), (sign, edge_ink_of(square))]
    return [(f"{text:^{width}}", ink)]
