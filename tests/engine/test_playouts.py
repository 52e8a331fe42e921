"""A playout changes an estimate, and proves nothing."""

import pytest

from ttt_engine import Limit
from ttt_engine.grading import HOPELESS
from ttt_engine.large.account import reckon
from ttt_engine.large.board import Board
from ttt_engine.large.node import Node
from ttt_engine.large.playouts import play_out
from ttt_engine.large.root_moves import RootMoves
from ttt_engine.large.root_search import FOR_COACHING, RootSearch, Searches
from ttt_shared import Shape
from ttt_shared.game_files import load_game


@pytest.mark.parametrize(
    ("moves", "is_lost"),
    [
        ("h8 h10 g9 f10 g10 g11 i9 e9 h12", True),  # as Rapfi finds, by a long and quiet win
        ("h8 h9 a1", False),
    ],
)
def test_a_defence_that_soon_loses_when_played_out_is_hopeless(moves, is_lost):
    position = load_game(moves, Shape(15, 15, 5)).game.position
    root, searches = RootMoves(Node.of(Board.of(position))), Searches(Limit(), FOR_COACHING)
    RootSearch(root, searches).run_for(2_000)
    before = reckon([root], position.outcome)[0]
    root.playouts.append(play_out(root, searches))
    after = reckon([root], position.outcome)[0]
    assert (before.chance > HOPELESS, after.chance <= HOPELESS) == (True, is_lost)
    assert (after.outcome, after.chance > 0) == ("unknown", True)
