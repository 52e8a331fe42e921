"""A guess at who stands better. It steers the choice of a move, and proves nothing."""

from ttt_service.engine.large.board import Board

WON = 1000.0  # more than any guess

_WORTH_OF_A_MARK = 6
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
