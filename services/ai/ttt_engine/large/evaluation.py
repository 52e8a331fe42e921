"""Estimates: who stands better, and which moves to try first. They prove nothing.

A square's *terms* are each pattern in its tally, and each pair of them. The *policy* gives each
empty square a prior, which is a sum over its own terms. The *evaluation* is a neural network over
the terms of all squares.
`weights.csv` has a row for each term that has weight. `python -m training` makes such a file.
"""

import csv
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import combinations, compress
from math import exp
from typing import NamedTuple

from ttt_engine.large.board import Board, members
from ttt_engine.large.patterns import is_taken, patterns_in, seen_by

WON = 10_000  # more than any estimate
ODDS_UNIT = 200  # a lead of this much multiplies the odds of winning by e
POLICY_UNIT = 100  # a prior this much higher makes a square e times as likely to be best
ACTIVATION_SCALE = 100  # so much of a hidden unit's activation is a lead of one
UNITS_A_SIDE = 16
WEIGHTS_FILE = files("ttt_engine.large") / "weights.csv"
ALWAYS = "always"  # the term that a position has once, whatever is on its squares

_WORTH_OF_A_MARK = 3
_TALLIES_KEPT = 20_000  # about 15 MB

# These were settled on the games of `benchmarks/data`, other than `turning.jsonl`.
_SUREST = 0.99
_DOUBT = 0.12
_FOR_EACH_MARK = 0.011
_FOR_EACH_REFUTED = 0.036
_MOST_DOUBT = 0.45  # no lead then gives a chance beyond 0.11 to 0.89
_FIRST_MOVES = 3

# The hidden units lie side by side in one integer, so that one operation works on them all.
_UNIT_BITS = 30
_FULL_UNIT = (1 << _UNIT_BITS) - 1
_HALF_BITS = UNITS_A_SIDE * _UNIT_BITS
_LAYER_BITS = 2 * _HALF_BITS
_LOWER_HALF = (1 << _HALF_BITS) - 1
_TOP_BITS = sum(1 << _UNIT_BITS * (unit + 1) - 1 for unit in range(2 * UNITS_A_SIDE))


def terms_in(tally: int) -> list[str]:
    """Such as `my four`, `my four + their open two`, and on a taken square `their standing two`."""
    state = "standing " if is_taken(tally) else ""
    names = [
        whose + state + pattern.words
        for whose, patterns in zip(("my ", "their "), patterns_in(tally), strict=True)
        for pattern in patterns
    ]
    return names + list(map(" + ".join, combinations(names, 2)))


_POLICY_OF: Counter[str] = Counter()  # so that a term that is left out weighs nothing
_INPUTS_OF: Counter[str] = Counter()


def read_weights(file: Traversable) -> dict[str, list[int]]:
    """For each term, its weight in the policy, and then in each hidden unit."""
    lines = file.read_text("utf-8").splitlines()
    _, *rows = csv.reader(line for line in lines if line and not line.startswith("#"))
    return {term: list(map(int, weights)) for term, *weights in rows}


def use_weights(file: Traversable) -> None:
    """From now on, all of this process estimates by that file. Call it before any search."""
    rows = read_weights(file)
    _POLICY_OF.clear()
    _INPUTS_OF.clear()
    for term, (prior, *inputs) in rows.items():
        _POLICY_OF[term] = prior
        _INPUTS_OF[term] = sum(weight << _UNIT_BITS * unit for unit, weight in enumerate(inputs))
    _forget_tallies()


@dataclass(slots=True, eq=False)
class Weighed:
    """A tally as `seen` by each side, with its weights. All squares that have it share one."""

    tally: int
    seen: tuple[int, int]
    priors: tuple[int, int]
    inputs: int  # to the hidden layer as side 0 sees it, with side 1's above
    after: dict[int, "Weighed"] = field(default_factory=dict, repr=False)  # each change met so far


