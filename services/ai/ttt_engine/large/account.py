"""One account of a game: a single outcome and chance for each position, which all agree.

The move that was played is worth what the next position is not. So each position's own search looks
only at the other moves, and the position is worth the better of the two.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from statistics import mean

from ttt_engine.large.evaluation import WON
from ttt_engine.large.proven_moves import Bounds
from ttt_engine.large.root_moves import RootMoves
from ttt_shared import Outcome, Status
from ttt_shared.terms import Prospect


@dataclass(frozen=True, slots=True)
class Standing:
    """How the side to move stands. `chance` is None if there was no time to look."""

    outcome: Prospect = Prospect.UNKNOWN
    chance: float | None = None

    @property
    def opposite(self) -> "Standing":
        other = None if self.chance is None else round(1 - self.chance, 2)
        return Standing(self.outcome.opposite, other)


_AFTER_THE_LAST = {
    Status.WON: Standing(Prospect.LOSS, 0.0),
    Status.DRAW: Standing(Prospect.DRAW, 0.5),
    Status.PLAYING: Standing(Prospect.WIN, 1.0),  # a move that was never made is worth nothing
}


def reckon(roots: Sequence[RootMoves], end: Outcome) -> list[Standing]:
    """The standing in each of `roots`, which follow one another, and then after the last.

    Proofs travel back along the game and then forward, so that no position contradicts another.
    Then estimates travel back, within what is proven.
    """
    for earlier, later in reversed(list(pairwise(roots))):
        assert earlier.played is not None
        earlier.proven.learn(earlier.played, later.proven)

    bounds, inherited = [], Bounds()
    for root, later in zip_longest(roots, roots[1:]):
        bounds.append(root.proven.bounds() & inherited)
        if later and root.played is not None:
            inherited = _hand_on(root, root.played, bounds[-1], later)

    standings = [_AFTER_THE_LAST[end.status]]
    for root, known in zip(reversed(roots), reversed(bounds), strict=True):
        played = standings[-1].opposite.chance
        standings.append(Standing(known.outcome, _chance(root, known, played)))
    return standings[::-1]


def _hand_on(root: RootMoves, move: int, known: Bounds, later: RootMoves) -> Bounds:
    """What follows for the next position from what is `known` of this one."""
    if refutation := root.proven.refutations.get(move):
        later.proven.add_win(refutation)
    played = root.proven.bounds(1 << move) & Bounds(high=known.high)
    if root.proven.bounds(root.unplayed).high < known.low:  # no other move gets that, so this does
        played &= known
    return played.opposite


def _chance(root: RootMoves, known: Bounds, played: float | None) -> float | None:
    if known.low == known.high:
        return known.low
    others = root.proven.bounds(root.unplayed)
    if others.low < others.high and not root.scores:
        return None
    estimate = root.chance(mean(root.playouts) if root.playouts and root.lead > -WON else root.lead)
    best = max(others.clamp(round(estimate, 2)), played or 0)
    return known.clamp(best) if best else None
