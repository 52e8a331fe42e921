"""Saving, listing, counting and deleting games, on each kind of database."""

from datetime import UTC, datetime, timedelta
from uuid import UUID

import pytest

from tests.support.api import (
    DRAW,
    LOST,
    WON,
    connect,
    game,
    import_games,
    ok,
    refusal,
    save,
    serve_in_thread,
    stored_ids,
)

LARGE = {"moves": [0, 5, 1, 6, 2, 7, 3], "width": 5, "height": 4, "k": 4}


def minute(number):
    return (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=number)).isoformat()


def listed_ids(player, **query):
    return [each["id"] for each in ok(player.get("/v1/games", params=query))["games"]]


def test_a_game_comes_back_as_it_was_saved_with_its_result(player):
    new = game(**LARGE, first="o", difficulty="HARD", assisted=True)
    record = save(player, new | {"played_at": "2025-06-01T01:02:03.456789+02:00"})
    assert record == new | {
        "first": "O",
        "human": "X",
        "difficulty": "hard",
        "played_at": "2025-05-31T23:02:03.456000Z",
        "result": "lost",
        "level": None,
        "rules": "freestyle",
        "resigned": False,
    }
    assert ok(player.get(f"/v1/games/{new['id']}")) == record


def test_moves_and_a_level_are_enough(player):
    before = datetime.now(UTC).replace(microsecond=0)
    record = save(player, {"moves": WON, "difficulty": "medium"})
    assert UUID(record["id"]).version == 4
    assert before <= datetime.fromisoformat(record["played_at"]) <= datetime.now(UTC)
    assert (record["first"], record["human"], record["assisted"]) == ("X", "X", False)


@pytest.mark.parametrize(
    ("moves", "sides", "result"),
    [
        (WON, {}, "won"),
        (LOST, {}, "lost"),
        (DRAW, {}, "draw"),
        (WON, {"human": "O"}, "lost"),
        (WON, {"human": "O", "first": "O"}, "won"),
    ],
)
def test_the_result_is_the_human_s(player, moves, sides, result):
    assert save(player, game(moves, **sides))["result"] == result


def test_saving_again_gives_the_first_record(player):
    new = game(played_at=minute(1))
    first = save(player, new)
    assert ok(player.post("/v1/games", json=new | {"played_at": minute(2)})) == first
    assert stored_ids(player) == [new["id"]]


def test_an_id_cannot_be_reused_for_another_game(player):
    first = save(player, new := game())
    for change in ({"moves": LOST}, {"difficulty": "hard"}, {"assisted": True}, {"human": "O"}):
        assert new["id"] in refusal(player.post("/v1/games", json=new | change), 409, "conflict")
    assert ok(player.get("/v1/games"))["games"] == [first]


@pytest.mark.parametrize(
    ("fields", "status", "code", "cause"),
    [
        ({"moves": [0, 1]}, 422, "unfinished_game", "not over after its 2 moves"),
        ({"moves": [*WON, 5]}, 422, "illegal_move", "move 6"),
        ({"moves": [2**70]}, 422, "illegal_move", "off the board"),
        ({"result": "won"}, 400, "bad_request", "unknown field `result`"),
        ({"id": "a\0"}, 400, "bad_request", "$.id"),
        ({"played_at": "2025-01-01T00:00:00"}, 400, "bad_request", "timezone"),
        ({"played_at": "0001-01-01T00:00:00+01:00"}, 400, "bad_request", "years 1 to 9999"),
        ({"level": 2}, 400, "bad_request", "3x3 has no `level`"),
        (LARGE | {"level": 3}, 400, "bad_request", "level 3 is medium, not easy"),
        (LARGE | {"level": 9}, 400, "bad_request", "<= 8"),
        (LARGE | {"width": 20}, 400, "bad_request", "from 3 to 19"),
        ({"width": 4}, 400, "bad_request", "required on a 4x3 board"),
    ],
)
def test_only_a_legal_finished_game_is_stored(player, fields, status, code, cause):
    assert cause in refusal(player.post("/v1/games", json=game() | fields), status, code)
    assert stored_ids(player) == []


def test_pages_give_each_game_once_newest_first(player):
    moments = ["0001-01-01T00:00:00Z", "1969-12-31T23:59:59.999Z", *[minute(0)] * 6]
    games = [game(played_at=moment) for moment in [*moments, "9999-12-31T23:59:59.999Z"]]
    ok(import_games(player, games))
    pages = [ok(player.get("/v1/games?limit=1"))]
    save(player, game(played_at="9999-12-31T23:59:59.999Z", id="f" * 32))
    while cursor := pages[-1]["next"]:
        pages.append(ok(player.get("/v1/games", params={"limit": 1, "cursor": cursor})))
    newest_first = sorted(games, key=lambda each: (each["played_at"], each["id"]), reverse=True)
    assert [page["games"][0]["id"] for page in pages] == [each["id"] for each in newest_first]


def test_a_page_has_fifty_games_unless_asked(player):
    ok(import_games(player, [game() for _ in range(51)]))
    assert (len(listed_ids(player)), len(listed_ids(player, limit=200))) == (50, 51)


