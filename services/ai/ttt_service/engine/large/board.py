"""A position as the searches see it: each side's live lines, by how many marks they need."""

from dataclasses import dataclass

from ttt_service.engine.large.grid import Grid, grid_of
from ttt_shared import Position
from ttt_shared.position import EMPTY


@dataclass(slots=True)
class Board:
    """A position from the view of the side to move. It is never changed once made.

    A line is *live* for a side while the other has no mark on it. `mine[n]` is the set of the
    mover's live lines that need n more marks, and `theirs[n]` is the opponent's. So `mine[1]`
    wins now, `theirs[1]` must be blocked, and a mark on one of `mine[2]` makes a threat.
    """

    grid: Grid
    mine: list[int]
    theirs: list[int]
    my_marks: int
    their_marks: int
    empty: int

    @staticmethod
    def of(position: Position) -> "Board":
        shape, grid = position.shape, grid_of(position.shape)
        untouched = [0] * shape.k + [grid.all_lines]
        board = Board(grid, untouched, untouched, 0, 0, (1 << shape.size) - 1)
        for square, cell in enumerate(position.cells):
            if cell == position.to_move:
                board = board.play(square).passed()
            elif cell != EMPTY:
                board = board.passed().play(square)
        return board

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
        while lines:  # `members`, written out because this is the engine's hottest loop
            line = lines.bit_length() - 1
            squares |= squares_of[line]
            lines ^= 1 << line
        return squares & self.empty
