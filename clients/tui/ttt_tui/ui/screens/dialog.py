"""A box over the screen, which Esc or a click outside it closes."""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen

T = TypeVar("T")


class Dialog(ModalScreen[T]):
    CSS_PATH = "dialog.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("q", "app.quit"),
    ]

    def close(self, answer: T | None) -> None:
        if self.is_active:  # a double click must not close the screen beneath as well
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.close(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.close(None)
