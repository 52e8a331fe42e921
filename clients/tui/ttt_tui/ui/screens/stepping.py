"""Stepping through a game. Replay, review and explore are all built on this."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from ttt_shared import Position, Shape
from ttt_shared.game import Game
from ttt_tui.session import Session
from ttt_tui.ui.labels import board_name
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.board import BoardView, Picture

STEP_BINDINGS: list[BindingType] = [
    Binding("escape", "back", "Back", tooltip="Back"),
    # The arrows get here only when the board has no cursor to move.
    Binding("comma,left,h", "step(-1)", show=False, key_display=",", tooltip="One move back"),
    Binding("full_stop,right,l", "step(1)", show=False, key_display=".", tooltip="One move on"),
    Binding("home", "go_to(0)", show=False, tooltip="Go to the start"),
    Binding("end", "go_to_end", show=False, tooltip="Go to the end"),
]


class SteppingScreen(BaseScreen):
    TAKES_MOVES: ClassVar[bool] = False

    step = var(0, init=False, always_update=True)

    def __init__(self, session: Session, game: Game, step: int | None = None) -> None:
        super().__init__(session)
        self.game = game
        self.set_reactive(SteppingScreen.step, len(game.moves) if step is None else step)
        self._steps, self._caption = Bar("top"), Static(id="caption")
        self._board = BoardView(self.position, takes_moves=self.TAKES_MOVES)

    @property
    def shown(self) -> Game:
        """The game up to the move on the board."""
        return self.game.until(self.step)

    @property
    def position(self) -> Position:
        return self.game.positions[self.step]

    @property
    def shape(self) -> Shape:
        return self.position.shape

    def compose_page(self) -> ComposeResult:
        yield self._steps
        with Horizontal(id="middle"):
            yield self._board
            with Vertical(id="side"):
                yield self.side_panel()
        yield self._caption
        yield self._failure

    def side_panel(self) -> Widget:
        raise NotImplementedError

    def show(self, title: str, picture: Picture, caption: Content) -> None:
        name, total = Item(title, is_strong=True), len(self.game.moves)
        steps = [
            Item("|◀", "go_to(0)"),
            Item("◀", "step(-1)"),
            Item(f"{self.step:>{len(str(total))}}/{total}"),
            Item("▶", "step(1)"),
            Item("▶|", "go_to_end"),
        ]
        self._steps.show(
            [name, *steps, Item(board_name(self.shape))],
            [name, *steps, Item(f"{self.shape.k} in a row")],
            [*steps, Item(f"{self.shape.k} in a row")],
        )
        self._board.show(picture)
        self._caption.update(caption, layout=False)

    def validate_step(self, step: int) -> int:
        return min(max(step, 0), len(self.game.moves))

    def watch_step(self) -> None:
        self.draw()

    def action_step(self, change: int) -> None:
        self.action_go_to(self.step + change)

    def action_go_to(self, step: int) -> None:
        self.step = step

    def action_go_to_end(self) -> None:
        self.action_go_to(len(self.game.moves))
