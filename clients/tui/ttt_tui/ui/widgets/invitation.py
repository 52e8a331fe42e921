"""A link for another device, with some words, and its QR code where that fits."""

import io
from functools import lru_cache

import segno
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

_WORDS_WIDTH = 30
_LINK_ROWS = 2


class Invitation(Vertical):
    DEFAULT_CSS = """
    Invitation {
        & > Horizontal { align: center middle; }
        & #link { padding-top: 1; text-align: center; text-style: bold; color: $accent; }
        & #qr { width: auto; color: #ffffff; background: #000000; }
        & #invited { width: 1fr; max-width: 44; margin: 0 1 0 2; }
    }
    """

    def __init__(self) -> None:
        self._link, self._words = Static(id="link"), Static(id="invited")
        self._picture = Static(id="qr", markup=False)
        self._rows: list[str] = []
        super().__init__(self._link, Horizontal(self._picture, self._words))

    def show(self, link: str, heading: Content, notes: list[str], *, has_qr: bool = True) -> None:
        self._rows = _qr_code(link) if has_qr else []
        self._picture.update("\n".join(self._rows))
        self._link.update(Content(link))
        self._words.update(Content("\n\n").join([heading, *map(Content, notes)]))
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size
        self._picture.display = bool(self._rows) and (
            len(self._rows[0]) + _WORDS_WIDTH <= width and len(self._rows) + _LINK_ROWS <= height
        )


@lru_cache(maxsize=1)
def _qr_code(link: str) -> list[str]:
    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, border=2, compact=True)
    *rows, _ = drawn.getvalue().splitlines()
    # The last row is only half drawn, which would leave the white border thinner there.
    return [*rows, "█" * len(rows[0])]
