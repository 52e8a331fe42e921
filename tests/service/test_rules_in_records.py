"""Records of other rules, and resigned ones, which clients of 1.0 and 1.1 must never be shown."""

import msgspec
import pytest

from tests.support.api import WON, connect, game, import_games, ok, refusal, save, stored_games
from ttt_shared import Rules
from ttt_shared.terms import Difficulty
from ttt_shared.wire.records import NewRecord

LARGE = {"width": 15, "height": 15, "k": 5}
FIVE = [0, 30, 1, 31, 2, 32, 3, 33, 4]
# X makes six, which wins freestyle, is forbidden in renju, and under exactly five lets O win.
SIX = [0, 30, 1, 31, 2, 32, 4, 33, 5, 90, 3]


def ids(player, **query):
    return [each["id"] for each in ok(player.get("/v1/games", params=query))["games"]]


def test_a_game_is_judged_by_its_own_rules(player):
    assert save(player, game(SIX, **LARGE))["result"] == "won"
    exact = save(player, game([*SIX, 34], **LARGE, rules="exact"))
    assert (exact["result"], exact["rules"]) == ("lost", "exact")
    renju = player.post("/v1/games", json=game(SIX, **LARGE, rules="renju"))
    assert "forbidden" in refusal(renju, 422, "illegal_move")
    assert player.post("/v1/games", json=game(rules="renju")).status_code == 400
    assert save(player, game(rules="exact"))["rules"] == "freestyle"  # no run is too long on 3×3


def test_only_an_unfinished_game_is_resigned_and_it_is_lost(player):
    assert save(player, game(WON[:4], resigned=True))["result"] == "lost"
    finished = player.post("/v1/games", json=game(resigned=True))
    assert "cannot be `resigned`" in refusal(finished, 400, "bad_request")
    assert ok(player.get("/v1/stats"))["lost"] == 1


def test_what_old_clients_cannot_replay_is_left_out_before_paging(player):
    plain = [save(player, game(played_at=f"2026-01-0{day}T00:00:00Z"))["id"] for day in (1, 2)]
    renju = save(player, game(FIVE, **LARGE, rules="renju"))["id"]
    resigned = save(player, game([4], resigned=True))["id"]
    page = ok(player.get("/v1/games", params={"limit": 2}))
    assert ([each["id"] for each in page["games"]], page["next"]) == (plain[::-1], None)
    assert set(ids(player, include="all")) == {*plain, renju, resigned}
    assert ids(player, rules="renju") == [renju]
    assert set(ids(player, include="all", rules="freestyle")) == {*plain, resigned}
    refusal(player.get("/v1/games?include=some"), 400, "bad_request")


def test_statistics_are_of_one_set_of_rules(player):
    for rules in "freestyle", "renju", "renju":
        save(player, game(FIVE, **LARGE, rules=rules))
    queries = ("", "&rules=exact", "&rules=renju")
    won = [ok(player.get(f"/v1/stats?shape=15x15:5{query}"))["won"] for query in queries]
    assert won == [1, 0, 2]


def test_an_export_holds_every_game_in_the_oldest_format_that_can(player, records_url):
    for day, fields in enumerate([{}, {"level": 1}, {"rules": "exact"}], 1):
        save(player, game(FIVE, **LARGE, **fields, played_at=f"2026-01-0{day}T00:00:00Z"))
    save(player, game([4], resigned=True))
    lines = stored_games(player)
    assert [line["format"] for line in lines] == [1, 2, 3, 3]
    assert not {"rules", "resigned"} & {*lines[0], *lines[1]}
    with connect(records_url) as other:
        ok(import_games(other, lines))
        assert stored_games(other) == lines


@pytest.mark.parametrize(
    "send", [import_games, lambda to, games: to.post("/v1/games", json=games[0])]
)
def test_the_same_moves_under_other_rules_are_another_game(player, send):
    save(player, first := game(FIVE, **LARGE))
    refusal(send(player, [first | {"rules": "exact"}]), 409, "conflict")


def test_a_finished_game_of_freestyle_is_sent_as_older_services_expect():
    new = NewRecord(moves=WON, difficulty=Difficulty.EASY, rules=Rules.FREESTYLE, resigned=False)
    assert msgspec.to_builtins(new) == {"moves": WON, "difficulty": "easy"}
