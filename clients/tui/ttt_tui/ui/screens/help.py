"""Help for one screen and one board: some sections of help.md, and the coach's vocabulary."""

import re
from collections import defaultdict
from collections.abc import Sequence
from importlib.resources import files
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Markdown, Static

from ttt_shared import CLASSIC, Mark, Rules, Shape
from ttt_shared.swap2 import allows_swap2
from ttt_shared.terms import number
from ttt_shared.vocabulary import Term, vocabulary
from ttt_tui.ui.labels import MUTED, glyph, in_colour
from ttt_tui.ui.screens.dialog import Dialog, box, buttons
from ttt_tui.ui.widgets.square import STAR

_VOCABULARY = "The coach's words"  # the section that the terms follow


class HelpDialog(Dialog[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark", "cancel")]

    def __init__(self, titles: Sequence[str], shape: Shape, rules: Rules) -> None:
        super().__init__()
        self._titles, self._shape, self._rules = [*titles, "Everywhere"], shape, rules

    def compose(self) -> ComposeResult:
        sections = _sections(self._shape, self._rules)
        with box("Help"):
            with VerticalScroll():
                for title in self._titles:
                    yield Markdown(f"## {title}\n{sections[title]}")
                    if title == _VOCABULARY:
                        yield from self._compose_terms()
            yield buttons(cancel="Close (Esc)")

    def _compose_terms(self) -> ComposeResult:
        terms = vocabulary(self._shape.k, self._rules)
        width = 2 * max(len(row) for term in terms for row in term.diagram) + 2
        for term in terms:
            diagram = Static(_diagram(term, self._shape), classes="diagram")
            diagram.styles.width = width
            words = Content.assemble((term.name.capitalize(), "bold"), f". {term.meaning}")
            yield HorizontalGroup(diagram, Static(words, classes="meaning"), classes="term")


def _sections(shape: Shape, rules: Rules) -> dict[str, str]:
    """By title. One that ends in `(3×3)`, `(larger)` or such as `(renju)` is for those alone."""
    text = (files("ttt_tui.ui") / "help.md").read_text("utf-8")
    text = text.format(k=number(shape.k), x=glyph(shape, Mark.X), o=glyph(shape, Mark.O))
    kinds = ["3×3"] if shape == CLASSIC else ["larger", rules]
    kinds += ["swap2"] if allows_swap2(shape, rules) else []
    _, *parts = re.split(r"^## (.*)\n", text, flags=re.MULTILINE)
    sections: defaultdict[str, str] = defaultdict(str)
    for title, body in zip(parts[::2], parts[1::2], strict=True):
        sections[re.sub(rf" \(({'|'.join(kinds)})\)$", "", title)] += body
    return dict(sections)


def _diagram(term: Term, shape: Shape) -> Content:
    signs = {".": Content.styled("·", MUTED), "*": Content.styled(STAR, "bold $mark-win")}
    signs |= {mark: in_colour(glyph(shape, mark), mark) for mark in Mark}
    return Content("\n").join(
        Content(" ").join(signs[cell] for cell in row) for row in term.diagram
    )
