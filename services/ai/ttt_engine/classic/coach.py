"""Exact analysis and review."""

from functools import cache

from ttt_engine.classic.search import Minimax, move_values, perfect_moves, successors
from ttt_engine.classic.traps import trickiest_moves
from ttt_engine.interface import Analysis, Judgement, Limit, verdict_between
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import Verdict


def analyse(position: Position, _: Limit) -> Analysis:
    """Value an unfinished position. The first of its moves is one that Hard would play."""
    line = []
    ahead = position
    while not ahead.is_over:
        line.append(trickiest_moves(ahead)[0])
        ahead = ahead.play(line[-1])
    values = move_values(position)
    best = values[line[0]]
    return Analysis(best, tuple(line), {line[0]: best} | values, count_visited(position))


def review(game: Game, _: Limit) -> list[Judgement]:
    return [_judge(position, played) for position, played in game.steps]


def _judge(position: Position, played: int) -> Judgement:
    values, best = move_values(position), perfect_moves(position)
    outcome, best_outcome = values[played].outcome, values[best[0]].outcome
    verdict = verdict_between(best_outcome, outcome)
    if verdict is Verdict.BEST and played not in best:
        verdict = Verdict.INACCURACY
    return Judgement(verdict, outcome, best, best_outcome)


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
