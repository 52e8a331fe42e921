"""What a mark on each empty square would make, in all four directions together.

Lines that cross are what win five in a row: a four and an open three from one square, or two open
threes. So each square has a *tally* of the four patterns through it, for each side. The tallies of
the whole board are the bytes of one integer, to which a move adds the change on its four tracks.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache
from itertools import compress

from ttt_engine.large.board import Board, members
from ttt_shared import Shape
from ttt_shared.geometry import tracks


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


# A tally is a sum of up to four of these. It fits in a byte, and no two choices have the same sum.
DIGITS = (1, 5, 21, 55)

# A square has two tallies for each side. Each counts four kinds of pattern, one for each digit.
GROWTH = ((Pattern.TWO,), (Pattern.OPEN_TWO,), (Pattern.WIDE_TWO,), (Pattern.THREE,))
THREATS = (
    (Pattern.OPEN_TWO, Pattern.WIDE_TWO, Pattern.THREE),  # these make a threat worth more
    (Pattern.OPEN_THREE,),
    (Pattern.FOUR,),
    (Pattern.OPEN_FOUR,),
)

Tallies = tuple[bytes, bytes, bytes, bytes]  # the mover's growth and threats, then the opponent's

_DIGITS_OF = {
    pattern: int.from_bytes(
        [sum(compress(DIGITS, (pattern in kind for kind in kinds))) for kinds in (GROWTH, THREATS)],
        "little",
    )
    for pattern in Pattern
}
_SQUARE_BITS = 32
_TRACKS_KEPT = 20_000  # each is four bytes a square
_SHAPES_KEPT = 16


class _Track:
    """A whole row, column or diagonal."""

    def __init__(self, shape: Shape, squares: range) -> None:
        self.shape = shape
        self.squares = squares
        self.mask = sum(1 << square | 1 << square + shape.size for square in squares)


@dataclass(slots=True)
class PatternBoard:
    """A board with its tallies. It is never changed once made."""

    board: Board
    marks: int  # the set of one side's squares, with the other's above it
    _tallies: int
    _mover: int  # which of the two is to move: 0 or 1
    _tracks_through: list[list[_Track]]

    @staticmethod
    def of(board: Board) -> "PatternBoard":
        shape = board.grid.shape
        marks = board.my_marks | board.their_marks << shape.size
        through: list[list[_Track]] = [[] for _ in range(shape.size)]
        tallies = 0
        for track in _tracks_of(shape):
            tallies += _tally(track, marks & track.mask)
            for square in track.squares:
                through[square].append(track)
        return PatternBoard(board, marks, tallies, 0, through)

    def play(self, square: int) -> "PatternBoard":
        before, through = self.marks, self._tracks_through
        mark = square + self._mover * len(through)
        tallies = self._tallies
        for track in through[square]:
            tallies += _change(track, before & track.mask, mark)
        return PatternBoard(
            self.board.play(square), before | 1 << mark, tallies, 1 - self._mover, through
        )

    def tallies(self) -> Tallies:
        size = len(self._tracks_through)
        both = self._tallies.to_bytes(4 * size, "little")
        if self._mover:
            return both[2::4], both[3::4], both[0::4], both[1::4]
        return both[0::4], both[1::4], both[2::4], both[3::4]

    def overlooking(self, is_overlooked: Callable[[range], bool]) -> "PatternBoard":
        """The board as it looks to a player who does not notice some of its tracks."""
        missed = [t for t in _tracks_of(self.board.grid.shape) if is_overlooked(t.squares)]
        unseen = sum(_tally(track, self.marks & track.mask) for track in missed)
        return replace(self, _tallies=self._tallies - unseen)


@lru_cache(_SHAPES_KEPT)
def _tracks_of(shape: Shape) -> list[_Track]:
    return [_Track(shape, squares) for squares in tracks(shape)]


@lru_cache(_TRACKS_KEPT)
def _change(track: _Track, marks: int, mark: int) -> int:
    return _tally(track, marks | 1 << mark) - _tally(track, marks)


@lru_cache(_TRACKS_KEPT)
def _tally(track: _Track, marks: int) -> int:
    """What one track adds to the board's tallies."""
    size, k, squares = track.shape.size, track.shape.k, track.squares
    cells = ["."] * len(squares)
    for bit in members(marks):
        cells[squares.index(bit % size)] = "xo"[bit // size]
    text, total = "".join(cells), 0
    for side, runs in enumerate(
        (text.split("o"), text.replace("x", "|").replace("o", "x").split("|"))
    ):
        square = squares.start
        for run in runs:
            if len(run) >= k:
                total += _tally_of_run(run, k, squares.step) << _SQUARE_BITS * square + 16 * side
            square += (len(run) + 1) * squares.step
    return total


@lru_cache(_TRACKS_KEPT)
def _tally_of_run(run: str, k: int, step: int) -> int:
    """For a stretch of `x` and `.` between the opponent's marks, as if it began on square 0."""
    total = 0
    for at, cell in enumerate(run):
        if cell == ".":
            near = run[max(at - k + 1, 0) : at] + "x" + run[at + 1 : at + k]
            total += _DIGITS_OF[_pattern(near, min(at, k - 1), k)] << _SQUARE_BITS * at * step
    return total


@lru_cache(_TRACKS_KEPT)
def _pattern(run: str, at: int, k: int) -> Pattern:
    """What the mark at `at` makes. Every line of k in `run` passes through it."""
    lines = [range(start, start + k) for start in range(len(run) - k + 1)]
    gaps_of = [[square for square in line if run[square] == "."] for line in lines]
    need = min(map(len, gaps_of), default=None)
    if need is None or need > 3:
        return Pattern.TWO if need is not None and need < k - 1 else Pattern.NONE
    gaps = {gap for each in gaps_of if len(each) == need for gap in each}
    if need <= 1:
        return Pattern.FOUR if len(gaps) == 1 else Pattern.OPEN_FOUR
    next_ones = [_pattern(f"{run[:gap]}x{run[gap + 1 :]}", at, k) for gap in gaps]
    if need == 2:
        return Pattern.OPEN_THREE if Pattern.OPEN_FOUR in next_ones else Pattern.THREE
    ways = next_ones.count(Pattern.OPEN_THREE)
    return Pattern.WIDE_TWO if ways >= 3 else Pattern.OPEN_TWO if ways else Pattern.TWO
