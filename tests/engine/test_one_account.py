"""A review never contradicts itself, at any budget."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from tests.engine.oracle import SCALE, merit, move_values, random_position
from ttt_engine import Limit, engine_for
from ttt_service import answers
from ttt_shared import Shape
from ttt_shared.game import Game, replay

OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win", "unknown": "unknown"}
PROVEN = {"win": 1, "draw": 0.5, "loss": 0}


def games(board, count):
    """Between weak levels, and now and then left unfinished."""
    rng, shape = random.Random(board), Shape.parse(board)
    for _ in range(count * SCALE):
        game, longest = Game.of(shape), rng.choice([12, 40, 40, 40])
        while not game.position.is_over and len(game.moves) < longest:
            choice = engine_for(shape).choose(game.position, rng.randint(1, 5), rng, Limit())
            game = game.play(choice.index)
        yield game


def is_borne_out(move):
    """By the manual's table, in whole percents, as the words give them."""
    if move.chance is None or move.best_chance is None:
        return move.grade is None
    before, after = round(100 * move.best_chance), round(100 * move.chance)
    fall, has_hope = before - after, before > 10
    return (
        fall >= 0
        and {
            "lost": before == 0,
            "forced": fall == 0 < before,
            "hopeless": 0 < before <= 10,
            "blunder": has_hope and after == 0,
            "missed_win": before == 100 and (1 < fall < 100 or (fall and len(move.line) <= 3)),
            "mistake": has_hope and before < 100 and after > 0 and fall >= 20,
            "inaccuracy": has_hope and after > 0 and fall < 20 and (fall >= 10 or after <= 10),
            "good": after > 10 and (0 < fall < 10 or (after == 100 and bool(move.better))),
            "best": after > 10 and fall == 0,
        }[move.grade]
    )


def assert_is_one_account(game, reply):
    for move, following in pairwise(reply.moves):
        assert following.best_outcome == OPPOSITE[move.outcome]
        if None in (move.chance, following.best_chance):
            assert move.chance is following.best_chance
        else:
            assert move.chance + following.best_chance == pytest.approx(1)
    for position, move in zip(game.positions, reply.moves, strict=False):
        assert is_borne_out(move), move
        for outcome, chance in (move.outcome, move.chance), (move.best_outcome, move.best_chance):
            assert chance == PROVEN[outcome] if outcome in PROVEN else chance not in (0, 1)
        assert move.index not in move.better
        assert set(move.better) <= set(position.legal_moves)
        if move.grade in ("mistake", "inaccuracy"):
            assert f"from {move.best_chance:.0%} to {move.chance:.0%}" in move.comment
        if move.grade == "blunder" and move.line:
            end = replay(position, [move.index, *move.line])[-1]
            assert end.outcome.winner is move.player.other

    losers = [at for at, move in enumerate(reply.moves) if move.player.other is reply.winner]
    if losers:
        assert reply.turning_point in losers
        for at in losers[1:]:
            has_hope = reply.moves[at].best_chance is None or reply.moves[at].best_chance > 0.1
            assert at < reply.turning_point or has_hope == (at == reply.turning_point)
        turning = reply.moves[reply.turning_point]
        if "lost the game" in turning.heading:
            assert ("probably" in turning.heading) == (turning.verdict != "blunder")
    moments = [reply.moves[at] for at in reply.key_moments]
    assert all(count <= 3 for count in Counter(each.player for each in moments).values())
    assert all(each.better and each.theme for each in moments)


@pytest.mark.parametrize("board", ["15x15:5", "9x9:5", "7x7:4", "5x5:4"])
@pytest.mark.parametrize(
    ("count", "budgets"),
    [
        (2, (0, 60, 400, 2_500)),
        pytest.param(6, (15, 150, 1_000, 20_000), marks=pytest.mark.slow),
    ],
)
def test_a_review_is_one_account(board, count, budgets):
    grades = set()
    for game in games(board, count):
        for positions in budgets:
            reply = answers.review(game, Limit(positions=positions))
            assert_is_one_account(game, reply)
            grades |= {move.grade for move in reply.moves}
    assert None in grades
    assert len(grades) > 3


@pytest.mark.parametrize("board", ["5x4:4", "5x5:4", "6x5:4"])
def test_what_a_hurried_review_hands_along_the_game_is_true(board):
    rng, shape, said = random.Random(board), Shape.parse(board), Counter()
    for _ in range(12 * SCALE):
        game = Game((random_position(rng, shape, 8, quiet=True),))
        while not game.position.is_over:
            game = game.play(rng.choice(game.position.legal_moves))
        exact = [move_values(position) for position in game.positions[:-1]]
        for positions in 3, 10, 30, 100:
            reply = answers.review(game, Limit(positions=positions))
            assert_is_one_account(game, reply)
            for move, values in zip(reply.moves, exact, strict=True):
                assert move.outcome in ("unknown", values[move.index][0])
                assert move.best_outcome in ("unknown", max(values.values(), key=merit)[0])
                said[move.outcome] += 1
    assert said.keys() >= {"unknown", "win", "loss"}
