"""What the coach says: of a move that could be played, one that was, and one that is tried."""

from collections import Counter
from collections.abc import Sequence

from ttt_engine.explain import (
    Comment,
    Side,
    any_of,
    describe,
    how_to_win,
    punishment,
    sentence,
    threatens,
    what_builds,
    winning_idea,
)
from ttt_engine.grading import ALL_BUT_PROVEN
from ttt_engine.interface import Forecast, Judgement
from ttt_engine.themes import DECISIVE, Idea, blocked_by, blocks, crosses, ignored, made
from ttt_engine.threats import Kind, threats_at, winning_squares
from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.game import Game, square_in_words
from ttt_shared.terms import ERRORS, Grade, Prospect, Verdict, plural
from ttt_shared.vocabulary import Theme

_AHEAD = 0.5  # a side that is still this well off has lost an attack, and has nothing to fear yet


def comment_on_forecast(
    position: Position, forecast: Forecast, you: Mark | None, *, is_lost: bool
) -> Comment:
    """For a move that could be played, in a position that `is_lost` or not."""
    move, *line = forecast.line
    value, could = forecast.value, describe(position, move, you, would=True)
    if value.outcome is Prospect.LOSS:
        opening = Comment("Every move loses.") + could if is_lost else Comment(could.text)
        return opening + punishment(position, move, line, you, is_new=not is_lost)
    if value.plies == 1:
        return how_to_win(position, forecast.line, you)
    if value.plies:
        within = "in" if position.shape == CLASSIC else "within"
        wins = f"{could.text} It wins {within} {(value.plies + 1) // 2} moves."
        return Comment(wins) + winning_idea(position, forecast.line)
    return could + _worth(position, value.outcome, forecast.chance, you)


def comment_on_played(
    position: Position, move: int, judged: Judgement, you: Mark | None
) -> Comment:
    mover, does = Side(position.to_move, you), describe(position, move, you)
    if position.play(move).is_over and judged.grade is not Grade.MISSED_WIN:
        return does
    match judged.grade:
        case None:
            return does + "There was no time to judge it."
        case Grade.LOST | Grade.HOPELESS:
            return _past_saving(position, move, judged, you)
        case Grade.BLUNDER:
            return _with_a_theme(_blunder(position, move, judged, you), move)
        case Grade.MISSED_WIN:
            slip = Comment(_missed_win(judged))
            if not judged.line:
                return _with_a_theme(slip + "There was no time to find its first move.", move)
            return _with_a_theme(slip + how_to_win(position, judged.line, you), move)
        case Grade.MISTAKE | Grade.INACCURACY:
            fall = f"from {judged.best_chance:.0%} to {judged.chance:.0%}"
            estimate = f"As an estimate, {mover.own} chances fall {fall}."
            return _with_a_theme(_quiet_error(position, move, judged, you) + estimate, move)
        case Grade.FORCED:
            return does + "It was forced."
    worth = does + _worth(position, judged.outcome, judged.chance, you)
    if judged.better:
        return worth + f"There was a quicker win at {any_of(position, judged.better)}."
    return worth


def comment_on_try(position: Position, tried: Forecast, *, is_correct: bool) -> Comment:
    """For a move that the user tries in place of one that was played. It names no better one."""
    you, (move, *line) = position.to_move, tried.line
    does, outcome = describe(position, move, you), tried.value.outcome
    if position.play(move).outcome.winner:
        return does
    if outcome is Prospect.LOSS:
        if is_correct:
            return does + "It holds out longer, though the game is lost."
        return punishment(position, move, line, you)
    worth = _worth(position, outcome, tried.chance, you)
    if is_correct:
        return does + worth
    builds = what_builds(position.play(move), line, you)
    return Comment(f"There is a better move. {worth}") + builds


