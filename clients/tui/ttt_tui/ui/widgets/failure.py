"""What went wrong with the service, and a way to try again."""

from textual.containers import Vertical
from textual.widgets import Static

from ttt_tui.ui.widgets.bar import Bar, Item


class Failure(Vertical):
    def __init__(self) -> None:
        self._cause, retry = Static(markup=False), Bar("retry")
        retry.show([Item("Retry (t)", "retry", is_selected=True)])
        super().__init__(self._cause, retry)

    def show(self, cause: str | None) -> None:
        self._cause.update(cause or "")
