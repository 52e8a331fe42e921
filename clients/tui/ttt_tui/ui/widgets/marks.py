"""X and O, drawn to any size out of quarter blocks."""

import math
from collections.abc import Iterable
from functools import cache

from ttt_shared import Mark

# Indexed by four bits: top left, top right, bottom left, bottom right.
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
_DOTTED = str.maketrans(_QUARTERS, " ⢠⡄⣤⠘⢸⡜⣼⠃⢣⡇⣧⠛⢻⡟⣿")
# The smallest marks are given as they are: the formulas draw them badly.
_TWO_HIGH = {Mark.X: ("▝▙▟▘", "▗▛▜▖"), Mark.O: ("▟▀▀▙", "▜▄▄▛")}


@cache
def draw_mark(mark: Mark, width: int, height: int, *, is_solid: bool = False) -> tuple[str, ...]:
    """Rows of text, with the first and last column left clear for the cursor."""
    if height == 1:
        return (mark.center(width),)
    if height == 2:
        return tuple(row.center(width) for row in _TWO_HIGH[mark])

    # Lengths are in character widths. A character is about twice as high as it is wide.
    radius = height - (height + 1) // 5
    stroke = max(1.1, min(radius / 3, 1 + radius / 8))

    def is_inked(across: float, down: float) -> bool:
        x, y = abs(across - width / 2), abs(2 * down - height)
        if mark is Mark.O:
            return (0 if is_solid else radius - stroke) < math.hypot(x, y) <= radius
        return abs(x - y) <= stroke * 0.7 and max(x, y) < radius

    def character(col: int, row: int) -> str:
        quarters = [is_inked(col + dx, row + dy) for dy in (0.25, 0.75) for dx in (0.25, 0.75)]
        return _QUARTERS[sum(bit for bit, on in zip((8, 4, 2, 1), quarters, strict=True) if on)]

    return tuple("".join(character(col, row) for col in range(width)) for row in range(height))


def dotted(rows: Iterable[str]) -> list[str]:
    """A drawing with dots for its blocks, for a mark that is only imagined."""
    return [row.translate(_DOTTED) for row in rows]
