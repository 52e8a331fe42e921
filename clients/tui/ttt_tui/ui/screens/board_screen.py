"""A game on a board, with a panel beside it where there is room. Most screens are built on this."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widgets import Static

from ttt_shared import Position, Rules, Shape
from ttt_shared.game import Game, why_forbidden
from ttt_shared.goal import EMPTY
from ttt_shared.position import foul_of
from ttt_shared.shape import MAX_PLAYED_SIDE
from ttt_shared.terms import Result
from ttt_tui.phrases.places import has_coordinates
from ttt_tui.session import Session
from ttt_tui.ui.labels import MUTED, board_name, goal_name
from ttt_tui.ui.screens.base import NARROW, BaseScreen
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.board import BoardView, Picture
from ttt_tui.ui.widgets.layout import smallest_size
from ttt_tui.ui.widgets.moves import MoveList, MovePicked

_PANEL_WIDTHS = (29, 46)
_ROWS_FOR_FAILURE = 6
_ROWS_FOR_LEGEND = 4
_LONG_HEADING = 56  # in a narrower column, a review's heading may take two rows
_TALL = 24
_MORE = " (a: more)"


class Scene(NamedTuple):
    """All that a screen shows of its state."""

    picture: Picture
    top: Sequence[Sequence[Item]]  # wordings, for ever narrower windows
    status: Content
    legend: Content | None = None  # beneath the board, or else in the panel
    note: str = ""  # short, and always beneath the board
    words: str = ""  # the coach's: in the panel, or else beneath the board
    small_print: str = ""  # after the words, and only in the panel
    facts: Content | None = None  # only in the panel
    signs: Sequence[str] = ()  # beside the moves
    result: Result | None = None
    next_steps: Sequence[Item] = ()
    may_grow: bool = True  # whether the words are worth moving the board for


class BoardScreen(BaseScreen):
    AUTO_FOCUS = "BoardView"
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012
    TAKES_MOVES: ClassVar[bool] = True
    HAS_BOTTOM_BAR: ClassVar[bool] = False
    FACTS_TITLE: ClassVar[str] = "Players"
    BINDINGS: ClassVar[list[BindingType]] = [
        # The arrows get here only when the board has no cursor to move.
        Binding("comma,left,h", "step(-1)", show=False, key_display=",", tooltip="One move back"),
        Binding("full_stop,right,l", "step(1)", show=False, key_display=".", tooltip="One move on"),
        Binding("home", "go_to(0)", show=False, tooltip="Go to the start"),
        Binding("end", "go_to_end", show=False, tooltip="Go to the end"),
        Binding("colon", "name_square", show=False, tooltip="Play a square by its name"),
        Binding("y", "copy_game", show=False, tooltip="Copy the game"),
        Binding("a", "read_all", show=False, tooltip="Read all of the coach's words"),
    ]

    aside = var("", init=False)  # a remark that stays until the board changes

    def __init__(self, session: Session, game: Game, step: int | None = None) -> None:
        super().__init__(session)
        self.game = game
        self.step = len(game.moves) if step is None else step
        self.board = BoardView(self.position, takes_moves=self.TAKES_MOVES)
        self.board.set_reactive(BoardView.is_row_1_at_bottom, session.is_row_1_at_bottom)
        self.bottom_bar = Bar("score")
        self._top, self._next_steps = Bar("top"), Bar("next")
        self._legend = Static(id="legend")
        self._caption, self._moves = Static(id="caption"), MoveList()
        self._facts, self._words = Static(id="facts"), Static(id="words")
        self._facts.border_title, self._words.border_title = self.FACTS_TITLE, "Coach"
        self._side = Vertical(id="side")
        self._has_more = False  # whether there was more to say than fitted beneath the board
        self._lit_by: dict[str, Sequence[int]] = {}  # the marks that an aside is about

    @property
    def shown(self) -> Game:
        """The game up to the move on the board."""
        return self.game.until(self.step)

    @property
    def position(self) -> Position:
        return self.game.positions[self.step]

    @property
    def shape(self) -> Shape:
        return self.game.shape

    @property
    def needed_size(self) -> Size:
        board = smallest_size(self.shape)
        return Size(board.width, board.height + 3 + self._has_bottom_bar)

    @property
    def has_panel(self) -> bool:
        beside = self.size.width - smallest_size(self.shape).width
        return self.size.width >= NARROW and beside >= _PANEL_WIDTHS[0]

    @property
    def help_board(self) -> tuple[Shape, Rules]:
        return self.shape, self.game.rules

    @property
    def board_title(self) -> Item:
        return Item(board_name(self.shape, self.game.rules))

    @property
    def short_board_title(self) -> Item:
        return Item(goal_name(self.shape, self.game.rules))

    def scene(self) -> Scene:
        raise NotImplementedError

    def choose(self, square: int) -> None:
        """The player has chosen a square, by key or by mouse."""

    def allows(self, position: Position, square: int) -> bool:
        """Whether the square can be played. If not, the screen says why."""
        if position.is_over:
            self.aside = "This game is over."
        elif position.cells[square] != EMPTY:
            self.aside = "That square is taken."
        elif foul := foul_of(position, square, position.to_move):
            why = why_forbidden(position.shape, square, foul)
            self._lit_by = {why: foul.cells}
            self.aside = why
        else:
            return True
        return False

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        if has_coordinates(self.shape):
            edge = "top" if self.session.is_row_1_at_bottom else "bottom"
            yield self.command(f"Put row 1 at the {edge}", "turn_board_over")

    def compose_page(self) -> ComposeResult:
        yield self._top
        with Horizontal(id="middle"):
            with Vertical():
                yield from (self.board, self._legend, self._caption, self._next_steps)
            yield self._side
        yield from (self._failure, self.bottom_bar)

    def compose_panel(self) -> ComposeResult:
        yield from ()

    def put(self, game: Game, step: int | None = None) -> None:
        """Show another game, or this one after a change."""
        is_new_shape = game.shape != self.shape
        self.game, self.step = game, len(game.moves) if step is None else step
        self.set_reactive(BoardScreen.aside, "")
        if is_new_shape:
            self.fit_window()
        self.draw()

    def step_wordings(self, title: str) -> list[list[Item]]:
        name, total = Item(title, is_strong=True), len(self.game.moves)
        steps = [
            Item("|◀", "go_to(0)"),
            Item("◀", "step(-1)"),
            Item(f"{self.step:>{len(str(total))}}/{total}"),
            Item("▶", "step(1)"),
            Item("▶|", "go_to_end"),
        ]
        short = self.short_board_title
        return [[name, *steps, self.board_title], [name, *steps, short], [*steps, short]]

    def draw(self) -> None:
        scene = self.scene()
        self.board.show(scene.picture._replace(lit=self._lit_by.get(self.aside, scene.picture.lit)))
        self._top.show(*scene.top)
        note = self.aside or (
            scene.note if self.has_panel else f"{scene.note} {scene.words}".strip()
        )
        has_legend = scene.legend is not None and self._spare_rows >= _ROWS_FOR_LEGEND
        self._legend.display = has_legend
        self._legend.update(scene.legend or "", layout=False)
        self._has_more = not self._draw_caption(scene, note)
        if self.has_panel:
            self._facts.display = scene.facts is not None
            _update(self._facts, scene.facts or Content())
            words = [
                Content(note if self._has_more else ""),
                Content(scene.words),
                Content.styled("" if self.aside and self._has_more else scene.small_print, MUTED),
                Content() if has_legend else scene.legend,
            ]
            _update(self._words, Content("\n").join(filter(None, words)))
            self._moves.show(self.game, self.step, scene.signs)

    def fit_window(self) -> None:
        super().fit_window()
        if self.has_panel and not self._side.children:  # mounted late, for a quicker first frame
            self._side.mount(self._facts, self._words, *self.compose_panel(), self._moves)
        self._side.display = self.has_panel
        self._side.styles.width = self._panel_width
        self.bottom_bar.display = self._has_bottom_bar
        self.set_class(self._spare_rows < _ROWS_FOR_FAILURE, "-cramped")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "name_square":
            return self.TAKES_MOVES
        return super().check_action(action, parameters)

    def watch_aside(self) -> None:
        self.draw()

    def on_screen_resume(self, resume: events.ScreenResume) -> None:
        self.board.is_row_1_at_bottom = self.session.is_row_1_at_bottom

    def on_board_view_chosen(self, chosen: BoardView.Chosen) -> None:
        if self.is_in_view and chosen.index < self.shape.size:
            self.choose(chosen.index)

    def on_board_view_naming(self, naming: BoardView.Naming) -> None:
        self.aside = naming.prompt

    def on_move_picked(self, picked: MovePicked) -> None:
        self.action_go_to(picked.number)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._caption and self._has_more:
            self.action_read_all()

    def action_read_all(self) -> None:
        scene = self.scene()
        self.app.clear_notifications()
        self.tell(
            "\n".join(filter(None, [scene.status.plain, self.aside or scene.note, scene.words]))
        )

    def action_say(self, aside: str) -> None:
        self.aside = aside

    def action_step(self, change: int) -> None:
        self.action_go_to(self.step + change)

    def action_go_to(self, step: int) -> None:
        self.put(self.game, min(max(step, 0), len(self.game.moves)))

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.game.moves))

    def action_name_square(self) -> None:
        self.board.start_naming()

    def action_turn_board_over(self) -> None:
        self.session.turn_board_over()
        self.board.is_row_1_at_bottom = self.session.is_row_1_at_bottom

    def action_copy_game(self) -> None:
        from ttt_shared.game_files import write_game  # slow to import, and seldom needed

        if not self.game.positions[0].cells.strip(EMPTY):
            self.copy(write_game(self.game))
        else:
            self.aside = "This began from a position, so it has no list of moves."

    def copy(self, text: str, remark: str = "") -> None:
        """It is shown too, because some terminals do not let a program copy."""
        self.app.copy_to_clipboard(text)
        self.app.clear_notifications()
        self.tell(f"Copied {text} {remark}".strip())

    @property
    def _has_bottom_bar(self) -> bool:
        return self.HAS_BOTTOM_BAR and self.shape.height <= MAX_PLAYED_SIDE

    @property
    def _spare_rows(self) -> int:
        """The rows left for the caption when the board is at its smallest."""
        return max(self.size.height - self.needed_size.height + 1, 1)

    @property
    def _panel_width(self) -> int:
        least, most = _PANEL_WIDTHS
        beside = self.size.width - smallest_size(self.shape).width
        return min(max(least, self.size.width * 7 // 16), most, beside) if self.has_panel else 0

    def _draw_caption(self, scene: Scene, note: str) -> bool:
        """Whether all of `note` fits. The caption grows only if it must: that moves the board."""
        width = max(self.size.width - self._panel_width, 1)
        spare = self._spare_rows - self._legend.display
        has_steps = bool(scene.next_steps) and spare > 1
        usual = 3 if self.size.height >= _TALL and not self.has_panel else 2
        usual += self._legend.display and width < _LONG_HEADING
        rows, most = min(usual, spare) - has_steps, spare - has_steps
        may_grow = not self.has_panel if self.aside else scene.may_grow  # the panel can take it
        most = most if may_grow else rows
        caption = Content("\n" if note else "").join([scene.status, Content(note)])
        if caption.get_height({}, width) > rows:
            gap = " " if scene.status.plain.endswith((".", "!")) else ". "
            caption = Content(gap if note else "").join([scene.status, Content(note)])
        if not (is_whole := caption.get_height({}, width) <= most):
            caption = scene.status if self.has_panel else _shortened(caption, width, most)
        self._caption.styles.height = min(max(rows, caption.get_height({}, width)), most)
        self._caption.set_classes(f"-{scene.result}" if scene.result else "")
        self._caption.update(caption, layout=False)
        self._next_steps.display = has_steps
        keyless = [item._replace(key="", gap=0) for item in scene.next_steps]
        self._next_steps.show(scene.next_steps, keyless, keyless[:2])
        return is_whole


def _shortened(text: Content, width: int, rows: int) -> Content:
    """As much of its start as fits, and the key that gives the rest."""
    tries = (text.truncate(kept, ellipsis=True) + _MORE for kept in range(width * rows, 0, -1))
    return next((each for each in tries if each.get_height({}, width) <= rows), text)


def _update(widget: Static, content: Content) -> None:
    """Laying out is slow, so it is done only for text that needs another number of rows."""
    old, width = widget.content, max(widget.size.width, 1)
    if not (isinstance(old, Content) and old.is_same(content)):
        has_grown = content.get_height({}, width) != widget.size.height
        widget.update(content, layout=has_grown)
