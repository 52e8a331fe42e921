"""Textual's command palette, made safe from keys that come faster than it closes."""

from textual import on
from textual.command import CommandPalette
from textual.message import Message
from textual.widgets import Input, OptionList


class Menu(CommandPalette):
    @on(Input.Changed)
    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def _ignore_once_closed(self, message: Message) -> None:
        """Or a second Enter would close the screen beneath as well."""
        if not self.is_active:
            message.prevent_default()
