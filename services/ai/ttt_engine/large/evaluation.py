"""Estimates: who stands better, and which moves to try first. They prove nothing.

A square's *terms* are each pattern that a mark there would make, for either side, and each pair of
them. Its urgency is a sum over its own terms, and the lead comes from those of all squares.
`weights.csv` has a row for every term, which `scripts/fit.py` fits to the engine's own games.
"""

import csv
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import combinations, compress
from math import exp
from struct import Struct

from ttt_engine.large.board import Board, members
from ttt_engine.large.patterns import Tallies, patterns_in

WON = 10_000  # more than any estimate
ODDS_UNIT = 200  # a lead of this much multiplies the odds of winning by e
URGENCY_UNIT = 100  # a square this much more urgent is e times as likely to be the best move
SIGNAL_UNIT = 100  # so much of a signal is a lead of one
SIGNALS_A_SIDE = 16
WEIGHTS_FILE = files("ttt_engine.large") / "weights.csv"
ALWAYS = "always"  # the term that a position has once, whatever is on its squares

_SUREST = 0.99
_URGENCY_OF_A_MARK = 3
_SIGNALS = Struct(f"<{2 * SIGNALS_A_SIDE}i")


def terms_in(tally: int) -> list[str]:
    """Such as `my four`, `their open two` and `my four + their open two`."""
    names = [
        f"{whose} {pattern.name.lower().replace('_', ' ')}"
        for whose, patterns in zip(("my", "their"), patterns_in(tally), strict=True)
        for pattern in patterns
    ]
    return names + [" + ".join(pair) for pair in combinations(names, 2)]


def _packed(signals: Iterable[int]) -> int:
    """Side by side in one integer, so that one addition adds them all."""
    return sum(signal << 32 * place for place, signal in enumerate(signals))


_, *_ROWS = csv.reader(WEIGHTS_FILE.read_text("utf-8").splitlines())
_URGENCY_OF = {term: int(urgency) for term, urgency, *_ in _ROWS}
_SIGNALS_OF = {term: _packed(map(int, signals)) for term, _, *signals in _ROWS}


@cache  # bounded: four directions allow only so many tallies
def _signals(tally: int) -> int:
    return sum(_SIGNALS_OF[term] for term in terms_in(tally))


def evaluate(tallies: Tallies) -> int:
    """The mover's lead, by a neural network of one small layer.

    What a pattern is worth depends on the rest of the board: an open three means little to a side
    that must defend. So the terms are summed in several ways, as *signals* for the mover and
    against it, and each signal counts only as far as it rises above zero.
    """
    total = sum(map(_signals, filter(None, tallies)), _SIGNALS_OF[ALWAYS])
    # A negative signal borrows one from the next, which is too little to matter.
    signals = _SIGNALS.unpack(total.to_bytes(_SIGNALS.size, "little", signed=True))
    pros = sum([signal for signal in signals[:SIGNALS_A_SIDE] if signal > 0])
    cons = sum([signal for signal in signals[SIGNALS_A_SIDE:] if signal > 0])
    return min(max((pros - cons) // SIGNAL_UNIT, -WON // 2), WON // 2)


def chance(score: float) -> float:
    """The expected score, from 0 to 1, of a side that is this far ahead."""
    odds = exp(min(max(score / ODDS_UNIT, -10), 10))
    return min(max(odds / (1 + odds), 1 - _SUREST), _SUREST)


@cache
def urgency_of(tally: int) -> int:
    """How much there is to gain and to prevent on a square. Any pattern counts for something."""
    return max(sum(_URGENCY_OF[term] for term in terms_in(tally)), 1) if tally else 0


def urgencies(tallies: Tallies) -> list[int]:
    return list(map(urgency_of, tallies))


def most_urgent(urgency: list[int]) -> list[int]:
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
