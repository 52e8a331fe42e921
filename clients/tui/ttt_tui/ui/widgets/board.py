"""The board, as one widget that repaints only the squares that change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ttt_shared import CLASSIC, Mark, Position, RulesError
from ttt_shared.game import square_name, square_named
from ttt_shared.goal import EMPTY
from ttt_shared.position import fouls
from ttt_tui.phrases.places import has_coordinates
from ttt_tui.ui.widgets.layout import BoardLayout, has_stones
from ttt_tui.ui.widgets.square import Label, Square, draw_square
from ttt_tui.ui.widgets.stone import Edges, draw_point

_INKS = ("x", "o", "winning", "block-winning", "faint", "rule", "cursor", "block-cursor", "star")
_LABEL_INKS = ("win", "draw", "loss", "unknown")
_COACH_INKS = ("lit-x", "lit-o", "tinted-x", "tinted-o", "played", "forbidden", "to-come")
_GROUNDS = ("plain", "hover", "last", "good")
_LIGHTING_SECONDS = 0.45
_LONGEST_NAME = 3
_fouls = lru_cache(maxsize=8)(fouls)  # they are asked for at every move of the mouse


class Picture(NamedTuple):
    """A position, and what is drawn over it."""

    position: Position
    last: int | None = None
    labels: Mapping[int, Label] = {}
    starred: Collection[int] = ()
    lit: Collection[int] = ()  # what the coach's words are about: marks, and squares still empty
    played: int | None = None  # the move that the coach finds fault with
    imagined: Sequence[int] = ()  # the marks of `position` that were never played, in order
    is_open: bool = False  # whether a mark may be placed now

    @property
    def forbidden(self) -> Collection[int]:
        return _fouls(self.position)


class BoardView(Widget, can_focus=True):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"board--{part}" for part in (*_INKS, "underline", *_LABEL_INKS, *_COACH_INKS, *_GROUNDS)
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

    @dataclass
    class Naming(Message):
        """What there is to say of a square's name that is being typed; nothing once it is done."""

        prompt: str

    lighting = var(1.0, init=False)  # how much of the winning line is lit
    is_row_1_at_bottom = var(False, init=False)

    def __init__(self, position: Position, *, takes_moves: bool = True) -> None:
        super().__init__()
        self.can_focus = takes_moves
        self._picture = Picture(position)
        self._cursor = _middle(position)
        self._hovered: int | None = None
        self._board_layout: BoardLayout | None = None
        self._squares: list[Square] = []
        self._drawn: dict[tuple[Square, Edges], list[list[Segment]]] = {}
        self._typed: str | None = None

    def show(self, picture: Picture) -> None:
        before, now = self._picture.position, picture.position
        self._picture = picture
        if now.shape != before.shape:
            self._cursor, self._hovered = _middle(now), None
            self._fit()
            return
        is_won_now = now.outcome.winner and not before.is_over
        if is_won_now and self.can_focus and self.app.animation_level == "full":
            self.set_reactive(BoardView.lighting, 0.0)
            self.animate("lighting", 1.0, duration=_LIGHTING_SECONDS, easing="linear")
        if now.is_over != before.is_over:
            self._refresh_edges()
        self._repaint()

    def point_at(self, index: int) -> None:
        self._refresh_edges()
        self._cursor = index
        self._refresh_edges()
        self._repaint()

    def start_naming(self) -> None:
        self._type("")

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Focus changes none of the board's many styles, so they are not worked out again."""

    def watch_lighting(self) -> None:
        self._repaint()

    def watch_is_row_1_at_bottom(self) -> None:
        self._fit()

    def on_key(self, event: events.Key) -> None:
        """Reads a square's name. Bindings would run too late if its keys came all at once."""
        typed = self._typed
        if typed is None and event.key != "colon":
            return
        event.stop()
        if typed is None:
            self._type("")
        elif event.key == "enter":
            self._type(None)
            try:
                self._choose(square_named(self._picture.position.shape, typed))
            except RulesError as error:
                self.post_message(self.Naming(f"{error}."))
        elif event.key == "backspace":
            self._type(typed[:-1])
        elif event.character and event.character.isalnum():
            self._type((typed + event.character.lower())[: _LONGEST_NAME + 1])
        elif event.key != "space":
            self._type(None)

    def action_move_cursor(self, down: int, right: int) -> None:
        if layout := self._board_layout:
            shape = layout.shape
            row, col = divmod(self._cursor, shape.width)
            row = layout.turned(min(max(layout.turned(row) + down, 0), shape.height - 1))
            self.point_at(row * shape.width + min(max(col + right, 0), shape.width - 1))

    def action_choose_cursor(self) -> None:
        self._choose(self._cursor)

    def action_choose_digit(self, index: int) -> None:
        if self._has_digits:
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
        if self._board_layout is None and y == 0:  # the first frame comes before `on_resize`
            self._lay_out()
        ground = self._style("faint", "plain")
        return Strip(self._line(y)).adjust_cell_length(self.size.width, ground)

    def _type(self, typed: str | None) -> None:
        self._typed = typed
        self.post_message(self.Naming("" if typed is None else f"Square, then Enter: {typed}_"))

    @property
    def _has_digits(self) -> bool:
        """Whether each square shows the key that plays it."""
        return not has_coordinates(self._picture.position.shape)

    @property
    def _is_live(self) -> bool:
        return self.can_focus and not self._picture.position.is_over

    def _refresh_edges(self) -> None:
        """The letter and the number that are lit for the cursor."""
        if (layout := self._board_layout) and layout.has_coordinates:
            x, y, width, height = layout.region_of(self._cursor)
            self.refresh(
                Region(x, layout.origin.y - 1, width, 1), Region(0, y, layout.origin.x, height)
            )

    def _choose(self, index: int) -> None:
        if self._typed is not None:
            self._type(None)
        if self.can_focus and self._board_layout:
            self.point_at(index)
            self.post_message(self.Chosen(index))

    def _hover(self, index: int | None) -> None:
        if index != self._hovered:
            self._hovered = index
            self._repaint()

    def _fit(self) -> None:
        self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        shape = self._picture.position.shape
        self._board_layout = BoardLayout.fit(shape, self.size, self.is_row_1_at_bottom)
        self._squares = self._current_squares()
        self._drawn.clear()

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
        special.update(picture.labels, picture.starred, picture.lit, picture.imagined)
        special.update(picture.forbidden, [picture.played])
        for index in range(len(squares)) if self._has_digits else special:
            if index is not None:
                squares[index] = self._square(index)
        return squares

    def _square(self, index: int) -> Square:
        picture, position = self._picture, self._picture.position
        is_empty = position.cells[index] == EMPTY
        line, is_live = position.outcome.winning_cells, self._is_live
        is_winning = index in sorted(line)[: round(self.lighting * len(line))]
        if index == self._hovered and is_empty and picture.is_open:
            ground = "hover"
        elif is_winning or index in picture.starred:
            ground = "good"
        elif index in (picture.last, picture.played, *picture.imagined[-1:]):
            ground = "plain" if index in picture.lit else "last"
        else:
            ground = "plain"
        return Square(
            mark=None if is_empty else Mark(position.cells[index]),
            digit=str(index + 1) if is_live and self._has_digits else "",
            label=picture.labels.get(index),
            imagined=picture.imagined.index(index) + 1 if index in picture.imagined else 0,
            is_lit=index in picture.lit,
            is_forbidden=index in picture.forbidden,
            is_starred=index in picture.starred,
            is_played=index == picture.played,
            is_last=index == picture.last,
            is_winning=is_winning,
            has_cursor=is_live and index == self._cursor,
            ground=ground,
        )

    def _line(self, y: int) -> list[Segment]:
        layout = self._board_layout
        if layout is None:
            return []
        shape, rule = layout.shape, self._style("rule", "plain")
        columns = range(shape.width)
        lit_row, lit_col = divmod(self._cursor, shape.width) if self._is_live else (None, None)
        line = [self._coordinate(" " * layout.origin.x)]
        if y == layout.origin.y - 1 and layout.has_coordinates:
            for col in columns:
                letter = f"{square_name(shape, col)[0]:^{layout.cell_width}}" + " " * layout.rule
                line.append(self._coordinate(letter, is_lit=col == lit_col))
            return line

        row, down = divmod(y - layout.origin.y, layout.cell_height + layout.rule)
        is_rule = down == layout.cell_height
        if not 0 <= row < shape.height - is_rule:
            return []
        if is_rule:
            return [*line, Segment("┼".join("─" * layout.cell_width for _ in columns), rule)]

        row_edge, row = (row > 0) + (row == shape.height - 1), layout.turned(row)
        if layout.has_coordinates and down == (layout.cell_height - 1) // 2:
            line = [self._coordinate(f"{row + 1} ".rjust(layout.origin.x), is_lit=row == lit_row)]
        for col in columns:
            if col and layout.rule:
                line.append(Segment("│", rule))
            edges = row_edge, (col > 0) + (col == shape.width - 1)
            line += self._draw(self._squares[row * shape.width + col], edges, layout)[down]
        return list(Segment.simplify(line))

    def _coordinate(self, text: str, *, is_lit: bool = False) -> Segment:
        return Segment(text, self._style("cursor" if is_lit else "faint", "plain"))

    def _draw(self, square: Square, edges: Edges, layout: BoardLayout) -> list[list[Segment]]:
        if (square, edges) not in self._drawn:
            size = layout.cell_width, layout.cell_height
            rows = (
                draw_point(square, edges, *size)
                if has_stones(layout.shape)
                else draw_square(square, *size)
            )
            inked = (
                [Segment(text, self._style(ink, square.ground)) for text, ink in row]
                for row in rows
            )
            self._drawn[square, edges] = [list(Segment.simplify(row)) for row in inked]
        return self._drawn[square, edges]

    def _style(self, ink: str, ground: str) -> Style:
        style = self.get_component_rich_style(f"board--{ink}")
        if style.reverse or ground == "plain":
            return style
        beneath = self.get_component_rich_style(f"board--{ground}")
        return style + Style(bgcolor=beneath.bgcolor, reverse=beneath.reverse)


def _middle(position: Position) -> int:
    shape = position.shape
    return shape.height // 2 * shape.width + shape.width // 2
