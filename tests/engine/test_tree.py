"""The record of the 3×3 search, against the tests' own minimax."""

import pytest

from tests.support import minimax
from ttt_engine import Limit
from ttt_service import answers
from ttt_shared import CLASSIC, Position


def true_score(position):
    empty = position.cells.count(".")
    if position.is_over:
        return -(empty + 1) if position.outcome.winner else 0
    outcome, plies = minimax.value(position.cells, position.to_move)
    return {"win": 1, "draw": 0, "loss": -1}[outcome] * (empty - (plies or 0) + 1)


def count_and_check(node, position, seen):
    score = true_score(position)
    if node.score <= node.alpha:
        assert score <= node.score
    elif node.score >= node.beta:
        assert score >= node.score
    else:
        assert score == node.score
    assert (node.ended_by == "game_over") == position.is_over
    assert (node.ended_by == "cutoff") == bool(node.skipped)
    assert node.score >= node.beta or not node.skipped
    if node.ended_by == "table":
        assert position in seen
    else:
        assert [each.index for each in node.children] + node.skipped == list(position.legal_moves)
    seen.add(position)
    return 1 + sum(count_and_check(each, position.play(each.index), seen) for each in node.children)


@pytest.mark.parametrize("every", [150, pytest.param(1, marks=pytest.mark.slow)])
def test_the_tree_is_the_search_that_an_analysis_counts_and_every_bound_is_true(every):
    for board, mark in sorted(minimax.playable())[::every]:
        position = Position(CLASSIC, board, mark)
        tree, counted = answers.tree(position), answers.analysis(position, True, Limit()).nodes
        assert count_and_check(tree.root, position, set()) == tree.visited == counted.visited
        assert (tree.root.index, tree.root.score) == (None, true_score(position))


def test_without_pruning_every_move_is_tried_and_every_score_is_exact():
    def count(node, position):
        assert node.score == true_score(position)
        assert node.ended_by == ("game_over" if position.is_over else "all_moves")
        assert tuple(each.index for each in node.children) == position.legal_moves
        return 1 + sum(count(each, position.play(each.index)) for each in node.children)

    position = Position(CLASSIC, "XOXO.....", "X")
    tree = answers.tree(position, prune=False)
    assert count(tree.root, position) == tree.visited == 234
