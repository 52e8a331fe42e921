"""Estimates: who stands better, and which moves to try first. They prove nothing.

Both are sums over the squares' tallies, with weights that were fitted to the engine's own games.
"""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, compress
from math import exp

from ttt_engine.large import weights
from ttt_engine.large.board import Board, members
from ttt_engine.large.patterns import DIGITS, Tallies

WON = 10_000  # more than any estimate
ODDS_UNIT = 200  # a lead of this much multiplies the odds of winning by e
URGENCY_UNIT = 8  # a square this much more urgent is e times as likely to be the best move
MOST_WORTH = (255, 255, 255, 255)  # for each of a square's tallies
MOST_URGENCY = (45, 100, 40, 70)  # together they fit in a byte

_SUREST = 0.99
_SURER = 1.4  # a lead that a search has found is worth more than one seen at a glance
_URGENCY_OF_A_MARK = 3

# What has a weight: each of a tally's four kinds of pattern, and each pair of them that cross.
TERMS = [term for size in (1, 2) for term in combinations_with_replacement(range(4), size)]


def terms_in() -> dict[int, list[tuple[int, ...]]]:
    """For each tally that there can be, its patterns and their pairs."""
    return {
        sum(DIGITS[kind] for kind in kinds): [*combinations(kinds, 1), *combinations(kinds, 2)]
        for count in range(5)
        for kinds in combinations_with_replacement(range(4), count)
    }


def by_tally(pairs: Sequence[tuple[float, float]]) -> list[Sequence[float]]:
    """The rows of `weights`, as one list of weights for each of a square's four tallies."""
    mine, theirs = zip(*pairs, strict=True)
    half = len(TERMS)
    return [mine[:half], mine[half:], theirs[:half], theirs[half:]]


def _tables(rows: Sequence[Sequence[float]], limits: Sequence[int]) -> list[bytes]:
    """For `bytes.translate`, which looks up every square's tally at once. Any pattern counts."""
    terms, tables = terms_in(), []
    for row, most in zip(rows, limits, strict=True):
        totals = (sum(row[TERMS.index(t)] for t in terms.get(tally, ())) for tally in range(1, 256))
        tables.append(b"\0" + bytes(min(max(round(total), 1), most) for total in totals))
    return tables


_WORTH = _tables(by_tally(weights.WORTH), MOST_WORTH)
_URGENCY = _tables(by_tally(weights.URGENCY), MOST_URGENCY)


def evaluate(tallies: Tallies) -> int:
    """The mover's lead: what its empty squares offer it, less what they offer the opponent."""
    growth, threats, their_growth, their_threats = tallies
    mine = growth.translate(_WORTH[0], b"\0") + threats.translate(_WORTH[1], b"\0")
    theirs = their_growth.translate(_WORTH[2], b"\0") + their_threats.translate(_WORTH[3], b"\0")
    return weights.TEMPO + sum(mine) - sum(theirs)


def chance(score: float) -> float:
    """The expected score, from 0 to 1, of a side that a search puts this far ahead."""
    odds = exp(min(max(_SURER * score / ODDS_UNIT, -10), 10))
    return min(max(odds / (1 + odds), 1 - _SUREST), _SUREST)


def urgencies(tallies: Tallies) -> bytes:
    """For each square, how much there is to gain and to prevent there."""
    total = 0
    for tally, table in zip(tallies, _URGENCY, strict=True):
        total += int.from_bytes(tally.translate(table))  # adds all of the squares at once
    return total.to_bytes(len(tallies[0]))


def most_urgent(urgency: bytes) -> list[int]:
    """The squares where anything is at stake, most urgent first."""
    return sorted(compress(range(len(urgency)), urgency), key=urgency.__getitem__, reverse=True)


def ranked(board: Board, squares: int) -> list[int]:
    """For the proving searches, which keep no tallies: the squares, best first by live lines.

    A line of either side's counts three times as much for each mark on it. Of equals, the more
    central square is first.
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
