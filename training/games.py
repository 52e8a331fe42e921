"""The engine plays itself, and each game gives examples to fit."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from heapq import nlargest
from math import tanh
from pathlib import Path
from random import Random

import numpy as np

from training.weights import TERMS, term_counts
from ttt_engine import Limit
from ttt_engine.large.alphabeta import CHAIN_PLIES, AlphaBeta
from ttt_engine.large.board import Board, highest
from ttt_engine.large.chains import winning_chain
from ttt_engine.large.evaluation import ODDS_UNIT, WON, use_weights
from ttt_engine.large.limits import Budget
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import is_taken
from ttt_engine.large.root_moves import RootMoves
from ttt_shared import Position, Shape

# One set of weights serves every board. These are the shares of the games.
_BOARDS = {Shape(15, 15, 5): 34, Shape(9, 9, 5): 3, Shape(7, 7, 4): 2, Shape(12, 12, 6): 1}
_MOST_SQUARES = max(shape.size for shape in _BOARDS)
_OPENINGS_TRIED = 4
_MOST_MARKS = 70  # after so many, the search's score stands for the result
_DEEPEST = 20
_RANDOM_MOVES = 0.05  # the share of moves that are picked from the likeliest few
_LIKELIEST_FEW = 8
_LAMBDA = 0.8  # how much of a position's target comes from the next position's
_HARVEST = 4  # positions from inside the searches, for each that was played

# A position's terms, and the bounds on its mover's expected score.
VALUE = np.dtype([("counts", "<u2", len(TERMS)), ("at_least", "<f4"), ("at_most", "<f4")])
# The tally of each empty square, and the square that the search chose.
CHOICE = np.dtype([("tallies", "<u8", _MOST_SQUARES), ("best", "<u2")])

_use_weights = lru_cache(1)(use_weights)  # once a round, since it empties the engine's caches


@dataclass(frozen=True)
class _Turn:
    node: Node
    best: int
    score: int
    played: int


class _Search(AlphaBeta):
    """Lasts for a whole game, and notes which positions it looked into."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._nodes: dict[int, Node] = {}

    def score(self, node: Node, depth: float, alpha: int, beta: int) -> int:
        if depth >= 1:
            self._nodes[node.marks] = node
        return super().score(node, depth, alpha, beta)

    def moves_of(self, node: Node, positions: int) -> RootMoves:
        root = RootMoves(node)
        self.deepen(root)  # outside the turn, so that there is always a score
        with self._budget.turn(positions):
            while abs(root.lead) < WON and root.depth < _DEEPEST:
                self.deepen(root)
        self._nodes.pop(node.marks, None)  # the game will give it a better target
        return root

    def harvest(self, count: int) -> np.ndarray:
        """The positions that were searched most deeply, with the bounds that were found."""
        searched = [
            (node, entry)
            for marks, node in self._nodes.items()
            if (entry := self.table.get(marks)) and entry.depth >= 1
        ]
        rows = [
            (term_counts(node.tallies()), _expected(entry.at_least), _expected(entry.at_most))
            for node, entry in nlargest(count, searched, key=lambda found: found[1].depth)
        ]
        return np.array(rows, VALUE)


def play(weights: Path, seed: str, positions: int) -> dict[str, np.ndarray]:
    """One game's examples: the values of positions `played` and `searched`, and the `choices`."""
    _use_weights(weights)
    rng, budget = Random(seed), Budget(Limit())
    node, search = _opening(rng), _Search(budget)
    turns: list[_Turn] = []
    winner = None
    while node.board.empty and node.marks.bit_count() < _MOST_MARKS:
        if winning_chain(node.board, CHAIN_PLIES, budget):
            winner = _side(node)
            break
        if blocks := node.board.gaps(node.board.theirs[1]):
            node = node.play(highest(blocks))  # the engine never asks for an estimate here
            continue
        root = search.moves_of(node, positions)
        moves = root.candidates[:_LIKELIEST_FEW]
        move = rng.choice(moves) if rng.random() < _RANDOM_MOVES else moves[0]
        turns.append(_Turn(node, moves[0], root.lead, move))
        node = node.play(move)
    return {
        "played": _values(turns, winner),
        "searched": search.harvest(_HARVEST * len(turns)),
        "choices": _choices(turns),
    }


def _opening(rng: Random) -> Node:
    """A few marks close together, anywhere on a board: the most level of some tries."""
    [shape] = rng.choices(list(_BOARDS), list(_BOARDS.values()))
    empty = Node.of(Board.of(Position.empty(shape)))
    grid = empty.board.grid

    def scatter() -> Node:
        near = grid.around(grid.around(grid.around(1 << rng.randrange(shape.size))))
        squares = [at for at in range(shape.size) if near >> at & 1]
        return reduce(Node.play, rng.sample(squares, rng.randint(2, 6)), empty)

    tries = [scatter() for _ in range(_OPENINGS_TRIED)]
    return min(tries, key=lambda node: abs(node.estimate()))


def _values(turns: list[_Turn], winner: int | None) -> np.ndarray:
    """TD(λ): each search's score, blended with those that came after it, and with the result."""
    rows = []
    later_side, later = winner, 1.0
    for turn in reversed(turns):
        target, side = _expected(turn.score), _side(turn.node)
        if later_side is not None and turn.played == turn.best:  # a random move says nothing
            target += _LAMBDA * ((later if side == later_side else 1 - later) - target)
        rows.append((term_counts(turn.node.tallies()), target, target))
        later_side, later = side, target
    return np.array(rows, VALUE)


def _choices(turns: list[_Turn]) -> np.ndarray:
    def padded(tallies: list[int]) -> list[int]:
        return tallies + [0] * (_MOST_SQUARES - len(tallies))

    rows = [
        (padded([0 if is_taken(tally) else tally for tally in turn.node.tallies()]), turn.best)
        for turn in turns
        if turn.score > -WON  # where all moves lose, none is an example
    ]
    return np.array(rows, CHOICE)


def _side(node: Node) -> int:
    return node.marks.bit_count() % 2


def _expected(score: int) -> float:
    """The logistic curve."""
    return (1 + tanh(score / ODDS_UNIT / 2)) / 2
