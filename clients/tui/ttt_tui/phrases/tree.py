"""The search of 3×3, in words. Scores are for the side to move.

A node is told of as it stands once so many of its children have `returned`.
"""

from ttt_shared import CLASSIC, Position
from ttt_shared.game import place_name
from ttt_shared.wire.learning import TreeNode
from ttt_shared.wire.play import Nodes

_UNBOUNDED = CLASSIC.size + 1

TOO_LARGE = "Without pruning, this tree is too large to show. Go back, and make two marks first."
SAVED = "✂ Alpha-beta saves this visit."


def totals(nodes: Nodes, *, prune: bool) -> list[str]:
    """Wordings, for ever narrower windows."""
    if prune:
        return [
            f"Alpha-beta visits {nodes.visited:,} positions; plain minimax, {nodes.tree:,}",
            f"Alpha-beta {nodes.visited:,}; minimax {nodes.tree:,}",
        ]
    return [
        f"Pruning is off: {nodes.tree:,} positions, and not {nodes.visited:,}",
        f"No pruning: {nodes.tree:,}, not {nodes.visited:,}",
    ]


def label(position: Position, node: TreeNode, returned: int | None, *, is_saved: bool) -> str:
    """`returned` is None until the search comes here. Pruning skips one that `is_saved`."""
    mover = position.to_move
    played = "Start" if node.index is None else f"{mover.other} {place_name(CLASSIC, node.index)}"
    played = f"✂ {played}" if is_saved else played
    if returned is None:
        return played
    if returned < len(node.children):
        so_far = f"{_signed(_best(node, returned))} for {mover} so far"
        return f"{played}: {so_far if returned else f'? for {mover}'}"
    sign = {"": "", ", or better": "≥", ", or worse": "≤"}[_bound(node)]
    endings = {"cutoff": ", cut off", "table": ", met before", "game_over": ", over"}
    return f"{played}: {sign}{_signed(node.score)} for {mover}{endings.get(node.ended_by, '')}"


def explanation(position: Position, node: TreeNode, returned: int, *, prune: bool) -> str:
    news = _return(position, node, returned) if returned else f"{position.to_move} is to move."
    if returned < len(node.children):
        return f"{news} {_window(position, node, returned)}" if prune else news
    return f"{news} {_ending(position, node)}" if returned else _ending(position, node)


def _return(position: Position, node: TreeNode, returned: int) -> str:
    child, me = node.children[returned - 1], position.to_move
    score, before = -child.score, _best(node, returned - 1)
    place = place_name(CLASSIC, child.index or 0).capitalize()
    turned = f"{place} returns {_signed(child.score)}, which is {_signed(score)} for {me}"
    if returned == 1:
        return f"{turned}."
    effect = "its best rises from" if score > before else "no better than"
    return f"{turned}: {effect} {_signed(before)}."


def _ending(position: Position, node: TreeNode) -> str:
    me, other = position.to_move, position.to_move.other
    gets = f"{me} gets {_worth(node.score)}{_bound(node)}."
    skipped = ", ".join(place_name(CLASSIC, square) for square in node.skipped)
    return {
        "game_over": f"The game is over: {gets}",
        "table": f"This position was met before, so its score is remembered: {gets}",
        "cutoff": f"That reaches beta: {other} can hold {me} to {_worth(node.beta)} elsewhere, so "
        f"will never allow this position. Skipped: {skipped}.",
    }.get(node.ended_by, f"Every move was tried: {gets}")


def _window(position: Position, node: TreeNode, returned: int) -> str:
    me, alpha = position.to_move, max(node.alpha, _best(node, returned))
    known = []
    if alpha > -_UNBOUNDED:
        known.append(f"{me} is sure of {_worth(alpha)}")
    if node.beta < _UNBOUNDED:
        known.append(f"{me.other} can hold {me} to {_worth(node.beta)} elsewhere")
    window = f"Alpha {_signed(alpha)}, beta {_signed(node.beta)}"
    return f"{window}: {', and '.join(known) or 'nothing is known yet'}."


def _best(node: TreeNode, returned: int) -> int:
    return max((-child.score for child in node.children[:returned]), default=-_UNBOUNDED)


def _worth(score: int) -> str:
    """A win scores one more than the squares left empty at its end."""
    if score == 0:
        return "a draw"
    return f"{'a win' if score > 0 else 'a loss'} on move {_UNBOUNDED - abs(score)}"


def _signed(score: int) -> str:
    if abs(score) >= _UNBOUNDED:
        return "+∞" if score > 0 else "-∞"
    return f"{score:+}" if score else "0"


def _bound(node: TreeNode) -> str:
    """Outside its window, a score is only a bound."""
    if node.ended_by == "game_over" or node.alpha < node.score < node.beta:
        return ""
    return ", or better" if node.score >= node.beta else ", or worse"
