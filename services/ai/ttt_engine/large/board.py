"""A position as the searches see it: each side's live lines, by how many marks they need.

A *line* is one way to win, as the `Goal` says. Sets of squares and of lines are integers, in which
bit n stands for square n, or line n.

`Board` is freestyle. The other rules are its subclasses, so that it does not pay for them.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import hypot
from typing import ClassVar

from ttt_shared import Mark, Position, Rules, Shape
from ttt_shared.geometry import tracks
from ttt_shared.goal import EMPTY, Goal, flanks
from ttt_shared.position import first_of
from ttt_shared.renju import foul_at

EVERY = -1  # the set with all of its bits on
_SHAPES_KEPT = 16
_FEW_MARKS = 4  # with more, a board is too rarely symmetric to be worth the test


def highest(bits: int) -> int:
    """The highest number in a set."""
    return bits.bit_length() - 1


def members(bits: int) -> list[int]:
    """The numbers in a set, from the highest down."""
    found = []
    while bits:
        number = bits.bit_length() - 1
        found.append(number)
        bits ^= 1 << number
    return found


class Grid:
    """Which squares each line has, and which lines each square is on."""

    def __init__(self, shape: Shape, rules: Rules) -> None:
        self.shape = shape
        self.rules = rules
        self.squares_of: list[int] = []
        self.lines_through = [0] * shape.size
        self.lines_beside = [0] * shape.size  # those that a mark here would make too long
        for track in tracks(shape):
            for places in Goal(shape.k).lines(range(len(track))):
                line = 1 << len(self.squares_of)
                self.squares_of.append(sum(1 << track[at] for at in places))
                for at in places:
                    self.lines_through[track[at]] |= line
                for at in flanks(places, len(track)):
                    self.lines_beside[track[at]] |= line
        self.all_lines = (1 << len(self.squares_of)) - 1
        self.most_lines_on_a_pair = min(shape.k - 1, max(shape.width, shape.height) - shape.k + 1)
        self.centrality = [  # from 1 at the centre down towards 0
            1 / (1 + hypot(row - (shape.height - 1) / 2, col - (shape.width - 1) / 2))
            for row in range(shape.height)
            for col in range(shape.width)
        ]
        self._left_edge = sum(1 << square for square in range(0, shape.size, shape.width))

    def around(self, squares: int) -> int:
        """The squares and their neighbours."""
        width, left, whole = self.shape.width, self._left_edge, (1 << self.shape.size) - 1
        across = (squares | (squares & ~left) >> 1 | squares << 1 & ~left) & whole
        return (across | across << width | across >> width) & whole


@lru_cache(_SHAPES_KEPT)
def grid_of(shape: Shape, rules: Rules) -> Grid:
    return Grid(shape, rules)


@dataclass(slots=True)
class Board:
    """A position from the view of the side to move. It is never changed once made.

    A line is *live* for a side while the other has no mark on it. `mine[n]` is the set of the
    mover's live lines that need n more marks, and `theirs[n]` is the opponent's. So `mine[1]`
    wins now, `theirs[1]` must be blocked, and a mark on one of `mine[2]` makes a threat.
    """

    # What a proof may rest on under these rules.
    marks_never_hurt: ClassVar[bool] = True  # a side is no worse off with one more mark
    zones_hold: ClassVar[bool] = True  # a mark outside a proof's zone cannot spoil it
    has_fouls: ClassVar[bool] = False  # an empty square may be forbidden

    grid: Grid
    mine: list[int]
    theirs: list[int]
    my_marks: int
    their_marks: int
    empty: int

    @staticmethod
    def of(position: Position) -> "Board":
        shape, grid = position.shape, grid_of(position.shape, position.rules)
        untouched = [0] * shape.k + [grid.all_lines]
        start = grid, untouched, untouched, 0, 0, (1 << shape.size) - 1
        board = Board(*start)
        if position.rules is Rules.EXACT:
            board = _ExactBoard(*start)
        elif position.rules is Rules.RENJU:
            board = _RenjuBoard(*start, position.to_move is first_of(position), EMPTY * shape.size)
        for square, cell in enumerate(position.cells):
            if cell == position.to_move:
                board = board.play(square).passed()
            elif cell != EMPTY:
                board = board.passed().play(square)
        return board

    @property
    def is_restricted(self) -> bool:
        """Whether the mover is the side that some moves are forbidden to."""
        return False

    def legal(self, squares: int) -> int:
        """Those of some empty squares that the mover may take."""
        return squares

    def legal_among(self, squares: list[int]) -> list[int]:
        return squares

    def play(self, square: int) -> "Board":
        """The board after a move, from the view of the other side."""
        through = self.grid.lines_through[square]
        advanced, surviving = self.mine.copy(), self.theirs.copy()
        for need in range(1, len(advanced)):
            if marked := advanced[need] & through:
                advanced[need] ^= marked
                advanced[need - 1] |= marked
            if blocked := surviving[need] & through:
                surviving[need] ^= blocked
        mark = 1 << square
        return Board(
            self.grid,
            surviving,
            advanced,
            self.their_marks,
            self.my_marks | mark,
            self.empty ^ mark,
        )

    def passed(self) -> "Board":
        """The same marks with the other side to move, to ask what that side threatens."""
        return Board(self.grid, self.theirs, self.mine, self.their_marks, self.my_marks, self.empty)

    def gaps(self, lines: int) -> int:
        """The empty squares on a set of lines."""
        squares_of = self.grid.squares_of
        squares = 0
        while lines:  # `members`, written out because this runs at almost every position
            line = lines.bit_length() - 1
            squares |= squares_of[line]
            lines ^= 1 << line
        return squares & self.empty


@dataclass(slots=True)
class _ExactBoard(Board):
    """A mark kills those of its own side's lines that it lies beside. So it can hurt its owner."""

    marks_never_hurt: ClassVar[bool] = False

    def play(self, square: int) -> Board:
        after, kept = Board.play(self, square), ~self.grid.lines_beside[square]
        theirs = [lines & kept for lines in after.theirs]
        return _ExactBoard(
            self.grid, after.mine, theirs, after.my_marks, after.their_marks, after.empty
        )

    def passed(self) -> Board:
        return _ExactBoard(
            self.grid, self.theirs, self.mine, self.their_marks, self.my_marks, self.empty
        )


