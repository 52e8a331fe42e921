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
    what_builds,
    winning_idea,
)
from ttt_engine.interface import Forecast, Judgement
from ttt_engine.themes import DECISIVE, blocked_by, blocks, ignored, made
from ttt_engine.threats import Kind, threats_at, winning_squares
from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.game import Game, square_in_words
from ttt_shared.terms import ERRORS, Grade, Prospect, Verdict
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
            punished = punishment(position, move, judged.line, you)
            if wrong_end := _wrong_end(position, move, judged, you):
                punished = Comment(wrong_end) + punished
            return _with_a_theme(punished + _remedy(position, move, judged, you), move)
        case Grade.MISSED_WIN:
            is_proven = judged.outcome is not Prospect.UNKNOWN
            slip = Comment(f"This {'lets' if is_proven else 'probably lets'} a win slip.")
            if not judged.line:
                return _with_a_theme(slip + "There was no time to find its first move.", move)
            return _with_a_theme(slip + how_to_win(position, judged.line, you), move)
        case Grade.MISTAKE | Grade.INACCURACY:
            fall = f"from {judged.best_chance:.0%} to {judged.chance:.0%}"
            estimate = Comment(f"As an estimate, {mover.own} chances fall {fall}.")
            return _with_a_theme(estimate + _quiet_error(position, move, judged, you), move)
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
    if not lost_it or judged.grade not in ERRORS:
        return f"{move}: {_in_words(judged.grade or 'not judged')}"
    is_sure = judged.verdict is Verdict.BLUNDER  # what it threw away is proven too
    return f"{move}, lost the game" if is_sure else f"{move}: probably the losing move"


def summary(game: Game, judgements: Sequence[Judgement], mark: Mark, you: Mark | None) -> str:
    """Of one side's moves, as in `You: 1 blunder, 2 mistakes`."""
    side, movers = Side(mark, you), (position.to_move for position in game.positions)
    grades = Counter(each.grade for each, by in zip(judgements, movers, strict=False) if by is mark)
    errors = [_counted(grades[each], _in_words(each)) for each in ERRORS if grades[each]]
    if grades[None]:
        errors.append(f"{_counted(grades[None], 'move')} not judged")
    return f"{str(side).title()}: {', '.join(errors) or 'no mistakes'}"


def _past_saving(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    lost = "was lost" if judged.grade is Grade.LOST else "was probably lost"
    already = Comment(f"The game {lost} already.")
    if judged.outcome is not Prospect.LOSS:
        return already + describe(position, move, you)
    punished = punishment(position, move, judged.line, you, is_new=False)
    if judged.better and ignored(position, move, judged.line):  # a lesson, so it comes first
        block = f"A block at {any_of(position, judged.better)} holds out longer."
        return punished + block + already
    return already + punished


def _quiet_error(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    """What the move allows, unless its fault is an attack of its own that it passes over."""
    builds = what_builds(position.play(move), judged.line, you)
    if builds.theme and (wrong_end := _wrong_end(position, move, judged, you)):
        return Comment(wrong_end) + builds + f"Block at {any_of(position, judged.better[:1])}."
    instead = _instead(position, judged.better, you)
    return instead if (judged.chance or 0) >= _AHEAD and instead.theme else builds + instead


def _wrong_end(position: Position, move: int, judged: Judgement, you: Mark | None) -> str:
    """If the move met a threat, and the better one meets the same threat elsewhere."""
    met = blocked_by(position, move)
    better = blocked_by(position, judged.better[0]) if judged.better else None
    if not (met and better and met.cells == better.cells):
        return ""
    whose = Side(position.to_move.other, you).own
    return f"This is the wrong place to block {whose} {met.bare_name}."


def _remedy(position: Position, move: int, judged: Judgement, you: Mark | None) -> Comment:
    better = judged.better
    if not better:
        return Comment("")
    if judged.best_outcome is Prospect.WIN and better[0] in judged.best:
        could = describe(position, better[0], you, would=True)
        if position.play(better[0]).is_over:
            return could
        return could + ("That wins." if could.theme in DECISIVE else "That starts a forced win.")
    if holding := [
        at for at in better if at in judged.best and judged.best_outcome is Prospect.DRAW
    ]:
        return Comment(f"The draw is held by {any_of(position, holding)}.")
    was_forced = winning_squares(position.play(move), position.to_move)  # the reply, by a four
    stops = blocks(position, better, judged.line[0]) if judged.line else []
    if stops[:1] == [better[0]] and not was_forced:
        return Comment(f"Block at {any_of(position, stops)}.")
    instead = _instead(position, better, you)
    idea = made(position, better[0], position.to_move)
    is_a_threat = idea and idea.strength >= Kind.OPEN_THREE
    return instead + "That threat gains time." if is_a_threat else instead


def _instead(position: Position, better: Sequence[int], you: Mark | None) -> Comment:
    if not better:
        return Comment("")
    return describe(position, better[0], you, would=True, opening="Instead, ")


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


def _counted(count: int, noun: str) -> str:
    many = f"{noun[:-1]}ies" if noun.endswith("cy") else f"{noun}s"
    return f"{count} {noun if count == 1 else many}"
