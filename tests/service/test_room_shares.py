"""No address can take every room, and no room in play is given up."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.api import connect, ok, refusal, serve_in_thread
from ttt_service.storage import rooms as stored_rooms

FLOODER, OTHER = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def ten_rooms(monkeypatch):
    monkeypatch.setattr(stored_rooms, "MAX_ROOMS", 10)


@pytest.fixture
def url(empty_database):
    with serve_in_thread(empty_database) as url:
        yield url


def ask_to_host(url, address):
    with connect(url, address=address) as host:
        return host.post("/v1/rooms")


def host(url, address, is_joined=False):
    code = ok(ask_to_host(url, address), 201)["code"]
    if is_joined:
        with connect(url, address=address) as guest:
            ok(guest.post(f"/v1/rooms/{code}/join"))
    return code


def still_there(url, codes):
    with connect(url) as watcher:
        return [code for code in codes if watcher.get(f"/v1/rooms/{code}").is_success]


def test_a_flood_of_unjoined_rooms_replaces_only_its_own(url, limits_logged):
    kept = [host(url, OTHER), host(url, FLOODER, is_joined=True)]
    flood = [host(url, FLOODER) for _ in range(20)]
    kept.append(host(url, OTHER))
    assert still_there(url, kept) == kept
    assert len(still_there(url, flood)) == 4
    (line,) = limits_logged()
    assert f"{FLOODER} has its share of the rooms" in line


def test_a_flood_of_joined_rooms_stops_at_half_and_loses_none(url):
    flood = [host(url, FLOODER, is_joined=True) for _ in range(5)]
    assert "its share" in refusal(ask_to_host(url, FLOODER), 503, "busy")
    waiting = host(url, OTHER)
    refusal(ask_to_host(url, FLOODER), 503, "busy")
    assert still_there(url, [*flood, waiting]) == [*flood, waiting]


def test_when_all_are_taken_the_address_with_most_gives_up_its_oldest(sqlite_url, sqlite_file):
    with serve_in_thread(sqlite_url) as url:
        played = host(url, FLOODER, is_joined=True)
        *newer, oldest = [host(url, FLOODER) for _ in range(4)]
        others = [host(url, f"192.0.2.{number}") for number in (10, 10, 11, 12, 13)]
        with closing(sqlite3.connect(sqlite_file)) as db, db:
            for code in oldest, played, *others:
                db.execute(
                    "UPDATE rooms SET changed_at_ms = changed_at_ms - 60000 WHERE code = ?", [code]
                )
        kept = [played, *newer, *others, host(url, OTHER)]
        assert still_there(url, [oldest, *kept]) == kept


def test_an_address_s_only_room_is_never_given_to_another(url):
    codes = [host(url, f"192.0.2.{number}") for number in range(10, 20)]
    assert "10 rooms already" in refusal(ask_to_host(url, OTHER), 503, "busy")
    assert still_there(url, codes) == codes


def test_a_class_of_thirty_can_all_host_beside_a_flood(sqlite_url, monkeypatch):
    monkeypatch.setattr(stored_rooms, "MAX_ROOMS", 120)
    with serve_in_thread(sqlite_url) as url:
        for _ in range(70):
            host(url, FLOODER)
        codes = [host(url, OTHER) for _ in range(30)]
        assert still_there(url, codes) == codes


def test_a_room_whose_host_has_only_renamed_itself_is_still_unjoined(url):
    with connect(url, address=FLOODER) as first:
        code = ok(first.post("/v1/rooms"), 201)["code"]
        ok(first.post(f"/v1/rooms/{code}/name", json={"name": "Ada"}))
    played = [host(url, FLOODER, is_joined=True) for _ in range(5)]
    assert still_there(url, [code, *played]) == played
