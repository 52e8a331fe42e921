"""The ladder of levels. The lower four play at a glance, and the upper four search."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from math import inf
from random import Random

from ttt_engine.interface import Choice, Limit
from ttt_engine.large.alphabeta import TranspositionTable
from ttt_engine.large.board import Board, members, symmetries
from ttt_engine.large.limits import Table
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import Pattern, patterns_in
from ttt_engine.large.proofs import Proof
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import FOR_PLAYING, RootSearch, Searches
from ttt_shared import Position
from ttt_shared.geometry import marks_on


@dataclass(frozen=True)
class Glance:
    """Plays a square that looks urgent, and errs as people do: by not noticing a line."""

    overlooks: float  # the chance of missing a row or a column
    noise: float  # the most that chance adds to a square's prior


@dataclass(frozen=True)
class Search:
    """Plays a proven win, else the best-looking move that it cannot show to lose."""

    positions: float
    noise: int  # the most that chance adds to a move's score


LADDER: dict[int, Glance | Search] = {
    1: Glance(overlooks=0.44, noise=200),
    2: Glance(overlooks=0.28, noise=150),
    3: Glance(overlooks=0.14, noise=125),
    4: Glance(overlooks=0.03, noise=70),
    5: Search(positions=30, noise=430),
    6: Search(positions=160, noise=80),
    7: Search(positions=1_400, noise=30),
    8: Search(positions=inf, noise=12),
}

_HARDER_TO_SEE = 1.4  # a diagonal, or a line with a gap in it
_REACH = 2  # how far from a mark a glance goes
_GAMES_REMEMBERED = 2


class _Memory:
    """What level 8 keeps between its moves. The others must play alike whatever came before."""

    def __init__(self) -> None:
        self._wins: Table[Proof] = Table()  # the later positions of its proofs
        self._tables: dict[Hashable, TranspositionTable] = {}  # by the game that each is of

    def recall(self, moves: RootMoves, searches: Searches) -> None:
        board = moves.node.board
        if proof := self._wins.get((board.grid.shape, board.grid.rules, moves.node.key)):
            moves.proven.add_win(proof)
        searches.alphabeta.table = self._tables.pop(_game_of(board), searches.alphabeta.table)

    def keep(self, moves: RootMoves, searches: Searches, move: int) -> None:
        board = moves.node.board
        if moves.proven.wins:
            for key, proof in searches.prover.long_wins():
                self._wins.put((board.grid.shape, board.grid.rules, key), proof)
        if moves.depth:  # a forced move takes no search, and the last one still serves
            searches.alphabeta.table.age()
        self._tables[_game_of(board.play(move).passed(), replies=1)] = searches.alphabeta.table
        for oldest in list(self._tables)[:-_GAMES_REMEMBERED]:
            self._tables.pop(oldest, None)  # another thread may have taken it


def _game_of(board: Board, replies: int = 0) -> Hashable:
    """A game is known by our marks and its length, since the reply may be any."""
    return board.grid, board.my_marks, board.their_marks.bit_count() + replies


_memory = _Memory()


def choose(position: Position, level: int, rng: Random, limit: Limit) -> Choice:
    node, style = Node.of(Board.of(position)), LADDER[level]
    if wins := members(node.board.gaps(node.board.mine[1])):
        return Choice(rng.choice(wins))
    if isinstance(style, Glance):
        return Choice(_glance(position, node, style, rng))

    searches = Searches(
        replace(limit, positions=min(limit.positions, style.positions)), FOR_PLAYING
    )
    noise = {move: rng.randint(0, style.noise) for move in position.legal_moves}
    moves = RootMoves(node, noise=noise)
    memory = _memory if style.positions == inf else _Memory()
    memory.recall(moves, searches)
    is_first_move = not node.board.their_marks  # the centre needs no estimate
    search = RootSearch(moves, searches)
    search.run(scored=0 if is_first_move else 1)
    search.hasten_win()
    move = rng.choice(symmetries(node.board))[moves.best_first()[0]]
    memory.keep(moves, searches, move)
    return Choice(move, searches.budget.visited)


def _glance(position: Position, node: Node, style: Glance, rng: Random) -> int:
    def is_overlooked(track: range) -> bool:
        is_diagonal = track.step not in (1, position.shape.width)
        is_broken = "." in marks_on(position.cells, track).strip(".")
        return rng.random() < style.overlooks * _HARDER_TO_SEE ** (is_diagonal + is_broken)

    board = node.board
    blocks = members(board.legal(board.gaps(board.theirs[1])))
    if blocks and rng.random() >= style.overlooks**2:  # a four is far harder to miss
        return rng.choice(blocks)
    seen = node.overlooking(is_overlooked)
    fours = members(board.gaps(board.mine[2]))
    open_fours = [at for at in fours if Pattern.OPEN_FOUR in patterns_in(seen.tally(at))[0]]
    if open_fours := board.legal_among(open_fours):
        return rng.choice(open_fours)
    priors = seen.priors()
    return max(
        _near_the_play(board).items(),
        key=lambda near: priors[near[0]] + rng.uniform(0, style.noise / near[1]),
    )[0]


def _near_the_play(board: Board) -> dict[int, int]:
    """The legal squares within reach of a mark, or of the centre, each with its distance."""
    shape, legal = board.grid.shape, board.legal(board.empty)
    centre = shape.height // 2 * shape.width + shape.width // 2
    reached = board.my_marks | board.their_marks or 1 << centre
    distances: dict[int, int] = {}
    for distance in range(1, _REACH + 1):
        reached = board.grid.around(reached)
        distances = dict.fromkeys(members(reached & legal), distance) | distances
    return distances or dict.fromkeys(members(legal), _REACH)
