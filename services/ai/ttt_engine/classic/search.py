"""Alpha-beta minimax, with a table of what is already known.

Scores are for the side to move: 0 is a draw, above 0 a win and below 0 a loss. A win scores one
more than the squares left empty at its end, so faster wins and slower losses score higher, and a
position has the same score however it was reached.
"""

from functools import cache

from ttt_engine.interface import Value
from ttt_shared import CLASSIC, Position
from ttt_shared.goal import EMPTY
from ttt_shared.terms import Prospect

INFINITY = CLASSIC.size + 1


class Minimax:
    """Remembers the bounds that it has proven on each position's score."""

    def __init__(self) -> None:
        self.visited = 0
        self._bounds: dict[Position, tuple[int, int]] = {}

    def score(self, position: Position, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """The exact score, if it lies between `alpha` and `beta`.

        A result at or below `alpha` says only that the score is no higher, and one at or above
        `beta` that it is no lower.
        """
        self.visited += 1
        if position.is_over:
            return final_score(position)

        lowest, highest = self._bounds.get(position, (-INFINITY, INFINITY))
        if lowest == highest or lowest >= beta:
            return lowest
        if highest <= alpha:
            return highest

        best = -INFINITY
        for after in successors(position).values():
            best = max(best, -self.score(after, -beta, -max(alpha, best)))
            if best >= beta:
                break  # the opponent has a better option earlier on, and will never allow this

        self._bounds[position] = (
            best if best > alpha else lowest,
            best if best < beta else highest,
        )
        return best


_minimax = Minimax()


def final_score(position: Position) -> int:
    """Of a finished game, which the side to move has lost or drawn."""
    return -(position.cells.count(EMPTY) + 1) if position.outcome.winner else 0


@cache
def successors(position: Position) -> dict[int, Position]:
    return {index: position.play(index) for index in position.legal_moves}


@cache
def move_values(position: Position) -> dict[int, Value]:
    """Every legal move's exact value, best first."""
    scores = {index: -_minimax.score(after) for index, after in successors(position).items()}
    ranked = sorted(scores, key=lambda index: -scores[index])
    return {index: _value(scores[index], len(scores)) for index in ranked}


@cache
def perfect_moves(position: Position) -> tuple[int, ...]:
    """The fastest wins, else the draws, else the longest defences."""
    values = move_values(position)
    best = next(iter(values.values()))
    return tuple(index for index, value in values.items() if value == best)


def _value(score: int, empty_squares: int) -> Value:
    if score == 0:
        return Value(Prospect.DRAW)
    plies = empty_squares - (abs(score) - 1)
    return Value(Prospect.WIN if score > 0 else Prospect.LOSS, plies)
