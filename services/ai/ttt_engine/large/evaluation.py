"""Estimates: who stands better, and which moves to try first. They prove nothing."""

from ttt_engine.large.board import Board, members

WON = 1000.0  # more than any guess

_WORTH_OF_A_MARK = 6
_URGENCY_OF_A_MARK = 3
_INITIATIVE = 1.6  # the mover's lines are half a move further on


def evaluate(board: Board) -> float:
    """The mover's live lines less the opponent's, each worth more for every mark on it.

    The board sorts its lines move by move, so all that is left to do here is to count them.
    """
    score = 0.0
    for need in range(len(board.mine) - 1, 0, -1):
        lead = _INITIATIVE * board.mine[need].bit_count() - board.theirs[need].bit_count()
        score = (score + lead) / _WORTH_OF_A_MARK
    return score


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
        weight *= _URGENCY_OF_A_MARK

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
