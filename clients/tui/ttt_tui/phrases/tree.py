"""The alpha-beta search of 3×3, in words. Scores are for the side to move."""

from ttt_shared import CLASSIC, Position
from ttt_shared.game import place_name
from ttt_shared.wire.learning import TreeNode
from ttt_shared.wire.play import Nodes

_UNBOUNDED = CLASSIC.size + 1


def totals(nodes: Nodes) -> list[str]:
    """Wordings, for ever narrower windows."""
    return [
        f"Alpha-beta visits {nodes.visited:,} positions; plain minimax, {nodes.tree:,}",
        f"Alpha-beta {nodes.visited:,}; minimax {nodes.tree:,}",
    ]


def worth(score: int) -> str:
    """A win scores one more than the squares left empty at its end."""
    if score == 0:
        return "a draw"
    return f"{'a win' if score > 0 else 'a loss'} on move {_UNBOUNDED - abs(score)}"


def signed(score: int) -> str:
    if abs(score) >= _UNBOUNDED:
        return "+∞" if score > 0 else "-∞"
    return f"{score:+}" if score else "0"


def bound(node: TreeNode) -> str:
    """Outside its window, a score is only a bound."""
    if node.ended_by == "game_over" or node.alpha < node.score < node.beta:
        return ""
    return ", or better" if node.score >= node.beta else ", or worse"


def label(position: Position, node: TreeNode) -> str:
    played = (
        "Start"
        if node.index is None
        else f"{position.to_move.other} {place_name(CLASSIC, node.index)}"
    )
    sign = {"": "", ", or better": "≥", ", or worse": "≤"}[bound(node)]
    endings = {"cutoff": ", cut off", "table": ", met before", "game_over": ", over"}
    score = f"{sign}{signed(node.score)} for {position.to_move}"
    return f"{played}: {score}{endings.get(node.ended_by, '')}"


def explanation(position: Position, node: TreeNode) -> str:
    me, other = position.to_move, position.to_move.other
    score = f"{me} gets {worth(node.score)} ({signed(node.score)}){bound(node)}."
    known = []
    if node.alpha > -_UNBOUNDED:
        known.append(f"{me} is sure of {worth(node.alpha)} elsewhere")
    if node.beta < _UNBOUNDED:
        known.append(f"{other} can hold {me} to {worth(node.beta)} elsewhere")
    window = f"Window {signed(node.alpha)} to {signed(node.beta)}"
    skipped = ", ".join(place_name(CLASSIC, square) for square in node.skipped)
    ending = {
        "game_over": "The game is over.",
        "table": "This position was met before, so its score is remembered.",
        "cutoff": f"{other} does as well elsewhere, so will never allow this position: {me}'s "
        f"other moves cannot matter. Skipped: {skipped}.",
    }.get(node.ended_by, "Every move was tried.")
    return f"{window}: {', and '.join(known) or 'nothing is known yet'}. {score} {ending}"
