"""The tallies that the evaluation reads."""

import random

import pytest

from tests.engine.oracle import skirmish, winning_squares
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_engine.large.patterns import Pattern, patterns_in
from ttt_shared import Position, Shape
from ttt_shared.game import replay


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


def test_a_mark_stands_in_its_own_patterns_and_its_square_has_no_prior():
    node = Node.of(Board.of(replay(Position.empty(Shape(15, 15, 5)), [112, 0, 113, 1])[-1]))
    assert patterns_in(node.tally(112)) == [[Pattern.ONE] * 3 + [Pattern.WIDE_TWO], []]
    assert patterns_in(node.tally(0)) == [[], [Pattern.TWO]]  # a corner has no room to grow
    assert node.prior(112) == node.prior(0) == 0 < node.prior(114)
