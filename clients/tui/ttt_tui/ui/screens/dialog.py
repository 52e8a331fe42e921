"""A box over the screen, which Esc or a click outside it closes."""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label, Static

from ttt_tui.text import printable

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

    def show_problem(self, problem: str) -> None:
        self.query_one(".problem", Static).update(Content(printable(problem)))

    def action_cancel(self) -> None:
        self.close(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.close(None)


def box(title: str | None = None) -> Vertical:
    """Every dialog composes its widgets within one."""
    framed = Vertical(classes="box")
    framed.border_title = title
    return framed


def field(name: str, widget: Widget) -> Horizontal:
    return Horizontal(Label(name), widget, classes="field")


def buttons(**labels: str) -> Horizontal:
    """A row of them. Each keyword is a button's id, and the dialog's action that it runs."""
    row = (Button(text, id=id, compact=True, action=f"screen.{id}") for id, text in labels.items())
    return Horizontal(*row, classes="buttons")
