"""Which moves to try first."""

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.grid import members

_WORTH_OF_A_MARK = 3


def ranked(board: Board, squares: int) -> list[int]:
    """The squares, best first by the live lines through them, whichever side's they are.

    A line counts three times as much for each mark on it. Of equals, the more central is first.
    """
    moves = members(squares)
    if len(moves) < 2:
        return moves
    lines_through, centrality = board.grid.lines_through, board.grid.centrality
    weighted = []
    weight = 1
    for need in range(len(board.mine) - 1, 0, -1):
        if lines := board.mine[need] | board.theirs[need]:
            weighted.append((lines, weight))
        weight *= _WORTH_OF_A_MARK

    def worth(square: int) -> float:
        through = lines_through[square]
        total = 0
        for lines, weight in weighted:
            total += (lines & through).bit_count() * weight
        return total + centrality[square]

    return sorted(moves, key=worth, reverse=True)


def promising(board: Board, count: int) -> list[int]:
    """Up to `count` good moves, found without ranking the whole board."""
    squares = 0
    for mine, theirs in zip(board.mine, board.theirs, strict=True):
        squares |= board.gaps(mine | theirs)
        if squares.bit_count() >= count:
            break
    return ranked(board, squares)[:count]
