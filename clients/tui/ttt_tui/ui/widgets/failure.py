"""What went wrong with the service, and a way to try again."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ttt_tui.ui.widgets.bar import Bar, Item


class Failure(Vertical):
    def compose(self) -> ComposeResult:
        yield Static()
        yield Bar("retry")

    def show(self, cause: str | None) -> None:
        if cause:
            self.query_one(Static).update(Content(cause))
            self.query_one(Bar).show([Item("Retry (t)", "retry", is_selected=True)])
        self.screen.set_class(bool(cause), "-failed")
