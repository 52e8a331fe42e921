"""Hints, and the values of moves and positions."""

from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.game import place_name, square_in_words
from ttt_shared.terms import Prospect, plural
from ttt_shared.wire.play import AnalysisReply, ValuedMove
from ttt_tui.phrases.places import has_coordinates, line_name
from ttt_tui.text import printable

_KEY_TO_VALUES = "W wins, L loses, = draws. A number is an estimated chance."
_FEW_SQUARES = 25
_LEADERS = 5
_LONGEST_LINE = 11


def is_solved(shape: Shape) -> bool:
    """Whether every value is exact. Elsewhere there are estimates, and a distance is a bound."""
    return shape == CLASSIC


def key_to_values(shape: Shape) -> str:
    return "" if is_solved(shape) else _KEY_TO_VALUES


def moves_that_matter(analysis: AnalysisReply) -> list[ValuedMove]:
    """All of them on a small board. On a large one, the best few that are not known to lose."""
    if len(analysis.moves) <= _FEW_SQUARES:
        return [move for move in analysis.moves if _is_valued(move)] or analysis.moves[:1]
    leaders = analysis.moves[:_LEADERS]
    good = [move for move in leaders if _is_valued(move) and move.outcome is not Prospect.LOSS]
    return good or leaders[:1]


def the_rest(analysis: AnalysisReply) -> str:
    """Of the squares that show no value."""
    shown = moves_that_matter(analysis)
    rest = analysis.moves[len(shown) :]
    if (
        not rest
        or shown[0].outcome is Prospect.LOSS
        or any(m.outcome is not Prospect.LOSS for m in rest)
    ):
        return ""
    shape = Shape(analysis.width, analysis.height, analysis.k)
    return f"Every move but {' or '.join(place_name(shape, move.index) for move in shown)} loses."


def moves_to_win(plies: int) -> int:
    """Counted in the winner's own moves, whichever side is to move."""
    return (plies + 1) // 2


def value(move: ValuedMove) -> str:
    count = f" in {moves_to_win(move.plies)}" if move.plies else ""
    match move.outcome:
        case Prospect.WIN:
            return f"win{count}"
        case Prospect.LOSS:
            return f"loses{count}"
        case Prospect.DRAW:
            return "draw"
    return "not proven" if move.chance is None else f"about {move.chance:.0%}"


def short_value(move: ValuedMove) -> str:
    count = moves_to_win(move.plies) if move.plies else ""
    signs = {Prospect.WIN: f"W{count}", Prospect.LOSS: f"L{count}", Prospect.DRAW: "="}
    return signs.get(
        move.outcome, "?" if move.chance is None else f"{min(move.chance * 100, 99):.0f}"
    )


def forecast(position: Position, analysis: AnalysisReply) -> str:
    """As in `X can force a win in 2 moves`."""
    if analysis.outcome is Prospect.DRAW:
        return "Best play gives a draw"
    if analysis.outcome not in (Prospect.WIN, Prospect.LOSS):
        if analysis.chance is None:
            return "The outcome is not proven"
        return f"Not proven: {position.to_move}'s chances are about {analysis.chance:.0%}"
    winner = position.to_move if analysis.outcome is Prospect.WIN else position.to_move.other
    if not analysis.plies:
        return f"{winner} can force a win"
    moves = plural(moves_to_win(analysis.plies), "move")
    return f"{winner} can force a win {_within(position.shape)} {moves}"


def comment(position: Position, analysis: AnalysisReply) -> str:
    """The service's words on the best move. Release 1.0 has none."""
    best = analysis.moves[0]
    if best.comment:
        return printable(best.comment)
    return f"Best is {square_in_words(position.shape, best.index)}. {hint(position, analysis)}"


def line(position: Position, analysis: AnalysisReply) -> str:
    names = [place_name(position.shape, square) for square in analysis.line[:_LONGEST_LINE]]
    kind = "Likeliest" if analysis.outcome is Prospect.UNKNOWN else "Best"
    return f"{kind} line: {(' ' if has_coordinates(position.shape) else ', ').join(names)}."


def effort(analysis: AnalysisReply) -> str:
    if nodes := analysis.nodes:
        return f"Alpha-beta visits {nodes.visited:,} of {nodes.tree:,} in the whole tree."
    if not analysis.visited:  # release 1.0 does not say
        return ""
    if analysis.outcome is Prospect.DRAW:  # most such proofs count lines, and look at few moves
        return f"It proved the draw in {analysis.visited:,} positions."
    ahead = f"{analysis.depth} moves ahead, forced ones aside"
    return f"It looked {ahead}, at {analysis.visited:,} positions."


def hint(position: Position, analysis: AnalysisReply) -> str:
    """For line mode, whose sentences are fixed: why the first of the moves is a best one."""
    best, shape = analysis.moves[0], position.shape
    line = line_name(shape, best.reason_cells)
    if best.reason == "win":
        return f"Complete {line} and win."
    advice = {
        "block": f"Block {line}.",
        "fork": "This makes two threats at once.",
        "block_fork": f"Deny {best.player.other} a fork here.",
        "threat": f"Threaten {line}.",
    }.get(best.reason, "")
    if best.reason in ("centre", "corner", "edge"):
        advice = f"Take {square_in_words(shape, best.index)}."
    match best.outcome:
        case Prospect.WIN:
            distance = f" {_within(shape)} {moves_to_win(best.plies)}" if best.plies else ""
            prospect = f"It wins{distance}."
        case Prospect.DRAW:
            prospect = "It holds the draw."
        case Prospect.LOSS:
            prospect = f"{best.player.other} can still force a win."
        case _:
            prospect = "It looks best, but is not proven."
    return f"{advice} {prospect}".lstrip()


def _within(shape: Shape) -> str:
    return "in" if is_solved(shape) else "within"


def _is_valued(move: ValuedMove) -> bool:
    return move.outcome is not Prospect.UNKNOWN or move.chance is not None
