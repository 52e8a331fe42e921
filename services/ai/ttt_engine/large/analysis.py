"""What a position is worth, and a forecast for each of its moves."""

from dataclasses import replace

from ttt_engine.interface import Analysis, Forecast, Limit, Value
from ttt_engine.large.board import Board
from ttt_engine.large.chains import win_or_fork
from ttt_engine.large.limits import longer_turns
from ttt_engine.large.node import Node
from ttt_engine.large.prover import is_worth_solving
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import FOR_COACHING, RootSearch, Searches
from ttt_shared import Position
from ttt_shared.terms import Prospect

MOVES_ESTIMATED = 5

_SHARE_FOR_SOLVING = 0.7
_SHARE_FOR_THE_POSITION = 0.9
_FIRST_GLANCE = 10  # positions: few, so that each of hundreds of moves gets a turn


def prove(position: Position, limit: Limit) -> Value:
    """The position's value alone: `unknown` unless it is proven within the limit."""
    moves = RootMoves(Node.of(Board.of(position)))
    RootSearch(moves, Searches(limit, FOR_COACHING)).run(scored=0, until_settled=True)
    return moves.proven.value


def analyse(position: Position, limit: Limit) -> Analysis:
    root, searches = RootMoves(Node.of(Board.of(position))), Searches(limit, FOR_COACHING)
    search, budget = RootSearch(root, searches), searches.budget
    if quick_win := win_or_fork(root.node.board):  # which a hint must not miss for lack of time
        root.proven.add_win(quick_win)
    if is_worth_solving(root.node.board):  # a proof is worth more than an estimate
        with budget.part(_SHARE_FOR_SOLVING):
            search.run(scored=0, until_settled=True)
    with budget.part(_SHARE_FOR_THE_POSITION):
        search.run(MOVES_ESTIMATED, until_settled=True)
        search.hasten_win()
    with budget.part():
        for steps in longer_turns(_FIRST_GLANCE):
            if not search.prove_each_move(steps):
                break

    moves = {move: _forecast(search, move) for move in root.best_first()}
    ceiling = 1.0
    for move, each in moves.items():  # a later one may keep its score from a shallower search
        if each.value.outcome is not Prospect.LOSS and each.chance is not None:
            ceiling = min(ceiling, each.chance)
            moves[move] = replace(each, chance=ceiling)
    value, best = root.proven.value, next(iter(moves.values())).chance
    if best is None:  # there was no time for a score, or each move that had one was refuted
        best = root.proven.bounds().clamp(root.chance(root.worth))
    to_the_end = len(moves) if value.outcome is Prospect.DRAW else 0
    return Analysis(value, best, moves, max(root.depth, value.plies or to_the_end), budget.visited)


def _forecast(search: RootSearch, move: int) -> Forecast:
    value, score = search.moves.proven.value_of(move), search.moves.scores.get(move)
    if value.plies:
        return Forecast(value, value.chance, search.line_from(move))
    if score is None:
        return Forecast(value, value.chance, (move,))
    chance = search.moves.proven.bounds(1 << move).clamp(search.moves.chance(score))
    return Forecast(value, chance, search.line_from(move))
