"""Hints, and the values of moves and positions."""

from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.terms import Prospect
from ttt_shared.wire.play import AnalysisReply, ValuedMove
from ttt_tui.phrases.places import a_square_in, line_name

KEY_TO_VALUES = ("W win", "L loss", "= draw", "? not proven")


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
    return "draw" if move.outcome is Prospect.DRAW else "not proven"


def short_value(move: ValuedMove) -> str:
    count = moves_to_win(move.plies) if move.plies else ""
    signs = {Prospect.WIN: f"W{count}", Prospect.LOSS: f"L{count}", Prospect.DRAW: "="}
    return signs.get(move.outcome, "?")


def forecast(position: Position, analysis: AnalysisReply) -> str:
    """As in `X can force a win in 2`."""
    if analysis.outcome is Prospect.DRAW:
        return "Best play gives a draw"
    if analysis.outcome not in (Prospect.WIN, Prospect.LOSS):
        return "The outcome is not proven"
    winner = position.to_move if analysis.outcome is Prospect.WIN else position.to_move.other
    return f"{winner} can force a win{_within(position.shape, analysis.plies)}"


def hint(position: Position, analysis: AnalysisReply) -> str:
    """Why the first of the analysed moves is a best one."""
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
        advice = f"Take {a_square_in(best.reason)}."
    match best.outcome:
        case Prospect.WIN:
            prospect = f"It wins{_within(shape, best.plies)}."
        case Prospect.DRAW:
            prospect = "It holds the draw."
        case Prospect.LOSS:
            prospect = f"{best.player.other} can still force a win."
        case _:
            prospect = "It looks best, but is not proven."
    return f"{advice} {prospect}".lstrip()


def _within(shape: Shape, plies: int | None) -> str:
    """Beyond the classic board, a distance is only an upper bound."""
    return f" {'in' if shape == CLASSIC else 'within'} {moves_to_win(plies)}" if plies else ""
