"""What every full screen shares: its footer, palette commands, retry and least size."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from ttt_shared import CLASSIC, Shape
from ttt_tui.sitting import Sitting
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.failure import Failure
from ttt_tui.ui.widgets.grid import smallest_size
from ttt_tui.ui.widgets.notice import Notice

_LEAST = Size(36, 12)
_NARROW = 70
_ROWS_AROUND_BOARD = 4
_ROWS_FOR_FAILURE = 5
_ALWAYS_IN_FOOTER = (Item("Help", "help", "?"), Item("Menu", "app.command_palette", "^p"))


class Page(Screen[None]):
    """A binding with a `tooltip` is also a palette command, under that name."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?", tooltip="Help"),
        Binding("t", "retry", show=False, tooltip="Retry: ask the service again"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.failure: str | None = None

    @property
    def shape(self) -> Shape:
        """The board that must fit."""
        return CLASSIC

    @property
    def is_narrow(self) -> bool:
        return self.size.width < _NARROW

    @property
    def is_open(self) -> bool:
        """False once it has been left. Replies may still come after that."""
        return self.is_attached and self.app.is_running and self in self.app.screen_stack

    @property
    def is_in_view(self) -> bool:
        return self.is_active and not self.has_class("-too-small")

    def compose(self) -> ComposeResult:
        yield Static(id="too-small")
        yield from self.compose_page()
        yield Notice()
        yield Bar("footer")

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Show the current state."""
        raise NotImplementedError

    def try_again(self) -> None:
        """Repeat whatever ended in `failure`."""
        raise NotImplementedError

    def is_offered(self, action: str) -> bool:
        """Whether the footer and the palette list an action now."""
        return action != "retry" or bool(self.failure)

    def commands(self) -> Iterator[SystemCommand]:
        for binding in self._offered_bindings():
            if binding.tooltip:
                key = self.app.get_key_display(binding)
                yield self.command(f"{binding.tooltip} ({key})", binding.action)

    def command(self, title: str, action: str) -> SystemCommand:
        return SystemCommand(title, "", lambda: self.call_later(self.run_action, action))

    def redraw(self) -> None:
        if not self.is_open:
            return
        self._fit_window()
        self.draw()
        self._draw_footer()
        self.query_one(Failure).show(self.failure)
        for notice in self.sitting.store.take_notices():
            self.tell(notice)

    def tell(self, message: str) -> None:
        """On whichever page is on top by now."""
        if self.app.is_running:
            page = next(each for each in reversed(self.app.screen_stack) if isinstance(each, Page))
            page.call_later(lambda: page.query_one(Notice).add(message))

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def action_help(self) -> None:
        from ttt_tui.ui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen())

    def action_retry(self) -> None:
        if self.failure:
            self.sitting.connection.look_again()
            self.try_again()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def _offered_bindings(self) -> Sequence[Binding]:
        bindings = (*self.BINDINGS, *Page.BINDINGS)
        return [
            each for each in bindings if isinstance(each, Binding) and self.is_offered(each.action)
        ]

    def _draw_footer(self) -> None:
        """Keys drop off the end until the rest fit. The menu has them all."""
        items = [
            Item(binding.description, binding.action, self.app.get_key_display(binding))
            for binding in self._offered_bindings()
            if binding.show and binding.action != "help"
        ]
        counts = range(len(items), -1, -1)
        self.query_one("#footer", Bar).show(*([*items[:n], *_ALWAYS_IN_FOOTER] for n in counts))

    def _fit_window(self) -> None:
        board, (width, height) = smallest_size(self.shape), self.size
        spare_rows = height - board.height - _ROWS_AROUND_BOARD
        needed = Size(
            max(_LEAST.width, board.width), max(_LEAST.height, board.height + _ROWS_AROUND_BOARD)
        )
        too_small = width < needed.width or height < needed.height
        self.set_class(too_small, "-too-small")
        self.set_class(width < _LEAST.width or height < _LEAST.height, "-tiny")
        self.set_class(self.is_narrow, "-narrow")
        self.set_class(spare_rows < _ROWS_FOR_FAILURE, "-cramped")
        self.set_class(spare_rows < 1, "-one-line")
        if too_small:
            way_out = "" if needed == _LEAST else ", or choose a smaller board"
            self.query_one("#too-small", Static).update(
                f"This needs a window of {needed.width}×{needed.height}. Enlarge it{way_out}."
            )
