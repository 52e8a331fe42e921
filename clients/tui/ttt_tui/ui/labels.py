"""How boards, sides and values are written on the full screen."""

from textual.content import Content

from ttt_shared import Position, Shape
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.ui.widgets.square import Label

MUTED = "$foreground 60%"


def board_size(shape: Shape) -> str:
    return f"{shape.width}×{shape.height}"


def board_name(shape: Shape) -> str:
    return f"{board_size(shape)}, {shape.k} in a row"


def board_code(shape: Shape) -> str:
    return f"{board_size(shape)}:{shape.k}"


def value_labels(analysis: AnalysisReply) -> dict[int, Label]:
    return {
        move.index: Label(coaching.value(move), coaching.short_value(move), move.outcome.value)
        for move in analysis.moves
    }


def in_colour(status: str, position: Position) -> Content:
    """In the colour of the winner, or of the side to move."""
    side = position.outcome.winner if position.is_over else position.to_move
    return Content.styled(status, f"bold $mark-{side.lower()}" if side else "bold")
