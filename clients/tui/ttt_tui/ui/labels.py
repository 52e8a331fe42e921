"""How boards, sides and values are written on the full screen."""

from collections.abc import Sequence

from textual.content import Content

from ttt_shared import Mark, Position, Shape
from ttt_shared.terms import Prospect
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.ui.widgets.layout import has_stones
from ttt_tui.ui.widgets.square import Label
from ttt_tui.ui.widgets.stone import GLYPHS

LONGEST_LINE = 9  # numbers of two digits would run together, and hide whose stone it is
MUTED = "$foreground 60%"


def board_size(shape: Shape) -> str:
    return f"{shape.width}×{shape.height}"


def board_name(shape: Shape) -> str:
    return f"{board_size(shape)}, {shape.k} in a row"


def board_code(shape: Shape) -> str:
    return f"{board_size(shape)}:{shape.k}"


def value_labels(analysis: AnalysisReply, also: int | None = None) -> dict[int, Label]:
    """On the squares that matter, and on `also`."""
    shown = coaching.moves_that_matter(analysis)
    shown += [move for move in analysis.moves if move.index == also]
    inks = {Prospect.UNKNOWN: "draw"}
    return {
        move.index: Label(
            coaching.value(move), coaching.short_value(move), inks.get(move.outcome, move.outcome)
        )
        for move in shown
    }


def line_labels(position: Position, line: Sequence[int]) -> dict[int, Label]:
    """The play that follows, as numbered stones."""
    labels, mark = {}, position.to_move
    for number, square in enumerate(line[:LONGEST_LINE], 1):
        short = f"{glyph(position.shape, mark)}{number}"
        labels[square] = Label(f" {number}: {mark} ", short, f"line-{mark.lower()}")
        mark = mark.other
    return labels


def glyph(shape: Shape, mark: Mark) -> str:
    return GLYPHS[mark] if has_stones(shape) else mark


def in_colour(text: str, side: Mark | None) -> Content:
    return Content.styled(text, f"bold $mark-{side.lower()}" if side else "bold")


def side_of(position: Position) -> Mark | None:
    """The winner, or the side to move."""
    return position.outcome.winner if position.is_over else position.to_move


def players(shape: Shape, names: dict[Mark, str], mover: Mark | None = None) -> Content:
    return Content("\n").join(
        Content.assemble(
            "▸ " if mark is mover else "  ",
            in_colour(f"{GLYPHS[mark]} {mark}" if has_stones(shape) else mark, mark),
            f"  {name}",
        )
        for mark, name in names.items()
    )
