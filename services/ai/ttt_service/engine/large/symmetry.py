"""Moves that are the same but for a turn or a flip of the board."""

from functools import lru_cache

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.grid import SHAPES_KEPT, members

_FEW_MARKS = 4  # with more, a board is too rarely symmetric to be worth the test


def distinct(board: Board, moves: list[int]) -> list[int]:
    """The moves, in order, without those that mirror an earlier one."""
    images = symmetries(board)
    if len(images) == 1:
        return moves
    kept = []
    mirrored = set()
    for move in moves:
        if move not in mirrored:
            kept.append(move)
            for image in images:
                mirrored.add(image[move])
    return kept


def symmetries(board: Board) -> list[list[int]]:
    """The turns and flips that leave the board as it is. The first moves nothing."""
    images = _images(board.grid.shape.width, board.grid.shape.height)
    if (board.my_marks | board.their_marks).bit_count() > _FEW_MARKS:
        return images[:1]
    for marks in board.my_marks, board.their_marks:
        for square in members(marks):
            images = [image for image in images if marks >> image[square] & 1]
    return images


@lru_cache(SHAPES_KEPT)
def _images(width: int, height: int) -> list[list[int]]:
    """For each turn or flip of the board, where it sends each square."""
    squares = list(range(width * height))
    row_starts = squares[::width]
    flipped = [start + col for start in reversed(row_starts) for col in range(width)]
    images = [squares, squares[::-1], flipped, flipped[::-1]]
    if width == height:
        transposed = [start + col for col in range(width) for start in row_starts]
        images += [[image[square] for square in transposed] for image in images]
    return images
