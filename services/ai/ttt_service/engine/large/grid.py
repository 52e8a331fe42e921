"""A shape's squares and lines, as sets that fit in one integer.

A *line* is a run of k squares: one way to win. Bit n of a set stands for square n, or line n.
"""

from functools import lru_cache
from math import hypot

from ttt_shared import Shape
from ttt_shared.geometry import lines

EVERY = -1  # the set with all of its bits on
SHAPES_KEPT = 16


def highest(bits: int) -> int:
    """The highest number in a set."""
    return bits.bit_length() - 1


def members(bits: int) -> list[int]:
    """The numbers in a set, from the highest down."""
    found = []
    while bits:
        number = bits.bit_length() - 1
        found.append(number)
        bits ^= 1 << number
    return found


class Grid:
    """Which squares each line has, and which lines each square is on."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.squares_of: list[int] = []
        self.lines_through = [0] * shape.size
        self.star = [0] * shape.size  # the squares that share a line with this one
        for number, line in enumerate(lines(shape)):
            squares = 0
            for square in line:
                squares |= 1 << square
            for square in line:
                self.lines_through[square] |= 1 << number
                self.star[square] |= squares
            self.squares_of.append(squares)
        self.all_lines = (1 << len(self.squares_of)) - 1
        self.most_lines_on_a_pair = min(shape.k - 1, max(shape.width, shape.height) - shape.k + 1)
        self.centrality = [  # from 1 at the centre down towards 0
            1 / (1 + hypot(row - (shape.height - 1) / 2, col - (shape.width - 1) / 2))
            for row in range(shape.height)
            for col in range(shape.width)
        ]


@lru_cache(SHAPES_KEPT)
def grid_of(shape: Shape) -> Grid:
    return Grid(shape)
