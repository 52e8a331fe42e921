"""Where a board's squares go in a given space."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from ttt_shared import Shape
from ttt_tui.phrases.places import has_coordinates

# A square's width and height, and the width of the lines between squares. Largest first.
_SCALES = (
    (27, 13, 1),
    (23, 11, 1),
    (19, 9, 1),
    (15, 7, 1),
    (11, 5, 1),
    (9, 3, 1),
    (6, 2, 1),
    (3, 1, 1),
    (3, 1, 0),
    (2, 1, 0),
)
# A large board has stones where its lines cross. A character is about twice as high as wide.
_STONE_SCALES = ((10, 5, 0), (6, 3, 0), (4, 2, 0), (2, 1, 0))
_LEAST_SIDE_FOR_STONES = 8
_NUMBERS_WIDTH = 3
_ROOMY = 20  # a board with more rows than this can afford a blank one above and below


class BoardLayout(NamedTuple):
    """`origin` is the top left corner of the top left square."""

    shape: Shape
    cell_width: int
    cell_height: int
    rule: int
    origin: Offset
    is_row_1_at_bottom: bool

    @classmethod
    def fit(
        cls, shape: Shape, space: Size, is_row_1_at_bottom: bool = False
    ) -> "BoardLayout | None":
        """The largest grid that fits, centred."""
        for scale in _STONE_SCALES if has_stones(shape) else _SCALES:
            width, height = _extent(shape, *scale)
            air = 2 if height > _ROOMY and scale != _SCALES[-1] else 0
            if width <= space.width and height + air <= space.height:
                corner = Offset((space.width - width) // 2, (space.height - height + 1) // 2)
                return cls(shape, *scale, corner + _margin(shape), is_row_1_at_bottom)
        return None

    @property
    def has_coordinates(self) -> bool:
        return has_coordinates(self.shape)

    def turned(self, row: int) -> int:
        """Where a row is drawn, or which is drawn there. 3×3 names its rows by their places."""
        is_turned = self.is_row_1_at_bottom and self.has_coordinates
        return self.shape.height - 1 - row if is_turned else row

    def region_of(self, index: int) -> Region:
        row, col = self.turned(index // self.shape.width), index % self.shape.width
        x, y = col * (self.cell_width + self.rule), row * (self.cell_height + self.rule)
        return Region(x, y, self.cell_width, self.cell_height).translate(self.origin)

    def index_at(self, point: Offset) -> int | None:
        """None on the lines between squares, and off the board."""
        col, across = divmod(point.x - self.origin.x, self.cell_width + self.rule)
        row, down = divmod(point.y - self.origin.y, self.cell_height + self.rule)
        on_board = 0 <= col < self.shape.width and 0 <= row < self.shape.height
        if on_board and across < self.cell_width and down < self.cell_height:
            return self.turned(row) * self.shape.width + col
        return None


def has_stones(shape: Shape) -> bool:
    return max(shape.width, shape.height) >= _LEAST_SIDE_FOR_STONES


def smallest_size(shape: Shape) -> Size:
    return _extent(shape, *_SCALES[-1])


def _margin(shape: Shape) -> Offset:
    """Room for the numbers and letters."""
    return Offset(_NUMBERS_WIDTH, 1) if has_coordinates(shape) else Offset(0, 0)


def _extent(shape: Shape, cell_width: int, cell_height: int, rule: int) -> Size:
    margin = _margin(shape)
    return Size(
        margin.x + shape.width * (cell_width + rule) - rule,
        margin.y + shape.height * (cell_height + rule) - rule,
    )
