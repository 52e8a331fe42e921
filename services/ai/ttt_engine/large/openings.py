"""Openings that favour neither side, and the computer's steps in swap2."""

from dataclasses import dataclass
from random import Random

from ttt_engine.interface import Limit
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import FOR_PLAYING, RootSearch, Searches
from ttt_shared import Position
from ttt_shared.game import replay
from ttt_shared.goal import EMPTY
from ttt_shared.swap2 import EXTENDED, OPENED, check_swap2

_CANDIDATES = 32
_FIRST_ROUND = 20  # positions, which double as the candidates are halved
_SPREAD = 3  # how far a mark may lie from the middle of the play
_MARGIN = 5  # that middle keeps one part in so many of a side from the edge
_TO_CHOOSE_A_SIDE = 20_000  # positions
_TOO_CLOSE_TO_CALL = 50  # a lead
_SHARE_FOR_CHOOSING = 0.6


@dataclass(frozen=True)
class Swap2Step:
    """The marks that are laid, or else the side that is taken."""

    moves: tuple[int, ...] = ()
    takes_first: bool | None = None


def level_opening(start: Position, rng: Random, limit: Limit) -> tuple[int, ...]:
    """Three moves from an empty board, which differ with `rng`."""
    return _level(start, OPENED, rng, Searches(limit, FOR_PLAYING))


def swap2(position: Position, rng: Random, limit: Limit) -> Swap2Step:
    check_swap2(position)
    marks, searches = len(position.cells.replace(EMPTY, "")), Searches(limit, FOR_PLAYING)
    if not marks:
        return Swap2Step(_level(position, OPENED, rng, searches))
    search = _search_of(position, searches)
    with searches.budget.part(_SHARE_FOR_CHOOSING):
        search.run_for(_TO_CHOOSE_A_SIDE)
    seconds_lead = search.moves.worth
    if marks == OPENED and abs(seconds_lead) < _TOO_CLOSE_TO_CALL:
        return Swap2Step(_level(position, EXTENDED - OPENED, rng, searches))
    return Swap2Step(takes_first=seconds_lead < 0)


def _level(position: Position, count: int, rng: Random, searches: Searches) -> tuple[int, ...]:
    """Successive halving: the more level half of some random tries is searched twice as far."""
    tries = (_scatter(position, count, rng) for _ in range(_CANDIDATES))
    after = {moves: _search_of(replay(position, moves)[-1], searches) for moves in tries}

    def tilt(moves: tuple[int, ...]) -> int:
        return abs(after[moves].moves.worth)

    left, steps = sorted(after, key=tilt), _FIRST_ROUND
    with searches.budget.part():
        while len(left) > 1:
            for moves in left:
                after[moves].round(steps)
            left, steps = sorted(left, key=tilt)[: len(left) // 2], 2 * steps
    return left[0]


def _scatter(position: Position, count: int, rng: Random) -> tuple[int, ...]:
    """Empty squares around a mark, or around anywhere that is clear of the edge."""
    width, height = position.shape.width, position.shape.height
    if marks := [at for at, cell in enumerate(position.cells) if cell != EMPTY]:
        row, col = divmod(rng.choice(marks), width)
    else:
        row, col = (rng.randrange(n // _MARGIN, n - n // _MARGIN) for n in (height, width))
    near = [
        at
        for at in position.legal_moves
        if max(abs(at // width - row), abs(at % width - col)) <= _SPREAD
    ]
    return tuple(rng.sample(near, count))


def _search_of(position: Position, searches: Searches) -> RootSearch:
    return RootSearch(RootMoves(Node.of(Board.of(position))), searches)
