"""A move's idea in a player's words, read from the lines on the board.

The names are those of five in a row, counted from k: with k = 4, a "four" is called a three.
"""

from collections.abc import Iterable, Sequence

from ttt_engine.interface import Forecast, Judgement
from ttt_engine.threats import Kind, Threat, threats_at
from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.game import square_in_words, square_name
from ttt_shared.terms import Grade, Prospect

_NUMBERS = dict(enumerate(["two", "three", "four", "five", "six", "seven", "eight", "nine"], 2))
_CLASSIC_LINES = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}


def comment_on_forecast(position: Position, forecast: Forecast) -> str:
    """For a move that could be played."""
    move, *line = forecast.line
    value, could = forecast.value, describe(position, move, would=True)
    if value.outcome is Prospect.LOSS:
        return f"{could} {_punishment(position, move, line)}"
    if value.plies == 1:
        return could
    if value.plies:
        within = "in" if position.shape == CLASSIC else "within"
        forcing = _is_forcing(position, forecast.line) and value.plies > 3
        how = ", by a run of forcing moves" if forcing else ""
        return f"{could} It wins {within} {(value.plies + 1) // 2}{how}."
    if value.outcome is Prospect.DRAW:
        return f"{could} It holds the draw."
    if forecast.chance is None:
        return f"{could} There was no time to estimate its worth."
    return f"{could} {position.to_move}'s chances are an estimated {forecast.chance:.0%}."


def comment_on_played(position: Position, move: int, judged: Judgement) -> str:
    mover, does = position.to_move, describe(position, move)
    if position.play(move).is_over and judged.grade is not Grade.MISSED_WIN:
        return does
    match judged.grade:
        case None:
            return f"{does} There was no time to judge it."
        case Grade.LOST:
            return f"The game was lost already. {_punishment(position, move, judged.line)}"
        case Grade.BLUNDER:
            return f"{_punishment(position, move, judged.line)} {_remedy(position, judged)}"
        case Grade.MISSED_WIN:
            is_proven = judged.outcome is not Prospect.UNKNOWN
            slip = "This lets a win slip." if is_proven else "No win was found after this."
            return f"{slip} {how_to_win(position, judged.line)}"
        case Grade.MISTAKE | Grade.INACCURACY:
            fall = f"from {judged.best_chance:.0%} to {judged.chance:.0%}"
            instead = describe(position, judged.better[0], would=True)
            return f"As an estimate, {mover}'s chances fall {fall}. Instead, {instead}"
        case Grade.FORCED:
            return f"{does} It was forced."
    if judged.outcome is Prospect.WIN:
        return f"{does} {mover} can force a win."
    if judged.outcome is Prospect.DRAW:
        return f"{does} It holds the draw."
    return f"{does} {mover}'s chances are an estimated {judged.chance:.0%}."


def how_to_win(position: Position, line: Sequence[int]) -> str:
    """Of a line that wins for the side to move."""
    could = describe(position, line[0], would=True)
    if len(line) == 1:
        return could
    is_a_run = len(line) > 3 and _is_forcing(position, line)
    return f"{could} That {'wins by a run of forcing moves' if is_a_run else 'forces a win'}."


def describe(position: Position, move: int, *, would: bool = False) -> str:
    """As in `X plays g9, which blocks O's four, h9–k9, and makes an open three, g7–g9.`"""
    shape, mover = position.shape, position.to_move
    mine, theirs = threats_at(position, move, mover), threats_at(position, move, mover.other)
    verb = "take" if shape == CLASSIC else "play"
    plays = f"{mover} {f'could {verb}' if would else f'{verb}s'} {square_in_words(shape, move)}"
    if mine and mine[0].kind is Kind.WIN:
        length = "" if shape == CLASSIC else f"{_number(shape.k)} in a row, "
        return f"{plays}, which completes {length}{_span(shape, frozenset(mine[0].lines[0]))}."
    effects = []
    if threat := _threat(shape, theirs, move):
        effects.append(f"blocks {mover.other}'s {threat}")
    elif len(theirs) > 1:
        effects.append(f"stops {mover.other} from making {_made(shape, theirs)} there")
    if mine:
        effects.append(f"makes {_made(shape, mine)}")
    return f"{plays}, which {', and '.join(effects)}." if effects else f"{plays}."


