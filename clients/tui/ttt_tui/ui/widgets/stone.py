"""What one point of a large board looks like: a crossing of lines, or a stone on it."""

from ttt_shared import Mark
from ttt_tui.ui.widgets.marks import draw_mark
from ttt_tui.ui.widgets.square import (
    FORBIDDEN,
    PLAYED,
    STAR,
    TO_COME,
    Run,
    Square,
    edge_ink_of,
    imagined_mark,
    ink_of,
)

GLYPHS = {Mark.X: "✕", Mark.O: "●"}
STAR_AMONG_STONES = f"{STAR}!"  # without colour, a bare star looks like ✕

# By height. X is all strokes and O is solid, so that they differ in weight as well as in shape.
_STONES = {
    (Mark.X, 1): ["✕ "],
    (Mark.O, 1): ["● "],
    (Mark.X, 2): ["▀▄▀ ", "▀ ▀ "],
    (Mark.O, 2): ["▟█▙ ", "▝▀▘ "],
    (Mark.X, 3): ["▜▙ ▟▛ ", " ▐█▌  ", "▟▛ ▜▙ "],
    (Mark.O, 3): ["▗▟█▙▖ ", "█████ ", "▝▜█▛▘ "],
}
_LAST_MOVE = "‹"
_CROSSINGS = ("┌┬┐", "├┼┤", "└┴┘")

Edges = tuple[int, int]  # for the row and the column: 0 for the first, 2 for the last, or else 1


def draw_point(square: Square, edges: Edges, width: int, height: int) -> list[list[Run]]:
    if square.mark:
        ink = _ink(square, height)
        rows = [[(char, ink) for char in row] for row in _stone(square, square.mark, width, height)]
        if square.is_played or (square.is_last and not square.is_winning):
            sign = PLAYED if square.is_played else _LAST_MOVE
            rows[(height - 1) // 2][-1] = (sign, ink if square.is_lit else edge_ink_of(square))
    else:
        rows = _crossing(edges, width, height)
        if words := _words(square, width):
            text, ink = words
            start = max((width - len(text)) // 2, 0)
            rows[(height - 1) // 2][start : start + len(text)] = [(char, ink) for char in text]
    if square.has_cursor and height == 1:
        # A block would hide that a mark is lit, or make it seem so.
        ink = "cursor" if square.is_played or (square.is_lit and square.mark) else "block-cursor"
        rows[0] = [(char, ink) for char, _ in rows[0]]
    elif square.has_cursor:
        right = -1 - height % 2
        rows[0][0], rows[0][right], rows[-1][0], rows[-1][right] = ((c, "cursor") for c in "┏┓┗┛")
    return rows


def _ink(square: Square, height: int) -> str:
    if square.is_winning:
        return "block-winning" if height == 1 else "winning"
    # A large stone reaches the edge of its point, and would lose its outline in a solid block.
    return f"tinted-{square.mark}".lower() if square.is_lit and height > 1 else ink_of(square)


def _stone(square: Square, mark: Mark, width: int, height: int) -> list[str]:
    if square.imagined:
        name, middle = imagined_mark(mark, square.imagined), (height - 1) // 2
        return [(name if row == middle else "").center(width) for row in range(height)]
    if drawn := _STONES.get((mark, height)):
        return drawn
    return [f"{row} " for row in draw_mark(mark, width - 1, height, is_solid=True)]


def _crossing(edges: Edges, width: int, height: int) -> list[list[Run]]:
    row, col = edges
    before, after = (width - 1) // 2, width // 2
    if height == 1:  # a crossing of this size would look like an X
        return [[("·", "faint"), (" ", "faint")]]
    if height == 2:  # a line runs between the two rows, to cross near the middle of a stone
        across = ["underline" if is_on else "rule" for is_on in (col > 0, col < 2)]
        top = [(" ", across[0]), ("│" if row > 0 else " ", "underline"), *[(" ", across[1])] * 2]
        return [top, [(char, "rule") for char in (" │  " if row < 2 else "    ")]]
    down = " " * before + "│" + " " * after
    lines = [
        *[down if row > 0 else " " * width] * (height // 2),
        ("─" if col > 0 else " ") * before
        + _CROSSINGS[row][col]
        + ("─" if col < 2 else " ") * after,
        *[down if row < 2 else " " * width] * (height // 2),
    ]
    return [[(char, "rule") for char in line] for line in lines]


def _words(square: Square, width: int) -> Run | None:
    label = square.label
    if square.is_forbidden:
        return f"{FORBIDDEN} ", "forbidden"
    if square.is_starred:
        return STAR + label.short if label and width > 2 else STAR_AMONG_STONES, "star"
    if label:
        return (label.short if len(label.short) <= width else label.short[0]).ljust(2), label.ink
    return (f"{TO_COME} ", "to-come") if square.is_lit else None
