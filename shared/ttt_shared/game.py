"""Whole games: a start and a list of moves."""

from collections.abc import Iterable

from ttt_shared.errors import IllegalMoveError
from ttt_shared.position import Mark, Position
from ttt_shared.terms import Result


def replay(start: Position, moves: Iterable[int]) -> list[Position]:
    """Every position of a game, from `start` to the last."""
    positions = [start]
    for place, index in enumerate(moves):
        try:
            positions.append(positions[-1].play(index))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {place + 1} (moves[{place}]): {error}") from None
    return positions


def result_for(player: Mark, position: Position) -> Result | None:
    """How the game ended for `player`, or None while it goes on."""
    if not position.is_over:
        return None
    if position.outcome.winner is None:
        return Result.DRAW
    return Result.WON if position.outcome.winner is player else Result.LOST