def test_filters_combine(player):
    hard_win = save(player, game(WON, difficulty="hard", played_at=minute(3)))["id"]
    hard_loss = save(player, game(LOST, difficulty="hard", played_at=minute(2)))["id"]
    large_win = save(player, game(**LARGE, played_at=minute(1)))["id"]
    assert listed_ids(player, difficulty="Hard") == [hard_win, hard_loss]
    assert listed_ids(player, result="WON") == [hard_win, large_win]
    assert listed_ids(player, shape="5x4:4") == [large_win]
    assert listed_ids(player, shape="3x3", result="won") == [hard_win]
    assert len(listed_ids(player, limit="", cursor="", difficulty="", result="", shape="")) == 3


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("limit=0", ">= 1"),
        ("limit=201", "<= 200"),
        ("limit=1&limit=2", "given twice"),
        ("result=win", "use one of won, lost, draw"),
        ("include=resigned", "use one of all"),
        ("shape=3x3%00", "WxH:K"),
        ("cursor=%00", "cursor"),
        (f"cursor={'9' * 20}_{'0' * 32}", "cursor"),
        (f"cursor=1_{'0' * 32}%0A", "cursor"),
        ("cursor=1' OR '1'='1", "cursor"),
    ],
)
def test_a_bad_query_never_reaches_the_database(player, query, cause):
    assert cause in refusal(player.get(f"/v1/games?{query}"), 400, "bad_request")


def test_statistics_count_results_and_streaks_in_order_of_play(player):
    def tally(*counts):
        names = ["won", "lost", "draw", "assisted", "unbeaten_streak", "best_unbeaten_streak"]
        return dict(zip(names, counts, strict=True))

    played = [(WON, "easy"), (DRAW, "hard"), (WON, "easy"), (LOST, "hard"), (DRAW, "easy")]
    for number, (moves, level) in reversed(list(enumerate(played))):
        save(player, game(moves, difficulty=level, played_at=minute(number), assisted=number == 1))
    save(player, game(**LARGE))
    assert ok(player.get("/v1/stats")) == tally(2, 1, 2, 1, 1, 3) | {
        "by_difficulty": {
            "easy": tally(2, 0, 1, 0, 3, 3),
            "medium": tally(0, 0, 0, 0, 0, 0),
            "hard": tally(0, 1, 1, 1, 0, 1),
        },
        "by_level": {str(level): tally(0, 0, 0, 0, 0, 0) for level in range(1, 9)},
    }
    assert ok(player.get("/v1/stats?shape=5x4:4"))["won"] == 1


def test_a_level_gives_the_difficulty_and_an_older_game_counts_as_the_level_it_meant(player):
    bands = dict(enumerate(["easy"] * 2 + ["medium"] * 3 + ["hard"] * 3, 1))
    saved = {level: save(player, LARGE | {"level": level}) for level in bands}
    assert {level: record["difficulty"] for level, record in saved.items()} == bands
    older = save(player, game(**LARGE, difficulty="medium"))
    save(player, game(difficulty="medium"))
    assert set(listed_ids(player, level=5)) == {saved[5]["id"], older["id"]}
    by_level = ok(player.get("/v1/stats?shape=5x4:4"))["by_level"]
    assert [tally["won"] for tally in by_level.values()] == [1, 1, 1, 1, 2, 1, 1, 1]
    assert "`level`" in refusal(player.post("/v1/games", json=LARGE), 400, "bad_request")

    export = player.get("/v1/games/export").text
    assert (export.count('"format":2'), export.count('"level"')) == (8, 8)
    player.delete("/v1/games?all=true")
    ok(player.post("/v1/games/import", content=export))
    assert player.get("/v1/games/export").text == export


def test_deleting_one_game_and_then_all(player):
    gone, kept = save(player, game())["id"], save(player, game())["id"]
    assert player.delete(f"/v1/games/{gone}").status_code == 204
    for method in ("GET", "DELETE"):
        assert gone in refusal(player.request(method, f"/v1/games/{gone}"), 404, "not_found")
    for path in ("/v1/games/", "/v1/games", "/v1/games?all=false"):
        assert "all=true" in refusal(player.delete(path), 400, "bad_request")
    assert stored_ids(player) == [kept]
    assert player.delete("/v1/games?all=true").status_code == 204
    assert stored_ids(player) == []


def test_no_key_can_read_change_or_detect_another_s_games(player, records_url):
    record = save(player, new := game())
    path = f"/v1/games/{new['id']}"
    with connect(records_url) as stranger:
        refusal(stranger.get(path), 404, "not_found")
        refusal(stranger.delete(path), 404, "not_found")
        assert listed_ids(stranger) == stored_ids(stranger) == []
        assert ok(stranger.get("/v1/stats"))["won"] == 0
        theirs = save(stranger, new | {"moves": LOST})
        assert ok(stranger.post("/v1/games", json=new | {"moves": LOST})) == theirs
        assert ok(player.post("/v1/games", json=new)) == record
        assert stranger.delete("/v1/games?all=true").status_code == 204
    assert ok(player.get(path)) == record


def test_a_game_deleted_while_it_is_saved_again_is_really_stored(postgres):
    database = postgres.new_database()
    with serve_in_thread(database) as url, connect(url) as player:
        save(player, new := game())
        # This deletes the old row just when another request could: after it blocks the insert.
        postgres.execute(
            database,
            """
            CREATE FUNCTION interfere() RETURNS trigger LANGUAGE plpgsql
                AS $$ BEGIN DELETE FROM games WHERE NOT assisted; RETURN NULL; END $$;
            CREATE TRIGGER interfere AFTER INSERT ON games EXECUTE FUNCTION interfere()
            """,
        )
        record = save(player, new | {"assisted": True})
        assert ok(player.get("/v1/games"))["games"] == [record]
