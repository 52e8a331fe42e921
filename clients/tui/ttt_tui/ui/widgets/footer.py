"""Textual's footer, kept within the window."""

from textual.app import ComposeResult
from textual.reactive import reactive
from textual.widgets import Footer, Label
from textual.widgets._footer import FooterKey  # it has no public name

_ALWAYS = ("help", "command_palette")
_CANNOT_SAVE = " Cannot save "


class FittedFooter(Footer):
    """Keys drop off the end until the rest fit beside Help and Menu. The menu has them all."""

    cannot_save = reactive(False, recompose=True)

    def on_mount(self) -> None:
        self.watch(self.app, "cannot_save", self._set_cannot_save)

    def _set_cannot_save(self, cannot_save: bool) -> None:
        self.cannot_save = cannot_save

    def compose(self) -> ComposeResult:
        keys = [key for key in super().compose() if isinstance(key, FooterKey)]
        for key in keys:
            key.set_reactive(FooterKey.compact, False)  # or each is styled three times over
        always = [key for key in keys if key.action in _ALWAYS]
        room = self.screen.size.width - sum(map(_width, always))
        if self.cannot_save:
            room -= len(_CANNOT_SAVE)
            yield Label(_CANNOT_SAVE, id="cannot-save")
        for key in keys:
            if key not in always and (room := room - _width(key)) >= 0:
                yield key
        yield from always


def _width(key: FooterKey) -> int:
    return len(key.key_display) + len(key.description) + 3
