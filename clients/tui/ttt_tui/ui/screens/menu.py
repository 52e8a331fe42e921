"""Textual's command palette, made safe from keys that come faster than it closes."""

from textual import on
from textual.command import CommandPalette
from textual.message import Message
from textual.widgets import Input, OptionList


class Menu(CommandPalette):
    # The stock palette runs off the bottom of a small window.
    DEFAULT_CSS = """
    Menu {
        & > Vertical { margin-top: 1; }
        & #--results { overlay: none; height: 1fr; }
        & CommandList { max-height: 100%; scrollbar-size-vertical: 1; }
        & SearchIcon { display: none; }
    }
    """

    @on(Input.Changed)
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _ignore_once_closed(self, message: Message) -> None:
        """Or a second Enter would close the screen beneath as well."""
        if not self.is_active:
            message.prevent_default()
