"""What went wrong with the service, and a way to try again."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.reactive import reactive
from textual.widgets import Static

from ttt_tui.ui.widgets.bar import Bar, Item


class Failure(Vertical):
    cause = reactive("", recompose=True, init=False)

    def compose(self) -> ComposeResult:
        if self.cause:
            retry = Bar("retry")
            retry.show([Item("Retry (t)", "retry", is_selected=True)])
            yield from (Static(self.cause, markup=False), retry)