def _punishment(position: Position, move: int, line: Sequence[int]) -> str:
    """How the other side wins after `move`, by `line`."""
    after = position.play(move)
    shape, winner = after.shape, after.to_move
    if not line:
        return f"{winner} can force a win."
    runs, at = threats_at(after, line[0], winner), square_in_words(shape, line[0])
    is_quick = len(line) <= 3
    if is_quick and (threat := _threat(shape, runs, line[0])):
        ending = "wins" if len(line) == 1 else "cannot be stopped"
        was_there = threat == _threat(shape, threats_at(position, move, winner), move)
        leaves = "still leaves" if was_there else "leaves"
        return f"This {leaves} {winner}'s {threat}. {winner} plays {at} and {ending}."
    blocks = any(run.kind is Kind.WIN for run in threats_at(after, line[0], winner.other))
    if len(runs) > 1 or (runs and is_quick):
        if blocks:
            return f"This lets {winner} block and make {_made(shape, runs)} at once, at {at}."
        return f"This lets {winner} make {_made(shape, runs)} at {at}, and force a win."
    how = "win by a run of forcing moves" if _is_forcing(after, line) else "force a win"
    return f"This lets {winner} {how}, starting at {at}.{_finish(after, line)}"


def _finish(position: Position, line: Sequence[int]) -> str:
    """The first move of a winning line that makes two threats at once."""
    for ply, move in enumerate(line):
        runs = threats_at(position, move, position.to_move) if ply % 2 == 0 else []
        if runs and runs[0].kind is not Kind.WIN and (runs[1:] or runs[0].kind is Kind.TWO_FOURS):
            at = square_in_words(position.shape, move)
            return f" It leads to {_made(position.shape, runs).partition(',')[0]} at {at}."
        position = position.play(move)
    return ""


def _remedy(position: Position, judged: Judgement) -> str:
    shape, better = position.shape, judged.better
    if judged.best_outcome is Prospect.WIN:
        return describe(position, better[0], would=True) + " That wins."
    if judged.best_outcome is Prospect.DRAW:
        holding = [square for square in better if square in judged.best] or judged.best[:1]
        return f"The draw is held by {_any_of(shape, holding)}."
    attack, winner = judged.line[0], position.to_move.other
    threat = threats_at(position, attack, winner)
    blocks = [
        square
        for square in better
        if square == attack or threats_at(position.play(square), attack, winner) != threat
    ]
    if blocks[:1] == [better[0]]:
        return f"Block at {_any_of(shape, blocks)}."
    return f"Instead, {describe(position, better[0], would=True)} No such win was found after that."


def _is_forcing(position: Position, line: Sequence[int]) -> bool:
    """Whether each of the first side's moves in `line` makes a four or an open three."""
    for ply, move in enumerate(line):
        if ply % 2 == 0 and not threats_at(position, move, position.to_move):
            return False
        position = position.play(move)
    return True


def _threat(shape: Shape, runs: list[Threat], square: int) -> str | None:
    """What stands on the board already, if one more mark on `square` would settle the game."""
    for run in runs:
        marks = (frozenset(run.lines[0]) if run.kind is Kind.WIN else run.marks) - {square}
        if run.kind is Kind.WIN and shape == CLASSIC:
            return f"threat on {_span(shape, run.marks)}"
        if run.kind is Kind.WIN:
            return f"{_number(shape.k - 1)}, {_span(shape, marks)}"
        if run.kind is Kind.TWO_FOURS and len(marks) == shape.k - 2 > 1:
            return f"open {_number(shape.k - 2)}, {_span(shape, marks)}"
    return None


def _made(shape: Shape, runs: list[Threat]) -> str:
    """The name of what one mark makes."""
    four, three = _number(shape.k - 1), _number(shape.k - 2)
    first, kinds = runs[0], [run.kind for run in runs]
    if first.kind is Kind.TWO_FOURS and len(first.marks) == shape.k - 1:
        return f"an open {four}, {_span(shape, first.marks)}"
    if first.kind is Kind.TWO_FOURS or kinds.count(Kind.FOUR) > 1:
        return "a fork" if shape.k == CLASSIC.k else f"a double {four}"
    if len(runs) > 1:
        return _a(f"{four}-{three}") if first.kind is Kind.FOUR else f"a double {three}"
    if shape == CLASSIC:
        return f"a threat on {_span(shape, first.marks)}"
    name = _a(four) if first.kind is Kind.FOUR else f"an open {three}"
    return f"{name}, {_span(shape, first.marks)}"


def _span(shape: Shape, marks: frozenset[int]) -> str:
    if shape == CLASSIC:
        return next(name for line, name in _CLASSIC_LINES.items() if marks.issubset(line))
    return f"{square_name(shape, min(marks))}–{square_name(shape, max(marks))}"


def _any_of(shape: Shape, squares: Iterable[int]) -> str:
    *others, last = (square_in_words(shape, square) for square in squares)
    return f"{', '.join(others)} or {last}" if others else last


def _number(count: int) -> str:
    return _NUMBERS.get(count, str(count))


def _a(noun: str) -> str:
    return f"an {noun}" if noun.startswith(("eight", "11", "18")) else f"a {noun}"
