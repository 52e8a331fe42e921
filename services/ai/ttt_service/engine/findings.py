"""What a search finds out, on a board of any size."""

from dataclasses import dataclass

from ttt_shared.terms import Prospect, Verdict


@dataclass(frozen=True, slots=True)
class Value:
    """What a position, or a move in it, is worth to the side to move.

    `plies` counts both sides' moves until a win or a loss, the next one included.
    """

    outcome: Prospect
    plies: int | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    """A position's value, best play from it, and every legal move's value, best first."""

    value: Value
    line: tuple[int, ...]
    moves: dict[int, Value]


@dataclass(frozen=True, slots=True)
class Judgement:
    """One move of a game: what it was worth, and what the best moves were worth."""

    verdict: Verdict
    outcome: Prospect
    best: tuple[int, ...]
    best_outcome: Prospect


def verdict_between(best: Prospect, played: Prospect) -> Verdict:
    """Judge a move by outcomes alone."""
    if played is Prospect.WIN or best is Prospect.LOSS:
        return Verdict.BEST
    if Prospect.UNKNOWN in (best, played):
        return Verdict.UNKNOWN
    if best is played:
        return Verdict.BEST
    return Verdict.BLUNDER if played is Prospect.LOSS else Verdict.MISSED_WIN