def comment_on_wrong_solution(position: Position, move: int, reply: int, win_in: int) -> Comment:
    """Why a try at a puzzle is no win in time, where `reply` refutes it."""
    you, after = position.to_move, position.play(move)
    does, answers = describe(position, move, you), describe(after, reply, you)
    if after.play(reply).outcome.winner:
        return punishment(position, move, [reply], you)
    if not any(each.kind >= Kind.OPEN_THREE for each in threats_at(position, move, you)):
        does = Comment(does.text) + f"That leaves {you.other} time."
    ending = f"So that does not win in {win_in} moves."
    if win_in == 1:
        ending = "Another move would have won at once."
    return Comment(does.text) + answers + Comment(ending, does.theme, does.cells)


def heading(game: Game, place: int, judged: Judgement, you: Mark | None, *, lost_it: bool) -> str:
    """As in `Move 12, your h9: blunder`."""
    whose = Side(game.positions[place].to_move, you).own
    square = square_in_words(game.shape, game.moves[place]).removeprefix("the ")
    square = square.removesuffix(" corner")  # `top left` says so already
    move = f"Move {place + 1}, {whose} {square}"
    if judged.grade in (Grade.LOST, Grade.HOPELESS):  # a bare "lost" would seem to blame it
        return f"{move}, in a {judged.grade} game"
    if not lost_it or judged.grade not in ERRORS:
        return f"{move}: {_in_words(judged.grade or 'not judged')}"
    if judged.verdict is Verdict.BLUNDER:  # what it threw away is proven too
        return f"{move}, lost the game"
    is_lost = judged.outcome is Prospect.LOSS
    return f"{move}: {'lost from here on' if is_lost else 'probably the losing move'}"


def summary(game: Game, judgements: Sequence[Judgement], mark: Mark, you: Mark | None) -> str:
    """Of one side's moves, as in `You: 1 blunder, 2 mistakes`."""
    side, movers = Side(mark, you), (position.to_move for position in game.positions)
    grades = Counter(each.grade for each, by in zip(judgements, movers, strict=False) if by is mark)
    errors = [plural(grades[each], _in_words(each)) for each in ERRORS if grades[each]]
    if grades[None]:
        errors.append(f"{plural(grades[None], 'move')} not judged")
    return f"{str(side).title()}: {', '.join(errors) or 'no mistakes'}"


