"""Reviews of whole games."""

import random

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position
from ttt_engine import Limit
from ttt_engine.large import coach
from ttt_shared import Position, Shape
from ttt_shared.game import Game
from ttt_shared.terms import Prospect, Verdict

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
        judgements = coach.review(Game(tuple(positions), tuple(moves)), Limit())
        for position, move, judgement in zip(positions[:-1], moves, judgements, strict=True):
            exact = move_values(position)
            best, played = max(exact.values(), key=merit)[0], exact[move][0]
            assert (judgement.best_outcome, judgement.outcome) == (best, played)
            assert judgement.verdict == verdict(best, played)
            assert set(judgement.best) == {each for each in exact if exact[each][0] == best}


def test_the_end_is_judged_first_and_the_opening_stays_unknown():
    judgements = coach.review(Game.of(GOMOKU.shape, moves=UNOPPOSED), Limit(positions=3_000))
    assert [each.outcome for each in judgements[-3:]] == ["win", "loss", "win"]
    assert {each.verdict for each in judgements[-3:]} == {Verdict.BEST}
    assert judgements[0].verdict is Verdict.UNKNOWN
    assert judgements[0].best == ()


def test_a_win_that_is_thrown_away_is_a_blunder():
    moves = [111, 30, 112, 31, 113, 32, 114, 33, 224, 34]
    judgement = coach.review(Game.of(GOMOKU.shape, moves=moves), Limit(positions=500))[-2]
    assert (judgement.verdict, judgement.best) == (Verdict.BLUNDER, (110, 115))


def test_with_no_time_the_winning_move_is_still_seen():
    *earlier, last = coach.review(Game.of(GOMOKU.shape, moves=UNOPPOSED), Limit(deadline=0))
    assert (last.verdict, last.outcome) == (Verdict.BEST, Prospect.WIN)
    assert [each.verdict for each in earlier] == [Verdict.UNKNOWN] * 8


def test_a_game_of_no_moves_has_no_judgements():
    assert coach.review(Game((GOMOKU,)), Limit()) == []
