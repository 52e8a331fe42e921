"""Choosing among perfect moves the ones that people most often go wrong against.

The opponent imagined is a careful novice, who takes a win, else blocks a threat, else plays at
random. Chances are exact fractions, so that equal ones tie.
"""

from fractions import Fraction
from functools import cache

from ttt_engine.classic.search import perfect_moves, successors
from ttt_engine.threats import winning_squares
from ttt_shared import Position


@cache
def trickiest_moves(position: Position) -> tuple[int, ...]:
    """The perfect moves that beat the novice most often."""
    candidates = perfect_moves(position)
    if not winning_squares(position, position.to_move):
        # Against a fork every move loses as fast, but only a block looks like trying.
        threats = winning_squares(position, position.to_move.other)
        candidates = tuple(index for index in candidates if index in threats) or candidates
    chances = {index: _chance_of_winning(successors(position)[index]) for index in candidates}
    best = max(chances.values())
    return tuple(index for index in candidates if chances[index] == best)


@cache
def _chance_of_winning(position: Position) -> Fraction:
    """The computer's chance, when it has just moved and the novice is to reply."""
    if position.is_over:
        return Fraction(position.outcome.winner is not None)
    if winning_squares(position, position.to_move):
        return Fraction(0)
    replies = winning_squares(position, position.to_move.other) or position.legal_moves
    total = Fraction(0)
    for reply in replies:
        after = successors(position)[reply]
        if not after.is_over:
            total += _chance_of_winning(successors(after)[trickiest_moves(after)[0]])
    return total / len(replies)
