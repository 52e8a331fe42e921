"""The rating: Glicko's own arithmetic, which games count, and where `next_level` leads."""

from math import log, pi, sqrt
from random import Random

import pytest

from tests.support.api import connect, game, import_games, ok, save, stored_games
from ttt_engine import LEVEL_RATINGS
from ttt_service.study.rating import rate

FIVE = [0, 30, 1, 31, 2, 32, 3, 33, 4]
DAY_MS = 24 * 3600 * 1000


def rated(moves=FIVE, **fields):
    return game(moves, **{"width": 15, "height": 15, "k": 5, "difficulty": "medium"} | fields)


def progress(player, **query):
    return ok(player.get("/v1/progress", params=query))


def test_a_game_moves_the_rating_as_glickman_gives_it():
    start, level, q = rate([]), LEVEL_RATINGS[4], log(10) / 400
    g = 1 / sqrt(1 + 3 * q**2 * 50**2 / pi**2)
    expected = 1 / (1 + 10 ** (-g * (start.value - level) / 400))
    precision = 1 / start.deviation**2 + q**2 * g**2 * expected * (1 - expected)
    for score in 0, 0.5, 1:
        after = rate([(0, 4, score)])
        assert after.value == pytest.approx(start.value + q / precision * g * (score - expected))
        assert after.deviation == pytest.approx(sqrt(1 / precision))


def test_a_long_history_still_follows_an_improvement_and_a_break_loosens_it():
    history = [(0, 3, score) for score in (1, 0) * 1_000]
    assert rate(history).next_level == 3
    assert rate([*history, *[(0, 5, 1)] * 30]).value > LEVEL_RATINGS[4]
    at_once, much_later = (rate([*history, (days * DAY_MS, 3, 1)]) for days in (0, 365))
    assert much_later.deviation > 2 * at_once.deviation


@pytest.mark.parametrize("own", LEVEL_RATINGS)
def test_a_player_who_follows_next_level_is_within_one_of_their_own_after_20_games(own):
    rng, near = Random(own), 0
    for _ in range(100):
        games = []
        for _ in range(20):
            level = rate(games).next_level
            chance = 1 / (1 + 10 ** ((LEVEL_RATINGS[level] - LEVEL_RATINGS[own]) / 400))
            games.append((0, level, rng.random() < chance))
        near += abs(rate(games).next_level - own) <= 1
    assert near >= 80


def test_only_unassisted_games_of_five_on_large_boards_are_rated(player):
    small = [0, 24, 1, 25, 2, 26, 3, 27, 4]
    for unrated in game(), rated(assisted=True), rated(small, width=12), rated(FIVE[:7], k=4):
        save(player, unrated)
    none = progress(player)
    assert (none["rated_games"], none["rating"], none["trend"]) == (0, None, [])

    save(player, rated(height=13, played_at="2026-01-01T00:00:00Z"))  # medium is level 5
    save(player, rated([112], resigned=True, level=3, played_at="2026-01-02T00:00:00Z"))
    save(player, rated(rules="renju"))
    now, expected = progress(player), rate([(0, 5, 1), (DAY_MS, 3, 0)])
    assert (now["rated_games"], now["trend"]) == (2, expected.trend)
    assert (now["rating"], now["deviation"]) == (expected.trend[-1], round(expected.deviation))
    assert progress(player, rules="renju")["rated_games"] == 1


def test_an_export_carries_the_rating(player, records_url):
    for day, human in (3, "X"), (1, "O"), (2, "X"):
        save(player, rated(human=human, played_at=f"2026-01-0{day}T00:00:00Z"))
    with connect(records_url) as other:
        assert progress(other)["rating"] is None
        ok(import_games(other, stored_games(player)[::-1]))
        assert progress(other)["trend"] == progress(player)["trend"]
