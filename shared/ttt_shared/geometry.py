"""The straight runs of squares on a board, each a range of indexes."""

from functools import lru_cache
from typing import Literal

from ttt_shared.shape import Shape

Region = Literal["centre", "corner", "edge", "other"]

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))  # as (rows, columns) per step
_SHAPES_KEPT = 32


@lru_cache(_SHAPES_KEPT)
def tracks(shape: Shape) -> tuple[range, ...]:
    """Every whole row, column and diagonal that is long enough to win on."""

    def on_board(row: int, col: int) -> bool:
        return 0 <= row < shape.height and 0 <= col < shape.width

    found = []
    for down, right in DIRECTIONS:
        step = down * shape.width + right
        for start in range(shape.size):
            row, col = divmod(start, shape.width)
            if on_board(row - down, col - right):
                continue
            length = 1
            while on_board(row + length * down, col + length * right):
                length += 1
            if length >= shape.k:
                found.append(range(start, start + length * step, step))
    return tuple(found)


@lru_cache(_SHAPES_KEPT)
def tracks_through(shape: Shape) -> tuple[tuple[range, ...], ...]:
    """For each square, the tracks that it is on."""
    through: list[list[range]] = [[] for _ in range(shape.size)]
    for track in tracks(shape):
        for index in track:
            through[index].append(track)
    return tuple(map(tuple, through))


def marks_on(cells: str, run: range) -> str:
    return cells[run.start : run.stop : run.step]


def region(shape: Shape, index: int) -> Region:
    """Where a square lies. Along a side of even length, both middle squares are central."""
    row, col = divmod(index, shape.width)
    if abs(2 * row + 1 - shape.height) <= 1 and abs(2 * col + 1 - shape.width) <= 1:
        return "centre"
    borders = (row in (0, shape.height - 1), col in (0, shape.width - 1))
    if all(borders):
        return "corner"
    return "edge" if any(borders) else "other"
