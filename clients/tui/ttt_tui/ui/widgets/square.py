"""What one square looks like. Every state shows in its characters, as well as in its colours."""

from typing import NamedTuple

from ttt_shared import Mark
from ttt_tui.ui.widgets.marks import draw_mark

STAR = "★"
_LAST_MOVE = "•"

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
    is_starred: bool = False
    is_last: bool = False
    is_winning: bool = False
    has_cursor: bool = False
    ground: str = "plain"


def draw_square(square: Square, width: int, height: int) -> list[list[Run]]:
    if height == 1:
        return [_one_line(square, width)]
    if square.mark:
        rows = [(row, ink_of(square)) for row in draw_mark(square.mark, width, height)]
    else:
        rows = _words(square, width, height)

    lefts, rights = [" "] * height, [" "] * height
    if square.is_winning:
        lefts, rights = ["▌"] * height, ["▐"] * height
    elif square.is_last:
        rights[height // 2] = _LAST_MOVE
    if square.has_cursor:
        lefts[0], rights[0], lefts[-1], rights[-1] = "┏┓┗┛"
    edge = "winning" if square.is_winning else "cursor"
    return [
        [
            (left, edge) if text[0] == " " else (text[0], ink),
            (text[1:-1], ink),
            (right, edge) if text[-1] == " " else (text[-1], ink),
        ]
        for left, (text, ink), right in zip(lefts, rows, rights, strict=True)
    ]


def ink_of(square: Square) -> str:
    return "winning" if square.is_winning else str(square.mark).lower()


def _words(square: Square, width: int, height: int) -> list[Run]:
    """The digit or star, above any label."""
    head = f"{STAR} {square.digit}".strip() if square.is_starred else square.digit
    rows = [(head, "star" if square.is_starred else "faint")]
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
    if square.is_winning:
        return [(f"{square.mark:^{width}}", "block-winning")]
    if square.mark:
        text, ink = str(square.mark), ink_of(square)
    elif square.is_starred:
        text, ink = STAR, "star"
    elif square.label:
        _, short, ink = square.label
        text = short if len(short) <= width else short[0]
    else:
        text, ink = square.digit or "·", "faint"

    if square.has_cursor and width - len(text) == 2:
        return [("[", "cursor"), (text, ink), ("]", "cursor")]
    if square.has_cursor:
        return [(f"{text:^{width}}", "block-cursor")]
    if square.is_last:
        return [(f"{text:>{width - 1}}", ink), (_LAST_MOVE, "cursor")]
    return [(f"{text:^{width}}", ink)]
