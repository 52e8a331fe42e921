"""Exact analysis and review."""

from functools import cache

from ttt_engine.classic.search import Minimax, move_values, perfect_moves, successors
from ttt_engine.classic.traps import trickiest_moves
from ttt_engine.grading import MOST_BETTER, is_forced, verdict_between
from ttt_engine.interface import Analysis, Forecast, Judgement, Limit
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Grade, Prospect, Verdict

_GRADES = {Verdict.BLUNDER: Grade.BLUNDER, Verdict.MISSED_WIN: Grade.MISSED_WIN}


def analyse(position: Position, _: Limit) -> Analysis:
    """The first of its moves is one that Hard would play."""
    moves = _forecasts(position)
    value = next(iter(moves.values())).value
    assert value.chance is not None
    return Analysis(value, value.chance, moves, len(moves), count_visited(position))


def review(game: Game, _: Limit) -> list[Judgement]:
    return [_judge(position, played) for position, played in game.steps]


@cache
def _forecasts(position: Position) -> dict[int, Forecast]:
    values, after = move_values(position), successors(position)
    return {
        move: Forecast(values[move], values[move].chance, (move, *_best_play(after[move])))
        for move in dict.fromkeys([trickiest_moves(position)[0], *values])
    }


@cache
def _best_play(position: Position) -> tuple[int, ...]:
    if position.is_over:
        return ()
    move = trickiest_moves(position)[0]
    return (move, *_best_play(successors(position)[move]))


def _judge(position: Position, move: int) -> Judgement:
    moves, perfect = _forecasts(position), perfect_moves(position)
    played, best = moves[move], next(iter(moves.values()))
    verdict = verdict_between(best.value.outcome, played.value.outcome)
    if best.value.outcome is Prospect.LOSS:
        grade = Grade.LOST
    elif verdict in _GRADES:
        grade = _GRADES[verdict]
    elif is_forced(position, move):
        grade = Grade.FORCED
    else:
        grade = Grade.BEST if move in perfect else Grade.GOOD
    # A slower loss is no better, where another move holds.
    better = [] if move in perfect else [at for at in moves if at in perfect]
    return Judgement(
        Verdict.INACCURACY if verdict is Verdict.BEST and move not in perfect else verdict,
        played.value.outcome,
        perfect,
        best.value.outcome,
        grade,
        played.chance,
        best.chance,
        tuple(better[:MOST_BETTER]),
        best.line if grade is Grade.MISSED_WIN else played.line[1:],
    )


@cache
def count_visited(position: Position) -> int:
    """How many positions alpha-beta visits from here, starting with an empty table."""
    minimax = Minimax()
    minimax.score(position)
    return minimax.visited


@cache
def count_tree(position: Position) -> int:
    """How many positions plain minimax visits from here, this one included."""
    return 1 + sum(count_tree(after) for after in successors(position).values())
