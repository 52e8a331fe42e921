"""What a mark on each empty square would make, in all four directions together.

Lines that cross are what win five in a row: a four and an open three from one square, or two open
threes. So each square has a *tally* of the patterns through it, for both sides. Each of its four
tracks adds to it, and a track is read as text: `x` for side 0, `o` for side 1, and `.` for neither.
"""

from enum import IntEnum, auto
from functools import lru_cache

from ttt_shared.goal import Goal


class Pattern(IntEnum):
    """Named as in five in a row. With any k, a four lacks one mark and a three lacks two."""

    NONE = 0
    TWO = auto()  # one more mark makes a three
    OPEN_TWO = auto()  # one more makes an open three
    WIDE_TWO = auto()  # one more makes an open three, in three ways or more
    THREE = auto()  # one more makes a four
    OPEN_THREE = auto()  # one more makes an open four
    FOUR = auto()  # threatens to win
    OPEN_FOUR = auto()  # threatens to win in two ways


# A tally has one side's half, and the other's above it. Each half is a number in base 5, with a
# digit for each pattern: in how many of the four directions a mark would make it.
_DIGITS = {pattern: 5 ** (pattern - 1) for pattern in Pattern if pattern}
_SIDE_BITS = 16
_LOWER_HALF = (1 << _SIDE_BITS) - 1
_TRACKS_KEPT = 20_000
_FOR_SIDE_1 = str.maketrans("xo", "ox")


def patterns_in(tally: int) -> tuple[list[Pattern], list[Pattern]]:
    """What a mark would make on a square: for the side of the lower half, and for the other."""
    mine, theirs = (
        [pattern for pattern, digit in _DIGITS.items() for _ in range(half // digit % 5)]
        for half in (tally & _LOWER_HALF, tally >> _SIDE_BITS)
    )
    return mine, theirs


def seen_by(side: int, restricted: int | None, tally: int) -> int:
    """A tally with this side's half as the lower. `restricted` is the side that has fouls, if any.

    The weights know nothing of renju, so a square that looks forbidden makes nothing.
    """
    halves = [tally & _LOWER_HALF, tally >> _SIDE_BITS]
    if restricted is not None:
        made = patterns_in(tally)[restricted]
        if made.count(Pattern.OPEN_THREE) > 1 or sum(each >= Pattern.FOUR for each in made) > 1:
            halves[restricted] = 0
    return halves[side] | halves[1 - side] << _SIDE_BITS


class TrackReader:
    """Reads tracks for two sides with these goals. Most tracks recur, so it keeps its answers."""

    def __init__(self, *goals: Goal) -> None:
        self._goals = goals
        self.tallies = lru_cache(_TRACKS_KEPT)(self._tallies)
        self.changes = lru_cache(_TRACKS_KEPT)(self._changes)

    def _tallies(self, track: str) -> list[int]:
        """What the track adds to the tally of each of its squares."""
        lower, upper = map(_halves, (track, track.translate(_FOR_SIDE_1)), self._goals)
        return [mine | theirs << _SIDE_BITS for mine, theirs in zip(lower, upper, strict=True)]

    def _changes(self, track: str, at: int) -> list[tuple[int, int]]:
        """What the mark at `at` did: how far on is each square whose tally changed, and by what."""
        before, after = self.tallies(f"{track[:at]}.{track[at + 1 :]}"), self.tallies(track)
        pairs = enumerate(zip(before, after, strict=True), -at)
        return [(distance, new - old) for distance, (old, new) in pairs if new != old]


def _halves(track: str, goal: Goal) -> list[int]:
    """For `x`, whose lines lie in the runs between the marks of `o`."""
    halves = []
    for run in track.split("o"):
        halves += _halves_of_run(run, goal)
        halves.append(0)
    return halves[:-1]


@lru_cache(_TRACKS_KEPT)
def _halves_of_run(run: str, goal: Goal) -> list[int]:
    reach, halves = goal.k - 1 + goal.is_exact, [0] * len(run)
    for at, cell in enumerate(run):
        if cell == ".":
            near = run[max(at - reach, 0) : at] + "x" + run[at + 1 : at + reach + 1]
            halves[at] = _DIGITS.get(_pattern(near, min(at, reach), goal), 0)
    return halves


@lru_cache(_TRACKS_KEPT)
def _pattern(run: str, at: int, goal: Goal) -> Pattern:
    """What the mark at `at` makes."""
    gaps_of = [gaps for line, gaps in goal.live_lines(run, "x") if at in line]
    need = min(map(len, gaps_of), default=None)
    if need is None or need > 3:  # where k is over 5, any two marks on a line count as a two
        return Pattern.TWO if need is not None and need < goal.k - 1 else Pattern.NONE
    gaps = {gap for each in gaps_of if len(each) == need for gap in each}
    if need <= 1:
        return Pattern.FOUR if len(gaps) == 1 else Pattern.OPEN_FOUR
    next_ones = [_pattern(f"{run[:gap]}x{run[gap + 1 :]}", at, goal) for gap in gaps]
    if need == 2:
        return Pattern.OPEN_THREE if Pattern.OPEN_FOUR in next_ones else Pattern.THREE
    ways = next_ones.count(Pattern.OPEN_THREE)
    return Pattern.WIDE_TWO if ways >= 3 else Pattern.OPEN_TWO if ways else Pattern.TWO
