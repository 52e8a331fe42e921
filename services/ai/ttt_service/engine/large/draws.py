"""Two proofs, without search, that a side can be stopped from ever completing a line."""

from itertools import combinations

from ttt_service.engine.large.board import Board
from ttt_service.engine.large.grid import highest, members

_GAPS_TRIED = 6  # on a long line, the other pairs are many and no better


def potential(live: list[int]) -> float:
    """The sum of one side's live lines, each halved for every mark that it needs.

    Erdős and Selfridge: if this is under 1 and the defender moves, the attacker cannot win. The
    defender takes the square that carries most of the sum, the attacker can add no more than
    that back, and a completed line alone would count 1.
    """
    total = 0.0
    for lines in reversed(live):
        total = total / 2 + lines.bit_count()
    return total


def pairing(board: Board) -> int | None:
    """Separate pairs of empty squares, such that each of the mover's live lines holds one.

    The defender answers a mark in a pair by taking its partner, so no line is ever completed.
    The pairs are picked greedily, so None proves nothing.
    """
    through, squares_of = board.grid.lines_through, board.grid.squares_of
    free = board.empty
    unpaired = sum(board.mine)
    for lines in board.mine:  # the lines with the fewest gaps have the least choice
        while waiting := lines & unpaired:
            gaps = members(squares_of[highest(waiting)] & free)
            if len(gaps) < 2:
                return None
            first, second = _best_pair(gaps, through, unpaired)
            unpaired &= ~(through[first] & through[second])
            free ^= 1 << first | 1 << second
    return board.empty ^ free


def _best_pair(gaps: list[int], through: list[int], unpaired: int) -> tuple[int, int]:
    """The pair that serves the most lines, and takes a square from the fewest others."""

    def merit(pair: tuple[int, int]) -> int:
        first, second = through[pair[0]] & unpaired, through[pair[1]] & unpaired
        return 2 * (first & second).bit_count() - (first ^ second).bit_count()

    if len(gaps) == 2:
        return gaps[0], gaps[1]
    return max(combinations(gaps[:_GAPS_TRIED], 2), key=merit)
