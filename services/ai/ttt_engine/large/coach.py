"""A forecast for each move of a position, and a judgement of each move of a game."""

from dataclasses import replace
from itertools import accumulate

from ttt_engine.grading import MOST_BETTER, is_forced, verdict_between
from ttt_engine.interface import Analysis, Forecast, Judgement, Limit, Value
from ttt_engine.large.alphabeta import AlphaBeta
from ttt_engine.large.board import Board
from ttt_engine.large.evaluation import WON, chance, evaluate
from ttt_engine.large.limits import Budget, longer_turns
from ttt_engine.large.patterns import PatternBoard
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import Prover, RootSearch
from ttt_shared import Position
from ttt_shared.game import Game
from ttt_shared.terms import ERRORS, Grade, Prospect

MOVES_ESTIMATED = 5

_SHARE_FOR_A_PROOF = 0.7
_SHARE_FOR_THE_POSITION = 0.9
_FIRST_GLANCE = 20  # positions: few, so that each of hundreds of moves gets a turn
_SHARE_FOR_SEARCHING = 0.93  # the rest is for putting a review into words
_FIRST_PASS = 30
_GROWTH = 2
# How much more work a move gets than a quiet one does.
_FOR_A_SWING = 4
_FOR_A_TURNING_POINT = 12
_MISTAKE = 0.2
_INACCURACY = 0.1
_DEEP_ENOUGH = 3  # plies, before an estimate may blame a move


def prove(position: Position, limit: Limit) -> Value:
    """The position's value alone: `unknown` unless it is proven within the limit."""
    budget, node = Budget(limit), PatternBoard.of(Board.of(position))
    search = RootSearch(RootMoves(node), Prover(budget), AlphaBeta(budget))
    search.settle()
    return search.proven.value


def analyse(position: Position, limit: Limit) -> Analysis:
    budget, node = Budget(limit), PatternBoard.of(Board.of(position))
    search = RootSearch(RootMoves(node), Prover(budget), AlphaBeta(budget))
    if search.is_near_the_end:  # a proof may be within reach, and is worth more than an estimate
        with budget.part(_SHARE_FOR_A_PROOF):
            search.settle()
    with budget.part(_SHARE_FOR_THE_POSITION):
        search.choose(MOVES_ESTIMATED, until_settled=True)
    with budget.part():
        for steps in longer_turns(first=_FIRST_GLANCE):
            search.attack(search.moves.candidates[:MOVES_ESTIMATED], 10 * steps)
            if not search.advance_moves(steps):
                break
    moves = {move: _forecast(search, move) for move in search.moves.best_first()}
    ceiling = 1.0
    for move, each in moves.items():  # a later one may keep its score from a shallower search
        if each.value.outcome is Prospect.UNKNOWN and each.chance is not None:
            ceiling = min(ceiling, each.chance)
            moves[move] = replace(each, chance=ceiling)
    value, best = search.proven.value, next(iter(moves.values()))
    to_the_end = len(moves) if value.outcome is Prospect.DRAW else 0
    depth = max(search.moves.depth, value.plies or to_the_end)
    return Analysis(value, _chance_of(node, best), moves, depth, budget.visited)


def _chance_of(node: PatternBoard, best: Forecast) -> float:
    """A position's chance. Its best move has none if all that were estimated have been refuted."""
    return chance(evaluate(node.tallies())) if best.chance is None else best.chance


def _forecast(search: RootSearch, move: int) -> Forecast:
    value = search.proven.value_of(move)
    if value.plies:
        return Forecast(value, value.chance, search.proven.line_from(move))
    if move not in search.moves.scores:
        return Forecast(value, value.chance, (move,))
    estimate = chance(search.moves.scores[move])
    return Forecast(value, value.chance or estimate, search.line_from(move))


def review(game: Game, limit: Limit) -> list[Judgement]:
    """A quick pass over all moves, then deeper ones, with most of the work where the game turned.

    Each pass works back from the end, where proofs are cheap and each helps the one before.
    """
    if not game.moves:
        return []
    budget = Budget(limit)
    prover, alphabeta = Prover(budget), AlphaBeta(budget)
    start = PatternBoard.of(Board.of(game.positions[0]))
    nodes = accumulate(game.moves, PatternBoard.play, initial=start)
    waiting = list(zip(game.steps, nodes, strict=False))
    plies: list[_Ply] = []  # from the last move back, as far as there has been time for

    with budget.part(_SHARE_FOR_SEARCHING):
        while waiting:
            (position, move), node = waiting.pop()
            plies.append(
                _Ply(position, move, node, prover, alphabeta, plies[-1] if plies else None)
            )
            budget.check()  # only now, since a winning last move takes no time to see
            plies[-1].look(_FIRST_PASS)
        steps = _FIRST_PASS
        while not all(ply.is_proven for ply in plies):
            steps *= _GROWTH
            for ply in plies:
                ply.look(steps * ply.interest)
        for steps in longer_turns():
            busy = [ply.search.advance_moves(steps) for ply in plies]
            if not any(busy):
                break
    judgements = [ply.judge() for ply in plies]
    return [Judgement()] * len(waiting) + judgements[::-1]