@dataclass(slots=True)
class _RenjuBoard(Board):
    """Any mark, however far off, may change what is forbidden. `cells` has first's as X."""

    marks_never_hurt: ClassVar[bool] = False
    zones_hold: ClassVar[bool] = False
    has_fouls: ClassVar[bool] = True

    is_first: bool
    cells: str

    @property
    def is_restricted(self) -> bool:
        return self.is_first

    def legal(self, squares: int) -> int:
        if not self.is_first:
            return squares
        overlines = self._amid_a_run()
        for square in members(squares):
            through = self.grid.lines_through[square]
            is_suspect = (
                (self.mine[2] & through).bit_count() >= 2
                or (self.mine[3] & through).bit_count() >= 4  # an open three is two lines
                or overlines >> square & 1
            )
            if is_suspect and foul_at(self.grid.shape, self.cells, square, Mark.X):
                squares ^= 1 << square
        return squares

    def legal_among(self, squares: list[int]) -> list[int]:
        legal = self.legal(sum(1 << square for square in squares))
        return [square for square in squares if legal >> square & 1]

    def play(self, square: int) -> Board:
        after = Board.play(self, square)
        kept = ~self.grid.lines_beside[square] if self.is_first else EVERY
        mark = Mark.X if self.is_first else Mark.O
        return _RenjuBoard(
            self.grid,
            after.mine,
            [lines & kept for lines in after.theirs],
            after.my_marks,
            after.their_marks,
            after.empty,
            not self.is_first,
            self.cells[:square] + mark + self.cells[square + 1 :],
        )

    def passed(self) -> Board:
        turned = self.theirs, self.mine, self.their_marks, self.my_marks
        return _RenjuBoard(self.grid, *turned, self.empty, not self.is_first, self.cells)

    def _amid_a_run(self) -> int:
        """With three marks in a row on one side, and one on the other, as every overline has."""
        width, marks, squares = self.grid.shape.width, self.my_marks, 0
        for step in 1, width - 1, width, width + 1:
            starts = marks & marks >> step & marks >> 2 * step
            squares |= starts >> step & marks << step | starts << 3 * step & marks >> step
        return squares


def distinct(board: Board, moves: list[int]) -> list[int]:
    """The moves, in order, without those that mirror an earlier one."""
    images = symmetries(board)
    if len(images) == 1:
        return moves
    kept = []
    mirrored = set()
    for move in moves:
        if move not in mirrored:
            kept.append(move)
            for image in images:
                mirrored.add(image[move])
    return kept


def symmetries(board: Board) -> list[list[int]]:
    """The turns and flips that leave the board as it is. The first moves nothing."""
    images = _images(board.grid.shape.width, board.grid.shape.height)
    if (board.my_marks | board.their_marks).bit_count() > _FEW_MARKS:
        return images[:1]
    for marks in board.my_marks, board.their_marks:
        for square in members(marks):
            images = [image for image in images if marks >> image[square] & 1]
    return images


@lru_cache(_SHAPES_KEPT)
def _images(width: int, height: int) -> list[list[int]]:
    """For each turn or flip of the board, where it sends each square."""
    squares = list(range(width * height))
    row_starts = squares[::width]
    flipped = [start + col for start in reversed(row_starts) for col in range(width)]
    images = [squares, squares[::-1], flipped, flipped[::-1]]
    if width == height:
        transposed = [start + col for col in range(width) for start in row_starts]
        images += [[image[square] for square in transposed] for image in images]
    return images
