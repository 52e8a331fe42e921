"""Two proofs, without search, that a side can be stopped from ever completing a line."""

from itertools import combinations
from math import inf

from ttt_service.engine.large.grid import Grid, members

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


def pairing(grid: Grid, live: list[int], empty: int, blocked: int = 0) -> int | None:
    """Separate pairs of `empty` squares, one on each of a side's lines that is not `blocked`.

    The defender answers a mark in a pair by taking its partner, so no line is ever completed.
    The pairs are picked greedily, so None proves nothing.
    """
    through, squares_of = grid.lines_through, grid.squares_of
    free = empty
    unpaired = sum(live) & ~blocked
    if unpaired.bit_count() > empty.bit_count() // 2 * grid.most_lines_on_a_pair:
        return None
    for lines in live:  # the lines with the fewest gaps have the least choice
        while waiting := lines & unpaired:
            gaps = members(squares_of[waiting.bit_length() - 1] & free)
            if len(gaps) < 2:
                return None
            first, second = gaps if len(gaps) == 2 else _best_pair(gaps, through, unpaired)
            unpaired &= ~(through[first] & through[second])
            free ^= 1 << first | 1 << second
    return empty ^ free


def _best_pair(gaps: list[int], through: list[int], unpaired: int) -> tuple[int, int]:
    """The pair that serves the most lines, and takes a square from the fewest others."""
    best, best_merit = (gaps[0], gaps[1]), -inf
    for first, second in combinations(gaps[:_GAPS_TRIED], 2):
        on_first, on_second = through[first] & unpaired, through[second] & unpaired
        merit = 2 * (on_first & on_second).bit_count() - (on_first ^ on_second).bit_count()
        if merit > best_merit:
            best, best_merit = (first, second), merit
    return best
