"""What a mark on each empty square would make, in all four directions together.

Lines that cross are what win five in a row: a four and an open three from one square, or two open
threes. So each square has a *tally* of the patterns through it, for both sides. The tallies of the
whole board are packed into one integer, to which a move adds the change on its four tracks.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cache, lru_cache
from struct import Struct

from ttt_engine.large.board import Board, Grid, members
from ttt_shared.geometry import tracks
from ttt_shared.goal import Goal
from ttt_shared.rules import goal_under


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


# A tally has the mover's half, and the opponent's above it. Each half is a number in base 5, with a
# digit for each pattern: in how many of the four directions a mark would make it.
_DIGITS = {pattern: 5 ** (pattern - 1) for pattern in Pattern if pattern}
_SIDE_BITS = 16
_SQUARE_BITS = 2 * _SIDE_BITS
_MOVERS_HALF = (1 << _SIDE_BITS) - 1
_TRACKS_KEPT = 20_000  # each is four bytes a square
_SHAPES_KEPT = 16

Tallies = tuple[int, ...]  # one for each square


def patterns_in(tally: int) -> tuple[list[Pattern], list[Pattern]]:
    """What a mark of the mover's would make on a square, and what one of the opponent's would."""
    mine, theirs = (
        [pattern for pattern, digit in _DIGITS.items() for _ in range(half // digit % 5)]
        for half in (tally & _MOVERS_HALF, tally >> _SIDE_BITS)
    )
    return mine, theirs


class _Track:
    """A whole row, column or diagonal."""

    def __init__(self, grid: Grid, goals: list[Goal], squares: range) -> None:
        self.grid = grid
        self.goals = goals  # for each half of a tally
        self.squares = squares
        self.mask = sum(1 << square | 1 << square + grid.shape.size for square in squares)


class _Layout:
    """The tracks of one size of board, and how its tallies are packed.

    `restricted` is the side, 0 or 1, that has forbidden moves, if either has.
    """

    def __init__(self, grid: Grid, restricted: int | None) -> None:
        shape = grid.shape
        self.size = shape.size
        self.restricted = restricted
        goals = [goal_under(grid.rules, shape.k, is_first=side == restricted) for side in (0, 1)]
        self.tracks = [_Track(grid, goals, squares) for squares in tracks(shape)]
        self.tracks_through: list[list[_Track]] = [[] for _ in range(shape.size)]
        for track in self.tracks:
            for square in track.squares:
                self.tracks_through[square].append(track)
        self.packing = Struct(f"<{shape.size}I")
        self.lower_halves = sum(_MOVERS_HALF << _SQUARE_BITS * at for at in range(shape.size))


_layout_of = lru_cache(_SHAPES_KEPT)(_Layout)


@dataclass(slots=True)
class PatternBoard:
    """A board with its tallies.

    A search meets most positions again, and then needs only their `marks` to look them up. So
    `play` notes the move, and the rest is worked out when it is first asked for.
    """

    marks: int  # the set of one side's squares, with the other's above it
    last_mark: int  # the newest of them, or -1 if that is not known
    _mover: int  # which of the two is to move: 0 or 1
    _layout: _Layout
    _before: "PatternBoard | None" = None
    _board: Board | None = None
    _packed: int | None = None

    @staticmethod
    def of(board: Board) -> "PatternBoard":
        layout = _layout_of(board.grid, int(not board.is_restricted) if board.has_fouls else None)
        marks = board.my_marks | board.their_marks << layout.size
        return PatternBoard(marks, -1, 0, layout, None, board)

    @property
    def key(self) -> int:
        """Tells this position from every other of its game, where a side may pass."""
        return ~self.marks if self._mover else self.marks

    @property
    def board(self) -> Board:
        if self._board is None:
            assert self._before
            self._board = self._before.board.play(self.last_mark % self._layout.size)
        return self._board

    def play(self, square: int) -> "PatternBoard":
        mark = square + self._mover * self._layout.size
        return PatternBoard(self.marks | 1 << mark, mark, 1 - self._mover, self._layout, self)

    def passed(self) -> "PatternBoard":
        board, packed = self.board.passed(), self._packed_tallies()
        return PatternBoard(self.marks, -1, 1 - self._mover, self._layout, None, board, packed)

    def tallies(self) -> Tallies:
        packed, packing = self._packed_tallies(), self._layout.packing
        if self._mover:
            lower = packed & self._layout.lower_halves
            packed = lower << _SIDE_BITS | (packed ^ lower) >> _SIDE_BITS
        tallies = packing.unpack(packed.to_bytes(packing.size, "little"))
        if self._layout.restricted is None:
            return tallies
        is_mine = self._layout.restricted == self._mover
        return tuple(map(_without_my_fouls if is_mine else _without_their_fouls, tallies))

    def overlooking(self, is_overlooked: Callable[[range], bool]) -> "PatternBoard":
        """The board as it looks to a player who does not notice some of its tracks."""
        seen = [track for track in self._layout.tracks if not is_overlooked(track.squares)]
        return replace(self, _packed=_tally_of(seen, self.marks))

    def _packed_tallies(self) -> int:
        if self._packed is None and self._before:
            before, packed = self._before.marks, self._before._packed_tallies()
            for track in self._layout.tracks_through[self.last_mark % self._layout.size]:
                packed += _change(track, before & track.mask, self.last_mark)
            self._packed = packed
        elif self._packed is None:
            self._packed = _tally_of(self._layout.tracks, self.marks)
        return self._packed


@cache  # bounded: four directions allow only so many tallies
def _without_my_fouls(tally: int) -> int:
    """The weights know nothing of renju, so a square that looks forbidden makes nothing."""
    made = patterns_in(tally)[0]
    is_foul = made.count(Pattern.OPEN_THREE) > 1 or sum(each >= Pattern.FOUR for each in made) > 1
    return tally & ~_MOVERS_HALF if is_foul else tally


@cache
def _without_their_fouls(tally: int) -> int:
    return tally & _MOVERS_HALF | _without_my_fouls(tally >> _SIDE_BITS) << _SIDE_BITS


def _tally_of(some_tracks: list[_Track], marks: int) -> int:
    return sum(_tally(track, marks & track.mask) for track in some_tracks)


@lru_cache(_TRACKS_KEPT)
def _change(track: _Track, marks: int, mark: int) -> int:
    return _tally(track, marks | 1 << mark) - _tally(track, marks)


@lru_cache(_TRACKS_KEPT)
def _tally(track: _Track, marks: int) -> int:
    """What one track adds to the board's tallies."""
    size, squares = track.grid.shape.size, track.squares
    cells = ["."] * len(squares)
    for bit in members(marks):
        cells[squares.index(bit % size)] = "xo"[bit // size]
    text, total = "".join(cells), 0
    for side, runs in enumerate(
        (text.split("o"), text.replace("x", "|").replace("o", "x").split("|"))
    ):
        square, goal = squares.start, track.goals[side]
        for run in runs:
            if len(run) >= goal.k:
                place = _SQUARE_BITS * square + _SIDE_BITS * side
                total += _tally_of_run(run, goal, squares.step) << place
            square += (len(run) + 1) * squares.step
    return total


@lru_cache(_TRACKS_KEPT)
def _tally_of_run(run: str, goal: Goal, step: int) -> int:
    """For a stretch of `x` and `.` between the opponent's marks, as if it began on square 0."""
    reach, total = goal.k - 1 + goal.is_exact, 0
    for at, cell in enumerate(run):
        if cell == ".":
            near = run[max(at - reach, 0) : at] + "x" + run[at + 1 : at + reach + 1]
            total += (
                _DIGITS.get(_pattern(near, min(at, reach), goal), 0) << _SQUARE_BITS * at * step
            )
    return total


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
