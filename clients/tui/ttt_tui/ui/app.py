"""The Textual app: its colours, its palette, and its start and end."""

import asyncio
import gc
import os
from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.reactive import Reactive, var
from textual.screen import Screen
from textual.theme import Theme, ThemeProvider

from ttt_tui.choices import Choices
from ttt_tui.session import Session
from ttt_tui.signals import on_ending
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.screens.play import PlayScreen

FirstScreen = Callable[[Session], BaseScreen]  # it opens over the play screen

# The same in every theme, in shades that read well on its background.
_ON_DARK = {"mark-x": "#22d3ee", "mark-o": "#fbbf24", "mark-win": "#4ade80"}
_ON_LIGHT = {"mark-x": "#0e7490", "mark-o": "#b45309", "mark-win": "#15803d"}
_THEMES = (
    Theme(
        "ttt-dark",
        primary="#3b82c4",
        accent="#93c5fd",
        success="#4ade80",
        warning="#fbbf24",
        error="#f87171",
        foreground="#e2e8f0",
        background="#0f172a",
        surface="#1a2438",
        panel="#1e293b",
    ),
    Theme(
        "ttt-light",
        primary="#2563a8",
        accent="#1d4ed8",
        success="#15803d",
        warning="#b45309",
        error="#b91c1c",
        foreground="#1e293b",
        background="#f8fafc",
        surface="#eef2f7",
        panel="#e2e8f0",
        dark=False,
    ),
)


class TicTacToe(App[None]):
    TITLE = "ttt"
    CSS_PATH = "app.tcss"
    NOTIFICATION_TIMEOUT = 10
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "quit", show=False),
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+p", "command_palette", "Menu", show=False, priority=True),
    ]

    theme = Reactive(_THEMES[0].name)
    cannot_save = var(False)  # every screen's footer watches this

    def __init__(
        self, session: Session, flags: Choices, first_screen: FirstScreen | None = None
    ) -> None:
        # Under NO_COLOR, `ansi_color` gives the terminal's own colours. Textual's default is greys.
        super().__init__(_driver(), ansi_color=True if "NO_COLOR" in os.environ else None)
        self._session = session
        self._first_screen = first_screen
        self._has_crashed = False
        self._last_press: tuple[events.MouseDown, Screen[object]] | None = None
        self._is_resumed = session.resume(flags)
        if (saved := session.store.preferences.get("theme")) in self.available_themes:
            # Assigned in the usual way, the theme would have every style read twice at the start.
            self.set_reactive(TicTacToe.theme, saved)
            self.stylesheet.set_variables(self.get_css_variables())
            self.set_class(self.current_theme.dark, "-dark-mode", update=False)
            self.set_class(not self.current_theme.dark, "-light-mode", update=False)

    @property
    def available_themes(self) -> dict[str, Theme]:
        """Ours are not registered, because Textual's `__init__` already needs the default one."""
        return super().available_themes | {theme.name: theme for theme in _THEMES}

    def get_default_screen(self) -> PlayScreen:
        return PlayScreen(self._session, is_resumed=self._is_resumed)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return _ON_DARK if self.current_theme.dark else _ON_LIGHT

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        if isinstance(screen, BaseScreen):
            yield from screen.commands()
            yield screen.command("Quit (q)", "quit")
        yield SystemCommand("Theme: dark or light", "", self.search_themes)

    def action_command_palette(self) -> None:
        from ttt_tui.ui.screens.menu import Menu

        if not isinstance(self.screen, Menu):
            self.push_screen(Menu())

    def search_themes(self) -> None:
        from ttt_tui.ui.screens.menu import Menu

        self.push_screen(Menu([ThemeProvider], placeholder="Search for themes…"))

    @property
    def return_code(self) -> int | None:
        """Textual's own misses a crash in one of its threads."""
        return 1 if self._has_crashed else super().return_code

    def panic(self, *renderables: RenderableType) -> None:
        self._has_crashed = True
        super().panic(*renderables)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and self._is_caps_lock(event):
            event = events.Key(letter := str(event.character).lower(), letter)
        if not (isinstance(event, events.MouseDown | events.MouseUp) and self._is_stray(event)):
            await super().on_event(event)

    def _is_caps_lock(self, event: events.Key) -> bool:
        """A capital stands for its small letter, unless it is typed text or has its own meaning."""
        letter, focused = event.character or "", self.focused
        return (
            letter.isupper()
            and letter not in self.active_bindings
            and not (focused and focused.check_consume_key(event.key, letter))
        )

    def _is_stray(self, event: events.MouseEvent) -> bool:
        """Whether this is the rest of a double click whose start changed the screen."""
        last, screen = self._last_press or (None, None)
        if (
            last
            and screen is not self.screen
            and last.screen_offset == event.screen_offset
            and event.time - last.time < self.CLICK_CHAIN_TIME_THRESHOLD
        ):
            return True
        if isinstance(event, events.MouseDown):
            self._last_press = (event, self.screen)
        return False

    def on_mount(self) -> None:
        self.watch(self, "theme", self._save_theme, init=False)
        self._session.store.on_notice = lambda: self.call_later(self._show_store_notices)
        self._show_store_notices()
        if self._first_screen:
            self.push_screen(self._first_screen(self._session))

    def on_ready(self) -> None:
        self.call_after_refresh(_collect_garbage_again)

    def _show_store_notices(self) -> None:
        """The app does this, because any screen may be open when a file fails."""
        for notice in self._session.store.take_notices():
            self.notify(notice, markup=False)
        self.cannot_save = not self._session.store.is_saving

    def _save_theme(self, theme: str) -> None:
        self._session.store.preferences.set("theme", theme)


def _collect_garbage_again() -> None:
    """The command has turned that off until the first frame. What it has made by then stays."""
    if not gc.isenabled():
        gc.freeze()
        gc.enable()


def _driver() -> type[Driver] | None:
    if os.name != "posix" or os.environ.get("TEXTUAL_DRIVER"):
        return None
    from ttt_tui.ui.driver import SturdyDriver

    return SturdyDriver


def play_full_screen(
    session: Session, flags: Choices, first_screen: FirstScreen | None = None
) -> int:
    """Returns the exit status."""

    async def run() -> int:
        app = TicTacToe(session, flags, first_screen)
        loop = asyncio.get_running_loop()
        # Leave as for a quit, so that the terminal is put back as it was.
        on_ending(lambda *_: loop.call_soon_threadsafe(app.exit))
        try:
            await app.run_async()
        finally:
            await session.close()
        return app.return_code or 0

    return asyncio.run(run())
