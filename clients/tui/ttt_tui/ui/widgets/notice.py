"""A passing message. Unlike a toast it has a row of its own, so it hides nothing."""

from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

_SECONDS = 10


class Notice(Static):
    _timer: Timer | None = None

    def add(self, message: str) -> None:
        shown = str(self.content)
        self.update(Content(shown if message in shown else f"{shown} {message}".lstrip()))
        self.add_class("-shown")
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_SECONDS, self.clear)

    def clear(self) -> None:
        self.update("")
        self.remove_class("-shown")

    def on_click(self) -> None:
        self.clear()
