"""Reviews of whole games."""

import random

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position
from ttt_engine import Limit
from ttt_engine.large.review import review
from ttt_service import answers
from ttt_shared import Position, Shape
from ttt_shared.game import Game, square_name
from ttt_shared.game_files import load_game
from ttt_shared.terms import ERRORS, Prospect, Verdict

GOMOKU = Position.empty(Shape(15, 15, 5))
UNOPPOSED = [111, 0, 112, 14, 113, 210, 114, 110, 115]


def verdict(best, played):
    return "best" if best == played else "blunder" if played == "loss" else "missed_win"


@pytest.mark.parametrize("board", ["4x3:3", "4x4:4", "5x4:4"])
def test_every_judgement_equals_brute_force(board):
    rng, shape = random.Random(board), Shape.parse(board)
    for _ in range(15 * SCALE):
        positions, moves = [random_position(rng, shape, 8)], []
        length = rng.randint(1, 12)
        while not positions[-1].is_over and len(moves) < length:
            moves.append(rng.choice(positions[-1].legal_moves))
            positions.append(positions[-1].play(moves[-1]))
        judgements = review(Game(tuple(positions), tuple(moves)), Limit())
        for position, move, judgement in zip(positions[:-1], moves, judgements, strict=True):
            exact = move_values(position)
            best, played = max(exact.values(), key=merit)[0], exact[move][0]
            assert (judgement.best_outcome, judgement.outcome) == (best, played)
            assert judgement.verdict == verdict(best, played)
            assert set(judgement.best) == {each for each in exact if exact[each][0] == best}


def test_the_end_is_judged_first_and_the_opening_stays_unknown():
    judgements = review(Game.of(GOMOKU.shape, moves=UNOPPOSED), Limit(positions=3_000))
    assert [each.outcome for each in judgements[-3:]] == ["win", "loss", "win"]
    assert {each.verdict for each in judgements[-3:]} == {Verdict.BEST}
    assert judgements[0].verdict is Verdict.UNKNOWN
    assert judgements[0].best == ()


def test_a_win_that_is_thrown_away_is_a_blunder():
    moves = [111, 30, 112, 31, 113, 32, 114, 33, 224, 34]
    judgement = review(Game.of(GOMOKU.shape, moves=moves), Limit(positions=500))[-2]
    assert (judgement.verdict, judgement.best) == (Verdict.BLUNDER, (110, 115))


def test_with_no_time_the_winning_move_is_still_seen():
    *earlier, last = review(Game.of(GOMOKU.shape, moves=UNOPPOSED), Limit(deadline=0))
    assert (last.verdict, last.outcome) == (Verdict.BEST, Prospect.WIN)
    assert [each.verdict for each in earlier] == [Verdict.UNKNOWN] * 8


def test_a_game_of_no_moves_has_no_judgements():
    assert review(Game((GOMOKU,)), Limit()) == []


def reviewed(moves, board="15x15:5", positions=8_000):
    game = load_game(moves, Shape.parse(board)).game
    reply = answers.review(game, Limit(positions=positions))
    return {move.square: move for move in reply.moves}, reply.turning_point


def names(squares):
    return {square_name(GOMOKU.shape, square) for square in squares}


def test_leaving_an_open_three_is_a_blunder_with_its_defence_and_its_punishment():
    moves, turning_point = reviewed("h8 h9 g7 i9 i8 j9 a5 k9 l9 g9")
    blunder = moves["a5"]
    assert (blunder.grade, blunder.chance, turning_point) == ("blunder", 0, 6)
    assert names(blunder.better) <= {"g9", "k9"}
    assert blunder.better
    assert "open three, h9–j9" in blunder.comment
    assert names(blunder.line[:1]) <= {"g9", "k9"}


def test_a_hopeless_move_is_not_praised():
    move = reviewed("h8 h9 a1 i9 a3 j9 a5 k9 a7 g9")[0]["a7"]
    assert (move.grade, move.better) == ("lost", [])
    assert "O's open four, h9–k9" in move.comment


def test_a_missed_win_is_shown():
    moves, turning_point = reviewed("h8 i10 i8 g10 j8 i6 c12 g8")
    assert (moves["c12"].grade, moves["c12"].best_chance) == ("missed_win", 1)
    assert names(moves["c12"].better) <= {"g8", "k8"}
    assert moves["c12"].line[0] == moves["c12"].better[0]
    assert turning_point >= 6


@pytest.mark.parametrize(
    ("moves", "quicker"),
    [
        ("h8 a1 i8 a3 j8 a5 k8 o7 h9", {"g8", "l8"}),
        ("h8 a1 i8 a3 j8 a5 m8 o7 l8", {"g8", "k8"}),
        ("h8 a1 i8 a3 j8 a5 k8", set()),
    ],
)
def test_a_slower_win_is_not_called_best(moves, quicker):
    move = reviewed(moves, positions=3_000)[0][moves.split()[-1]]
    assert (move.grade == "best", bool(move.better)) == (not quicker, bool(quicker))
    assert names(move.better) <= quicker


def test_a_block_that_also_forks_is_named_at_both_steps():
    moves, turning_point = reviewed("a1 b2 c3 c1 a3", "3x3:3")
    assert turning_point == 3
    assert "to block at the bottom left corner, which makes a fork" in moves["c1"].comment
    assert "blocks O's threat" in moves["a3"].comment
    assert "makes a fork" in moves["a3"].comment


def test_a_move_that_there_was_no_time_for_says_so():
    first = reviewed("h8 h9 a1 i9 a3 j9 a5 k9 l9 g9", positions=0)[0]["h8"]
    assert (first.grade, first.chance) == (None, None)
    assert "no time" in first.comment


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moves", "positions"),
    [
        ("h8 f10 a1 e10 a5 f11 a9 g10 a13 h10 o1 i10", 49_880),
        ("h8 f10 a1 f8 a5 e9 a9 f9 a13 f11 o1 f12", 42_177),
    ],
)
def test_a_move_is_graded_though_every_estimated_move_was_refuted_late(moves, positions):
    judged, turning_point = reviewed(moves, positions=positions)
    assert all(move.grade for move in judged.values())
    assert list(judged.values())[turning_point].grade in ERRORS
