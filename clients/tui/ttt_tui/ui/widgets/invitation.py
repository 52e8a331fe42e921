"""What a host sees until a friend joins: the link, the code, and a QR code where it fits."""

import io

import segno
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

_WORDS_WIDTH = 30
_LINK_ROWS = 2


class Invitation(Vertical):
    def __init__(self) -> None:
        self._link, self._words = Static(id="link"), Static(id="invited")
        self._picture = Static(id="qr", markup=False)
        self._rows: list[str] = []
        super().__init__(self._link, Horizontal(self._picture, self._words))

    def show(self, link: str, code: str, notes: list[str]) -> None:
        drawn = io.StringIO()
        segno.make_qr(link, error="L").terminal(drawn, border=2, compact=True)
        self._rows = drawn.getvalue().splitlines()
        # The last row is only half drawn, which would leave the white border thinner there.
        self._rows[-1] = "█" * len(self._rows[0])
        self._picture.update("\n".join(self._rows))
        self._link.update(Content(link))
        heading = Content.assemble("Send the link, or the code ", (code, "bold $accent"))
        self._words.update(Content("\n\n").join([heading, *map(Content, notes)]))
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        self._picture.display = bool(self._rows) and (
            len(self._rows[0]) + _WORDS_WIDTH <= width and len(self._rows) + _LINK_ROWS <= height
        )
