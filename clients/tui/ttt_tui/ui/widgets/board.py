"""The board, as one widget that repaints only the squares that change."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.position import EMPTY
from ttt_tui.phrases.places import column_letter
from ttt_tui.ui.widgets.layout import BoardLayout
from ttt_tui.ui.widgets.square import Label, Square, draw_square

_INKS = ("x", "o", "winning", "block-winning", "faint", "rule", "cursor", "block-cursor", "star")
_LABEL_INKS = ("win", "draw", "loss", "unknown")
_GROUNDS = ("plain", "hover", "last", "lit")


@dataclass(frozen=True)
class Picture:
    """A position, and what is drawn over it."""

    position: Position
    last: int | None = None
    labels: Mapping[int, Label] = field(default_factory=dict)
    starred: Collection[int] = ()
    lit: Collection[int] = ()
    is_open: bool = False  # whether a mark may be placed now


class BoardView(Widget, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"board--{part}" for part in (*_INKS, *_LABEL_INKS, *_GROUNDS)
    }
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move_cursor(-1, 0)"),
        Binding("down,j", "move_cursor(1, 0)"),
        Binding("left,h", "move_cursor(0, -1)"),
        Binding("right,l", "move_cursor(0, 1)"),
        Binding("enter,space", "choose_cursor"),
        *(Binding(str(index + 1), f"choose_digit({index})") for index in range(CLASSIC.size)),
    ]

    @dataclass
    class Chosen(Message):
        """By key or by mouse. Whether the square can be played is not the widget's business."""

        index: int

    def __init__(self, position: Position, *, takes_moves: bool = True) -> None:
        super().__init__()
        self.can_focus = takes_moves
        self._picture = Picture(position)
        self._cursor = _middle(position)
        self._hovered: int | None = None
        self._board_layout: BoardLayout | None = None
        self._squares: list[Square] = []
        self._drawn: dict[Square, list[list[Segment]]] = {}

    @property
    def is_compact(self) -> bool:
        """Whether squares are too small for words."""
        return self._board_layout is not None and self._board_layout.cell_height == 1

    def show(self, picture: Picture) -> None:
        is_new_shape = picture.position.shape != self._picture.position.shape
        self._picture = picture
        if is_new_shape:
            self._cursor, self._hovered = _middle(picture.position), None
            self._fit()
        else:
            self._repaint()

    def point_at(self, index: int) -> None:
        self._cursor = index
        self._repaint()

    def action_move_cursor(self, down: int, right: int) -> None:
        shape = self._picture.position.shape
        row, col = divmod(self._cursor, shape.width)
        row = min(max(row + down, 0), shape.height - 1)
        self.point_at(row * shape.width + min(max(col + right, 0), shape.width - 1))

    def action_choose_cursor(self) -> None:
        self._choose(self._cursor)

    def action_choose_digit(self, index: int) -> None:
        if self._picture.position.shape == CLASSIC:
            self._choose(index)

    def on_click(self, event: events.Click) -> None:
        index = self._board_layout.index_at(event.offset) if self._board_layout else None
        if index is not None and event.button == 1:
            self._choose(index)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._board_layout.index_at(event.offset) if self._board_layout else None)

    def on_leave(self) -> None:
        self._hover(None)

    def on_resize(self) -> None:
        self._fit()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn.clear()

    def render_line(self, y: int) -> Strip:
        ground = self._style("faint", "plain")
        return Strip(self._line(y)).adjust_cell_length(self.size.width, ground)

    def _choose(self, index: int) -> None:
        if self.can_focus and self._board_layout:
            self.point_at(index)
            self.post_message(self.Chosen(index))

    def _hover(self, index: int | None) -> None:
        if index != self._hovered:
            self._hovered = index
            self._repaint()

    def _fit(self) -> None:
        self._board_layout = BoardLayout.fit(self._picture.position.shape, self.size)
        self._squares = self._current_squares()
        self._drawn.clear()
        self.refresh()

    def _repaint(self) -> None:
        before, self._squares = self._squares, self._current_squares()
        if self._board_layout:
            changed = [index for index, old in enumerate(before) if old != self._squares[index]]
            if changed:
                self.refresh(*map(self._board_layout.region_of, changed))

    def _current_squares(self) -> list[Square]:
        picture, position = self._picture, self._picture.position
        plain = {EMPTY: Square(), "X": Square(Mark.X), "O": Square(Mark.O)}
        squares = [plain[cell] for cell in position.cells]
        # On a large board nearly all squares are plain, so only the others are worked out.
        special = {self._cursor, self._hovered, picture.last, *position.outcome.winning_cells}
        special.update(picture.labels, picture.starred, picture.lit)
        for index in range(CLASSIC.size) if position.shape == CLASSIC else special:
            if index is not None:
                squares[index] = self._square(index)
        return squares

    def _square(self, index: int) -> Square:
        picture, position = self._picture, self._picture.position
        is_empty = position.cells[index] == EMPTY
        is_winning = index in position.outcome.winning_cells
        is_live = self.can_focus and not position.is_over
        if index == self._hovered and is_empty and picture.is_open:
            ground = "hover"
        elif is_winning or index in picture.lit or index in picture.starred:
            ground = "lit"
        else:
            ground = "last" if index == picture.last else "plain"
        return Square(
            mark=None if is_empty else Mark(position.cells[index]),
            digit=str(index + 1) if is_live and position.shape == CLASSIC else "",
            label=picture.labels.get(index),
            is_starred=index in picture.starred,
            is_last=index == picture.last,
            is_winning=is_winning,
            has_cursor=is_live and index == self._cursor,
            ground=ground,
        )

    def _line(self, y: int) -> list[Segment]:
        layout = self._board_layout
        if layout is None:
            return []
        faint, rule = self._style("faint", "plain"), self._style("rule", "plain")
        columns = range(layout.shape.width)
        indent = Segment(" " * layout.origin.x, faint)
        if y == layout.origin.y - 1 and layout.has_coordinates:
            letters = [f"{column_letter(col):^{layout.cell_width}}" for col in columns]
            return [indent, Segment((" " * layout.rule).join(letters), faint)]

        row, down = divmod(y - layout.origin.y, layout.cell_height + layout.rule)
        is_rule = down == layout.cell_height
        if not 0 <= row < layout.shape.height - is_rule:
            return []
        if is_rule:
            return [indent, Segment("┼".join("─" * layout.cell_width for _ in columns), rule)]

        if layout.has_coordinates and down == (layout.cell_height - 1) // 2:
            indent = Segment(f"{row + 1} ".rjust(layout.origin.x), faint)
        line = [indent]
        for col in columns:
            if col and layout.rule:
                line.append(Segment("│", rule))
            line += self._draw(self._squares[row * layout.shape.width + col], layout)[down]
        return list(Segment.simplify(line))

    def _draw(self, square: Square, layout: BoardLayout) -> list[list[Segment]]:
        if square not in self._drawn:
            self._drawn[square] = [
                [Segment(text, self._style(ink, square.ground)) for text, ink in runs]
                for runs in draw_square(square, layout.cell_width, layout.cell_height)
            ]
        return self._drawn[square]

    def _style(self, ink: str, ground: str) -> Style:
        style = self.get_component_rich_style(f"board--{ink}")
        if style.reverse or ground == "plain":
            return style
        beneath = self.get_component_rich_style(f"board--{ground}")
        return style + Style(bgcolor=beneath.bgcolor, reverse=beneath.reverse)


def _middle(position: Position) -> int:
    shape = position.shape
    return shape.height // 2 * shape.width + shape.width // 2
