"""Keys, and the limit on writes."""

import pytest

from tests.support.api import connect, game, import_games, ok, refusal, save, serve_in_thread
from ttt_service import limit_log
from ttt_service.api.access import WriteLimiter
from ttt_service.errors import RateLimitedError


def test_every_call_about_a_players_games_needs_a_key(api):
    paths = ok(api.get("/schema/openapi.json"))["paths"]
    calls = [
        (method, path)
        for path, operations in paths.items()
        for method, operation in operations.items()
        if operation["tags"] in (["records"], ["study"])
    ]
    assert len(calls) == 11
    del api.headers["Authorization"]
    for method, path in calls:
        reply = api.request(method, path.format(id=game()["id"]))
        assert "Bearer KEY" in refusal(reply, 401, "unauthorized")
        assert reply.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    ("header", "status"),
    [
        (b"Bearer " + b"k" * 15, 401),
        (b"Bearer " + b"k" * 16, 200),
        (b"bearer " + b"k" * 256, 200),
        (b"Bearer " + b"k" * 257, 401),
        (b"Bearer a key's '; spaces & signs", 200),
        (b"Bearer " + b"\xe9" * 16, 401),
        (b"Basic " + b"k" * 16, 401),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_counts_as_a_key(api, header, status):
    assert api.get("/v1/games", headers={b"Authorization": header}).status_code == status


def test_only_the_hash_of_a_key_is_stored(sqlite_url, sqlite_file):
    with serve_in_thread(sqlite_url) as url, connect(url, "a-key-worth-stealing") as player:
        save(player, game(difficulty="medium"))
    stored = sqlite_file.read_bytes()
    assert b"medium" in stored
    assert b"worth-stealing" not in stored


def test_writes_past_the_rate_are_refused_whatever_the_key(sqlite_url, limits_logged):
    with serve_in_thread(sqlite_url, write_rate=2) as url, connect(url) as one, connect(url) as two:
        path = f"/v1/games/{save(one, game())['id']}"
        save(two, game())
        for reply in (
            two.post("/v1/games", json=game()),
            import_games(one, [game()]),
            one.delete(path),
            one.delete("/v1/games?all=true"),
        ):
            assert "2 writes" in refusal(reply, 429, "rate_limited")
        ok(one.get(path))
        ok(one.post("/v1/move", json={"board": "........."}))
    assert limits_logged() == ["A limit is reached: 127.0.0.1 has made 2 writes in a minute."]


def test_what_counts_as_one_address(sqlite_url):
    def status(address):
        with connect(url, address=address) as player:
            return player.post("/v1/games", json=game()).status_code

    with serve_in_thread(sqlite_url, write_rate=1) as url:
        for one, same in [
            ("192.0.2.1", "::ffff:192.0.2.1"),
            ("192.0.2.2", "192.0.2.2:4000"),
            ("2001:db8:0:1::1", "2001:DB8:0:1:a:b:c:d"),
            ("2001:db8:0:2::1", "[2001:db8:0:2::2]:4000"),
            ("no address", "%s nor this"),
        ]:
            assert (status(one), status(same)) == (201, 429)


def test_a_limit_is_logged_again_only_after_ten_minutes_without_it(limits_logged, monkeypatch):
    for minute in 0, 1, 9, 18, 29, 30:
        monkeypatch.setattr(limit_log, "monotonic", lambda minute=minute: 60 * minute)
        limit_log.reached("at %d", minute)
    limit_log.reached("another")
    assert [line.partition(": ")[2] for line in limits_logged()] == ["at 0", "at 29", "another"]


def test_each_address_gets_its_writes_back_after_a_minute():
    times = iter([100, 101, 130.5, 160])
    limiter = WriteLimiter(1, clock=lambda: next(times))
    limiter.admit("first")
    limiter.admit("second")
    with pytest.raises(RateLimitedError) as refused:
        limiter.admit("first")
    assert refused.value.retry_after == 30
    limiter.admit("first")