class Network:
    """Weighs tallies, and whole positions. `restricted` is the side that has fouls, if any."""

    def __init__(self, restricted: int | None) -> None:
        def weigh(tally: int) -> Weighed:
            seen = seen_by(0, restricted, tally), seen_by(1, restricted, tally)
            lower, upper = map(_weight_of, seen)
            inputs = lower.inputs + (upper.inputs << _LAYER_BITS)
            return Weighed(tally, seen, (lower.prior, upper.prior), inputs)

        self.weigh = cache(weigh)
        biases = _INPUTS_OF[ALWAYS] + _TOP_BITS  # so a unit's top bit is on unless it is negative
        self._biases = biases + (biases << _LAYER_BITS)

    def weigh_after(self, old: Weighed, change: int) -> Weighed:
        """`old` keeps the answer, where it is quicker to find than among all tallies."""
        new = old.after[change] = self.weigh(old.tally + change)
        return new

    def lead(self, inputs: int, side: int) -> int:
        """The lead of the side to move, from the sum of all squares' inputs.

        What a pattern is worth depends on the rest of the board: an open three means little to a
        side that must defend. So each hidden unit sums the terms in its own way, and counts only as
        far as it rises above zero (ReLU). Half of the units count for the mover, and half against.
        """
        layer = (inputs + self._biases) >> _LAYER_BITS * side
        risen = layer & _TOP_BITS
        units = layer & (risen - (risen >> _UNIT_BITS - 1))
        pros, cons = units & _LOWER_HALF, units >> _HALF_BITS
        # A remainder adds up the units, as casting out nines adds up digits.
        lead = (pros % _FULL_UNIT - cons % _FULL_UNIT) // ACTIVATION_SCALE
        return min(max(lead, -WON // 2), WON // 2)


_networks = cache(Network)


def network_for(restricted: int | None) -> Network:
    """Rare tallies never stop turning up, so now and then the next search starts afresh."""
    if _weight_of.cache_info().currsize > _TALLIES_KEPT:
        _forget_tallies()
    return _networks(restricted)


def _forget_tallies() -> None:
    _weight_of.cache_clear()
    _networks.cache_clear()


class _Weight(NamedTuple):
    prior: int  # at least 1 on an empty square that has any pattern
    inputs: int


@cache
def _weight_of(tally: int) -> _Weight:
    terms = terms_in(tally)
    prior = max(sum(map(_POLICY_OF.__getitem__, terms)), 1) if terms and not is_taken(tally) else 0
    return _Weight(prior, sum(map(_INPUTS_OF.__getitem__, terms)))


def chance(score: float, marks: int, refuted: int = 0) -> float:
    """The expected score, from 0 to 1, of a side that is this far ahead with so many marks played.

    A great lead is doubted: if it were all that it seems, a win would be in sight. The doubt grows
    as the board fills, and shrinks as the other side's natural moves are `refuted`. In the first
    moves, the win is beyond any search.
    """
    if abs(score) >= WON:
        return _SUREST if score > 0 else 1 - _SUREST
    doubt = _MOST_DOUBT
    if marks > _FIRST_MOVES:
        doubt = max(min(_DOUBT + _FOR_EACH_MARK * marks, doubt) - _FOR_EACH_REFUTED * refuted, 0)
    odds = exp(score / (ODDS_UNIT + doubt * abs(score)))
    return min(max(odds / (1 + odds), 1 - _SUREST), _SUREST)


def likeliest(priors: list[int]) -> list[int]:
    """The empty squares that have any pattern, by falling prior."""
    return sorted(compress(range(len(priors)), priors), key=priors.__getitem__, reverse=True)


def ranked(board: Board, squares: int) -> list[int]:
    """For the solver and the root, which need no tallies: the squares, best first by live lines.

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
        weight *= _WORTH_OF_A_MARK

    def worth(square: int) -> float:
        through = lines_through[square]
        total = 0
        for lines, weight in weighted:
            total += (lines & through).bit_count() * weight
        return total + centrality[square]

    return sorted(moves, key=worth, reverse=True)


use_weights(WEIGHTS_FILE)
