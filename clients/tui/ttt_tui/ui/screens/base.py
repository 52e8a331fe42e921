"""What every full screen shares: its footer, palette commands, retry and least size."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Static

from ttt_shared import Rules, Shape
from ttt_tui.session import Session
from ttt_tui.ui.widgets.failure import Failure
from ttt_tui.ui.widgets.footer import FittedFooter

_MIN_WINDOW = Size(36, 12)
NARROW = 70
BACK = Binding("escape", "back", "Back", tooltip="Back")


class BaseScreen(Screen[None]):
    """A binding with a `tooltip` is also a palette command, under that name."""

    HELP_SECTIONS: ClassVar[tuple[str, ...]]  # the titles of its sections in help.md
    HAS_CHOICE_OF_BOARD: ClassVar[bool] = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (NARROW, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "Help", key_display="?", tooltip="Help"),
        Binding("t", "retry", show=False, tooltip="Retry: ask the service again"),
    ]

    failure: var[str | None] = var(None, init=False)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._failure = Failure()
        self._too_small = Static(id="too-small")

    @property
    def needed_size(self) -> Size:
        return _MIN_WINDOW

    @property
    def help_board(self) -> tuple[Shape, Rules]:
        """The one that the help speaks of."""
        return self.session.setup.shape, self.session.setup.rules

    @property
    def is_narrow(self) -> bool:
        return self.size.width < NARROW

    @property
    def is_in_view(self) -> bool:
        return self.is_active and not self.has_class("-too-small")

    def compose(self) -> ComposeResult:
        yield self._too_small
        yield from self.compose_page()
        yield FittedFooter()

    def compose_page(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Show the current state. It changes nothing."""
        raise NotImplementedError

    def try_again(self) -> None:
        """Repeat whatever ended in `failure`."""
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "retry" or bool(self.failure)

    def commands(self) -> Iterator[SystemCommand]:
        bindings = {each.binding.tooltip: each.binding for each in self.active_bindings.values()}
        for title, binding in sorted(bindings.items(), key=lambda each: not each[1].show):
            if title and not binding.priority:
                key = self.app.get_key_display(binding)
                yield self.command(f"{title} ({key})", binding.action)

    def command(self, title: str, action: str) -> SystemCommand:
        return SystemCommand(title, "", lambda: self.call_later(self.run_action, action))

    def tell(self, message: str) -> None:
        self.app.notify(message, markup=False)

    def if_sure(self, question: str, verb: str, act: Callable[[], object]) -> None:
        from ttt_tui.ui.screens.confirm import ConfirmDialog

        def answered(is_sure: bool | None) -> None:
            if is_sure:
                act()

        self.app.push_screen(ConfirmDialog(question, verb), answered)

    def watch_failure(self, cause: str | None) -> None:
        self._failure.cause = cause or ""
        self.set_class(bool(cause), "-failed")

    def on_resize(self) -> None:
        self.fit_window()
        self.draw()
        self.refresh_bindings()

    def action_help(self) -> None:
        from ttt_tui.ui.screens.help import HelpDialog

        self.app.push_screen(HelpDialog(self.HELP_SECTIONS, *self.help_board))

    def action_retry(self) -> None:
        self.session.connection.look_again()
        self.try_again()

    def action_quit(self) -> None:
        self.app.exit()

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def fit_window(self) -> None:
        """Mark a window that is too small. That depends on the board, so no breakpoint can."""
        width, height = self.size
        needed = Size(*map(max, _MIN_WINDOW, self.needed_size))
        self.set_class(width < needed.width or height < needed.height, "-too-small")
        self.set_class(width < _MIN_WINDOW.width or height < _MIN_WINDOW.height, "-tiny")
        may_shrink = needed != _MIN_WINDOW and self.HAS_CHOICE_OF_BOARD
        way_out = ", or choose a smaller board" if may_shrink else ""
        self._too_small.update(
            f"This needs a window of {needed.width}×{needed.height}. Enlarge it{way_out}."
        )