class _Ply:
    """One move of a game, and all that is known of the position that it was made in."""

    def __init__(
        self,
        position: Position,
        move: int,
        node: PatternBoard,
        prover: Prover,
        alphabeta: AlphaBeta,
        following: "_Ply | None",
    ) -> None:
        self.search = RootSearch(RootMoves(node), prover, alphabeta)
        self._position = position
        self._move = move
        self._node = node
        self._moves = self.search.moves
        self._following = following
        self._proven = self.search.proven
        self._has_begun = False

    @property
    def is_proven(self) -> bool:
        return self._proven.is_settled and self._proven.is_proven(self._move)

    @property
    def interest(self) -> int:
        proven = self._proven
        if self._move in proven.refutations or proven.wins:
            return _FOR_A_TURNING_POINT
        return _FOR_A_SWING if max(self._falls(), default=0) >= _INACCURACY else 1

    def look(self, steps: int) -> None:
        search, move = self.search, self._move
        if self._following:
            search.learn(move, self._following.search)
        if self.is_proven:
            return
        if not self._has_begun:
            self._has_begun = True
            search.moves.sort_by_policy(first=move)
        search.weigh(move, steps, MOST_BETTER if self.interest > 1 else 1)

    def judge(self) -> Judgement:
        if self._following:
            self.search.learn(self._move, self._following.search)
        best, played = self._proven.value, self._proven.value_of(self._move)
        proofs = Judgement(
            verdict_between(best.outcome, played.outcome),
            played.outcome,
            self._proven.moves_that_keep(best.outcome),
            best.outcome,
        )
        order = self.search.moves.best_first()
        mine, top = (_forecast(self.search, each) for each in (self._move, order[0]))
        if best.outcome is Prospect.LOSS:
            return replace(
                proofs, grade=Grade.LOST, chance=0.0, best_chance=0.0, line=mine.line[1:]
            )
        if mine.chance is None:
            return replace(proofs, best_chance=top.chance)

        grade = self._grade(mine, order[0])
        better = [each for each in order[:MOST_BETTER] if self._is_better(each, mine.chance)]
        return replace(
            proofs,
            grade=grade,
            chance=mine.chance,
            best_chance=max(_chance_of(self._node, top), mine.chance),
            better=tuple(better or order[:1]) if grade in ERRORS else (),
            line=top.line if grade is Grade.MISSED_WIN else mine.line[1:],
        )

    def _grade(self, mine: Forecast, favourite: int) -> Grade:
        if mine.value.outcome is Prospect.LOSS:
            return Grade.BLUNDER
        still_wins = self._move in self._proven.wins or self._moves.scores.get(self._move, 0) >= WON
        if self._proven.wins and not still_wins:
            return Grade.MISSED_WIN
        if is_forced(self._position, self._move):
            return Grade.FORCED
        if favourite == self._move or mine.value == self._proven.value != Value(Prospect.UNKNOWN):
            return Grade.BEST
        fall = min(self._falls(), default=0) if self._moves.depth >= _DEEP_ENOUGH else 0
        if fall >= _INACCURACY and not self._proven.wins:
            return Grade.MISTAKE if fall >= _MISTAKE else Grade.INACCURACY
        return Grade.GOOD

    def _is_better(self, move: int, than: float) -> bool:
        if self._proven.wins:
            return move in self._proven.wins
        if move not in self.search.attacked:  # it may lose just as the move played did
            return False
        estimate = _forecast(self.search, move).chance
        least = than + _INACCURACY / 2 if than else chance(-WON)  # any hope beats a proven loss
        return estimate is not None and estimate > least

    def _falls(self) -> list[float]:
        """How much worse than the best the move looked, in each of the two deepest searches."""
        falls = []
        for scores in [*self._moves.by_depth[-2:], self._moves.scores]:
            standing = [
                score for move, score in scores.items() if move not in self._proven.refutations
            ]
            if self._move in scores and standing:
                falls.append(chance(max(standing)) - chance(scores[self._move]))
        return falls
