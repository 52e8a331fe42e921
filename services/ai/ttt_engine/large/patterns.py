"""What each mark makes, or would make on each empty square, in all four directions together.

Lines that cross are what win five in a row: a four and an open three from one square, or two open
threes. So each square has a *tally* of the patterns through it, for both sides. Each of its four
tracks adds to it, and a track is read as text: `x` for side 0, `o` for side 1, and `.` for neither.
"""

from enum import IntEnum, auto
from functools import cache, cached_property, lru_cache
from itertools import compress
from operator import sub

from ttt_shared.goal import Goal


class Pattern(IntEnum):
    """Named as in five in a row. With any k, a four lacks one mark and a three lacks two."""

    NONE = 0
    ONE = auto()  # a lone mark, with room to grow
    TWO = auto()  # one more mark makes a three
    OPEN_TWO = auto()  # one more makes an open three
    WIDE_TWO = auto()  # one more makes an open three, in three ways or more
    THREE = auto()  # one more makes a four
    OPEN_THREE = auto()  # one more makes an open four
    FOUR = auto()  # threatens to win
    OPEN_FOUR = auto()  # threatens to win in two ways

    @cached_property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


# A tally is a number in base 5, so that each digit can count four directions. The last digit is 0
# on an empty square. Above it, each pattern has a digit for side 0, and the next for side 1.
_BASE = 5
_DIGITS = {pattern: _BASE ** (2 * pattern - 1) for pattern in Pattern if pattern}
_ROOM_TO_GROW = 4  # live lines
_TRACKS_KEPT = 10_000
_CHANGES_KEPT = 30_000
_FOR_SIDE_1 = str.maketrans("xo", "ox")


def is_taken(tally: int) -> bool:
    return tally % _BASE > 0


def patterns_in(tally: int) -> list[list[Pattern]]:
    """What a mark on a square makes, for each side."""
    made: list[list[Pattern]] = [[], []]
    for pattern in _DIGITS:
        for patterns in made:
            tally //= _BASE
            patterns += [pattern] * (tally % _BASE)
    return made


def seen_by(side: int, restricted: int | None, tally: int) -> int:
    """A tally in which this side is side 0. `restricted` is the side that has fouls, if any.

    The weights know nothing of renju, so a square that looks forbidden makes nothing.
    """
    made = patterns_in(tally)
    if restricted is not None and not is_taken(tally) and _looks_forbidden(made[restricted]):
        made[restricted] = []
    mine, theirs = (sum(map(_DIGITS.__getitem__, made[each])) for each in (side, 1 - side))
    return mine + _BASE * theirs + is_taken(tally)


def _looks_forbidden(made: list[Pattern]) -> bool:
    return made.count(Pattern.OPEN_THREE) > 1 or sum(each >= Pattern.FOUR for each in made) > 1


class TrackReader:
    """Reads tracks for two sides with these goals. Most tracks recur, so it keeps its answers."""

    def __init__(self, *goals: Goal) -> None:
        self._goals = goals
        self.tallies = lru_cache(_TRACKS_KEPT)(self._tallies)
        self.changes = lru_cache(_CHANGES_KEPT)(self._changes)

    def _tallies(self, track: str) -> list[int]:
        """What the track adds to the tally of each of its squares."""
        of_x, of_o = map(_read_for_x, (track, track.translate(_FOR_SIDE_1)), self._goals)
        return [
            mine + _BASE * theirs + (cell != ".")
            for mine, theirs, cell in zip(of_x, of_o, track, strict=True)
        ]

    def _changes(self, track: str) -> tuple[int, tuple[tuple[int, int], ...]]:
        """What the one mark in capitals added to its own tally, and to each other, by place."""
        at = max(track.find("X"), track.find("O"))
        before, after = self.tallies(f"{track[:at]}.{track[at + 1 :]}"), self.tallies(track.lower())
        changes = list(map(sub, after, before))
        own, changes[at] = changes[at], 0
        return own, tuple(map(_shared, compress(enumerate(changes), changes)))


@cache
def _shared(change: tuple[int, int]) -> tuple[int, int]:
    """Few changes differ. With one copy of each, far more tracks fit in the processor's cache."""
    return change


def _read_for_x(track: str, goal: Goal) -> list[int]:
    """The digit of each square's pattern. Lines lie in the runs between the marks of `o`."""
    digits = []
    for run in track.split("o"):
        digits += _read_run(run, goal)
        digits.append(0)
    return digits[:-1]


@lru_cache(_TRACKS_KEPT)
def _read_run(run: str, goal: Goal) -> list[int]:
    reach, digits = goal.k - 1 + goal.is_exact, []
    for at in range(len(run)):
        near = run[max(at - reach, 0) : at] + "x" + run[at + 1 : at + reach + 1]
        digits.append(_DIGITS.get(_pattern(near, min(at, reach), goal), 0))
    return digits


@lru_cache(_TRACKS_KEPT)
def _pattern(run: str, at: int, goal: Goal) -> Pattern:
    """What the mark at `at` makes."""
    gaps_of = [gaps for line, gaps in goal.live_lines(run, "x") if at in line]
    need = min(map(len, gaps_of), default=None)
    if need is None:
        return Pattern.NONE
    if need > 3:
        if need < goal.k - 1:  # where k is over 5, any two marks on a line count as a two
            return Pattern.TWO
        return Pattern.ONE if len(gaps_of) >= _ROOM_TO_GROW else Pattern.NONE
    gaps = {gap for each in gaps_of if len(each) == need for gap in each}
    if need <= 1:
        return Pattern.FOUR if len(gaps) == 1 else Pattern.OPEN_FOUR
    next_ones = [_pattern(f"{run[:gap]}x{run[gap + 1 :]}", at, goal) for gap in gaps]
    if need == 2:
        return Pattern.OPEN_THREE if Pattern.OPEN_FOUR in next_ones else Pattern.THREE
    ways = next_ones.count(Pattern.OPEN_THREE)
    return Pattern.WIDE_TWO if ways >= 3 else Pattern.OPEN_TWO if ways else Pattern.TWO
