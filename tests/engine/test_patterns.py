"""The tallies that the evaluation reads."""

import random

import pytest

from tests.engine.oracle import skirmish, winning_squares
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import Pattern, patterns_in
from ttt_shared import Shape


@pytest.mark.parametrize("board", ["9x9:5", "7x7:4", "12x8:6"])
def test_tallies_kept_move_by_move_equal_fresh_ones_and_know_every_four(board):
    rng = random.Random(board)
    position = skirmish(rng, Shape.parse(board), 12)
    node, fours = Node.of(Board.of(position)), 0
    while not winning_squares(position, position.to_move) and position.legal_moves:
        fresh = Node.of(Board.of(position))
        assert node.tallies() == fresh.tallies()
        assert (node.estimate(), node.priors()) == (fresh.estimate(), fresh.priors())
        for move in position.legal_moves if fours < 3 else ():
            makes_a_four = bool(winning_squares(position.play(move), position.to_move))
            mine, _ = patterns_in(node.tally(move))
            assert makes_a_four == (Pattern.FOUR in mine or Pattern.OPEN_FOUR in mine)
            fours += makes_a_four
        move = rng.choice(position.legal_moves)
        position, node = position.play(move), node.play(move)
    assert fours