def _past_saving(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    already = Comment("The game was lost already.")
    if judged.grade is Grade.HOPELESS:
        whose, chance = Side(position.to_move, you).own, f"{judged.best_chance:.0%}"
        already = Comment(sentence(f"{whose} chances were already down to an estimated {chance}"))
    if judged.outcome is not Prospect.LOSS:
        return already + describe(position, move, you)
    punished = _punished(position, move, judged, you)
    if judged.better and ignored(position, move, judged.line):  # a lesson, so it comes first
        block = f"A block at {any_of(position, judged.better)} holds out longer."
        return punished + block + already
    return already + punished


def _blunder(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    is_plain = ignored(position, move, judged.line)  # the threat that is left says it all
    fault = Comment("" if is_plain else _wrong_end(position, move, judged, you))
    words = fault + _punished(position, move, judged, you) + _remedy(position, move, judged, you)
    if judged.best_outcome is not Prospect.UNKNOWN:
        return words
    whose = Side(position.to_move, you).own  # the loss is proven, but not that it is new
    return words + sentence(f"{whose} chances were an estimated {judged.best_chance:.0%}")


def _missed_win(judged: Judgement) -> str:
    if judged.outcome is not Prospect.UNKNOWN:
        return "This lets a win slip."
    if judged.chance == ALL_BUT_PROVEN:
        return "There was a much quicker win."
    return f"This gives up a sure win for an estimated {judged.chance:.0%} chance."


def _punished(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    """The reply that it names is marked, unless it has a star."""
    line = judged.line
    words = punishment(position, move, line, you, is_new=judged.grade is Grade.BLUNDER)
    return words.marking(line[0]) if words.theme and line[0] not in judged.better else words


def _quiet_error(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    """What the move allows, unless its fault is an attack of its own that it passes over."""
    after, better, mover = position.play(move), judged.better[:1], Side(position.to_move, you)
    fault = Comment(_wrong_end(position, move, judged, you))
    own = made(position, move, mover.mark)
    if own and own.strength is Kind.FOUR and own.theme not in DECISIVE and not fault.text:
        fault = Comment(sentence(f"{mover.own} {own.bare_name} is simply blocked"))
    instead = _instead(position, better, you)
    if (judged.chance or 0) >= _AHEAD and _is_a_threat(position, better):
        return fault + instead
    if threat := _prevented(position, move, better, judged.line):
        return fault + threatens(after, threat, you) + _block_at(position, better)
    return fault + what_builds(after, judged.line, you) + instead


def _prevented(
    position: Position, move: int, better: Sequence[int], line: Sequence[int]
) -> Idea | None:
    """The worst threat that `move` leaves the opponent free to make, and `better` does not."""
    after = position.play(move)
    attacks = [at for at in (*line[::2], *better) if blocks(position, better, at)]
    ideas = (made(after, at, after.to_move) for at in attacks)
    threats = (each for each in ideas if each and each.is_a_threat)
    return max(threats, key=lambda each: each.weight, default=None)


def _wrong_end(position: Position, move: int, judged: Judgement, you: Mark | None) -> str:
    """If the move met a threat, and the better one meets the same threat elsewhere."""
    met = blocked_by(position, move)
    better = blocked_by(position, judged.better[0]) if judged.better else None
    if not (met and better and met.cells == better.cells):
        return ""
    whose = Side(position.to_move.other, you).own
    return f"This is the wrong place to block {whose} {met.name}."


def _remedy(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment | str:
    """What the better squares do about the line that wins after `move`."""
    after, better, line = position.play(move), judged.better, judged.line
    if not better:
        return ""
    was_forced = winning_squares(after, position.to_move)  # the reply, by a four
    stops = blocks(position, better, line[0]) if line and not was_forced else []
    is_a_block = stops[:1] == [better[0]]
    if judged.best_outcome is Prospect.WIN and better[0] in judged.best:
        could, whose = _could(position, better[0], you), Side(position.to_move, you).own
        if position.play(better[0]).is_over:
            return could
        wins = f"starts a forced win of {whose} own"
        if is_a_block:
            return f"{_block_at(position, better[:1])} It also {wins}."
        return could + f"That {wins}, which comes first."
    if holding := [
        at for at in better if at in judged.best and judged.best_outcome is Prospect.DRAW
    ]:
        return f"The draw is held by {any_of(position, holding)}."
    if is_a_block:
        return _block_at(position, stops)
    if crosses(better[0], after, line) and not _is_a_threat(position, better):
        return f"Play {any_of(position, better[:1])} instead: that attack needs the square later."
    return _instead(position, better, you)


def _block_at(position: Position, squares: Sequence[int]) -> str:
    return f"Block at {any_of(position, squares)} first, to prevent that."


def _instead(position: Position, better: Sequence[int], you: Mark | None) -> Comment:
    if not better:
        return Comment("")
    could, other = _could(position, better[0], you), Side(position.to_move.other, you)
    if _is_a_threat(position, better):
        return could + sentence(f"that gains time, since {other} must answer it")
    return could


def _could(position: Position, move: int, you: Mark | None) -> Comment:
    return describe(position, move, you, would=True, opening="Instead, ")


def _is_a_threat(position: Position, better: Sequence[int]) -> bool:
    idea = made(position, better[0], position.to_move) if better else None
    return idea is not None and idea.is_a_threat


def _worth(position: Position, outcome: Prospect, chance: float | None, you: Mark | None) -> str:
    mover = Side(position.to_move, you)
    if outcome is Prospect.WIN:
        return sentence(f"{mover} can force a win")
    if outcome is Prospect.DRAW:
        return "It holds the draw."
    if chance is None:
        return "There was no time to estimate its worth."
    return sentence(f"{mover.own} chances are an estimated {chance:.0%}")


def _with_a_theme(comment: Comment, move: int) -> Comment:
    """Where no line makes anything worth a name, the fault is the move's own place."""
    return comment + Comment("", Theme.SPACE, frozenset([move]))


def _in_words(grade: str) -> str:
    return grade.replace("_", " ")
