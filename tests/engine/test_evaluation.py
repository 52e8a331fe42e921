"""The estimates, beside a plain reading of the weights."""

import csv
import random
from collections import Counter

import pytest

from tests.engine.oracle import skirmish
from ttt_engine.large import evaluation
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_shared import Position, Shape
from ttt_shared.game_files import load_game

LINES = evaluation.WEIGHTS_FILE.read_text("utf-8").splitlines()
WEIGHTS = list(csv.DictReader(line for line in LINES if not line.startswith("#")))


def node_of(position):
    return Node.of(Board.of(position))


def lead_after(moves):
    return node_of(load_game(moves, Shape(15, 15, 5)).game.position).estimate()


@pytest.mark.parametrize("board", ["15x15:5", "7x7:4", "12x8:6", "20x20:5"])
def test_the_packed_sum_equals_a_plain_one_and_a_turned_board_scores_the_same(board):
    rng, shape = random.Random(board), Shape.parse(board)
    for marks in range(0, 12, 3):
        position = skirmish(rng, shape, marks)
        node = node_of(position)
        counts = Counter(term for tally in node.tallies() for term in evaluation.terms_in(tally))
        counts["always"] = 1
        units = {
            name: max(sum(counts[row["term"]] * int(row[name]) for row in WEIGHTS), 0)
            for name in list(WEIGHTS[0])[2:]
        }
        lead = sum(each if "pro" in name else -each for name, each in units.items()) // 100
        assert node.estimate() == min(max(lead, -5000), 5000)
        turned = Position(shape, position.cells[::-1], position.to_move)
        assert node_of(turned).estimate() == node.estimate()


def test_marks_that_work_together_are_worth_more_than_scattered_ones():
    assert evaluation.chance(lead_after("h8 a1 i9 o1 i8 a15"), marks=6) > 0.9
    assert evaluation.chance(lead_after("a1 h8 o1 i9 a15 i8"), marks=6) < 0.2


def test_the_likeliest_squares_stop_an_open_three():
    position = load_game("h8 a1 i8 o1 j8", Shape(15, 15, 5)).game.position
    assert set(evaluation.likeliest(node_of(position).priors())[:2]) == {111, 115}


def test_tallies_past_the_bound_are_forgotten_and_no_estimate_changes(monkeypatch):
    under_way = node_of(load_game("h8 i9 h9", Shape(15, 15, 5)).game.position)
    expected = lead_after("h8 i9 h9 a1")
    assert evaluation.network_for(None).weigh.cache_info().currsize > 10

    monkeypatch.setattr(evaluation, "_TALLIES_KEPT", 10)
    assert evaluation.network_for(None).weigh.cache_info().currsize == 0
    assert under_way.play(0).estimate() == lead_after("h8 i9 h9 a1") == expected
