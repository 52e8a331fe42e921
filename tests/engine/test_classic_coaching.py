"""Analysis and review of every 3×3 position, against the tests' own minimax."""

from functools import cache

import pytest

from tests.support import minimax
from tests.support.minimax import EMPTY_BOARD, OTHER, full_lines, put, winning_squares
from ttt_engine import Limit
from ttt_service import answers
from ttt_shared import CLASSIC, Position, read_position
from ttt_shared.game import Game


@cache
def analysis(board, mark):
    return answers.analysis(Position(CLASSIC, board, mark), False, Limit())


@pytest.mark.slow
def test_every_move_s_outcome_and_plies_equal_plain_minimax():
    assert len(minimax.playable()) == 9_040
    for board, mark in minimax.playable():
        reply = analysis(board, mark)
        values = {move.index: (move.outcome, move.plies) for move in reply.moves}
        assert values == minimax.move_values(board, mark), (board, mark)
        assert (reply.outcome, reply.plies) == minimax.value(board, mark)
        merits = [minimax.merit(value) for value in values.values()]
        assert merits == sorted(merits, reverse=True)


@pytest.mark.slow
def test_every_line_is_best_play_to_the_end():
    for board, mark in minimax.playable():
        for index in analysis(board, mark).line:
            assert index in minimax.best_moves(board, mark)
            board, mark = put(board, index, mark), OTHER[mark]
        assert minimax.is_over(board)


def expected_reason(board, mark, index):
    def threats(player):
        after = put(board, index, player)
        squares = winning_squares(after, player) - winning_squares(board, player)
        return squares, [
            line for at in squares for line in full_lines(put(after, at, player), player)
        ]

    other = OTHER[mark]
    if lines := full_lines(put(board, index, mark), mark):
        return "win", lines
    if lines := full_lines(put(board, index, other), other):
        return "block", lines
    if not winning_squares(put(board, index, mark), other):
        (mine, my_lines), (theirs, their_lines) = threats(mark), threats(other)
        if len(mine) > 1:
            return "fork", my_lines
        if len(theirs) > 1:
            return "block_fork", their_lines
        if mine:
            return "threat", my_lines
    return "centre" if index == 4 else "edge" if index % 2 else "corner", []


@pytest.mark.slow
def test_every_move_s_reason_is_what_the_lines_show():
    seen = set()
    for board, mark in minimax.playable():
        for move in analysis(board, mark).moves:
            reason, lines = expected_reason(board, mark, move.index)
            assert move.reason == reason, (board, mark, move)
            assert move.reason_cells == sorted(set().union(*lines)), (board, mark, move)
            assert (move.row, move.col, move.player) == (move.index // 3, move.index % 3, mark)
            seen.add(reason)
    assert len(seen) == 8


def expected_verdict(best, played):
    if played == best:
        return "best"
    if played[0] == best[0]:
        return "inaccuracy"
    return "blunder" if played[0] == "loss" else "missed_win"


@pytest.mark.slow
def test_every_move_s_verdict_follows_its_definition():
    seen = set()
    for board, mark in minimax.playable():
        position, best = Position(CLASSIC, board, mark), minimax.value(board, mark)
        best_moves = sorted(minimax.best_moves(board, mark))
        for index, played in minimax.move_values(board, mark).items():
            (move,) = answers.review(Game((position,)).play(index), Limit()).moves
            assert move.verdict == expected_verdict(best, played), (board, mark, index)
            assert (move.outcome, move.best_outcome, move.best) == (played[0], best[0], best_moves)
            seen.add(move.verdict)
    assert len(seen) == 4


@pytest.mark.parametrize("first", ["X", "O"])
def test_a_player_who_follows_the_hint_never_loses(first):
    def can_lose(board, mark):
        if minimax.is_over(board):
            return bool(full_lines(board, "O"))
        hint = [analysis(board, mark).moves[0].index]
        moves = hint if mark == "X" else minimax.empty_squares(board)
        return any(can_lose(put(board, index, mark), OTHER[mark]) for index in moves)

    assert not can_lose(EMPTY_BOARD, first)


def test_nodes_are_counted_afresh_and_pruning_saves_most():
    def nodes(board):
        return answers.analysis(read_position(board), True, Limit()).nodes

    analysis(EMPTY_BOARD, "X")
    assert nodes(EMPTY_BOARD).tree == 549_946
    assert 1_000 < nodes(EMPTY_BOARD).visited < 6_000
    assert (nodes("XOXXOOOX.").visited, nodes("XOXXOOOX.").tree) == (2, 2)
