"""Rooms, as two clients meet them."""

import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.api import WON, connect, ok, refusal, serve_in_thread
from tests.support.postgres import pgbouncer
from tests.support.rooms import a_room, move
from tests.support.service import Service, wait_for
from ttt_service.storage import rooms as stored_rooms


def test_a_game_a_rematch_and_a_resignation_keep_the_score(records_url):
    with a_room(records_url) as (host, guest, path):
        for place, square in enumerate(WON):
            room = ok(move((host, guest)[place % 2], path, square))
        assert (room["phase"], room["winner"], room["you"]) == ("over", "X", "X")
        assert ok(guest.post(f"{path}/rematch"))["players"]["O"]["wants_rematch"]
        room = ok(host.post(f"{path}/rematch"))
        assert (room["phase"], room["first"], room["moves"]) == ("playing", "O", [])
        ok(move(guest, path, "B2"))
        room = ok(host.post(f"{path}/resign"))
        assert (room["phase"], room["resigned"], room["to_move"]) == ("over", "X", "X")
        score = [(p["name"], p["wins"], p["wants_rematch"]) for p in room["players"].values()]
        assert score == [("Ada", 1, False), ("Bo", 1, False)]
        assert ok(host.get("/v1/games"))["games"] == []


def test_each_wrong_call_has_its_code(service_url):
    with a_room(service_url) as (host, guest, path), connect(service_url) as third:
        refusal(third.post(f"{path}/join"), 409, "room_full")
        refusal(move(third, path, 0), 403, "not_seated")
        refusal(move(guest, path, 0), 409, "not_your_turn")
        refusal(guest.post(f"{path}/moves", json={"move": 0, "version": 1}), 409, "stale")
        refusal(move(host, path, "d4"), 422, "illegal_move")
        refusal(host.post(f"{path}/rematch"), 409, "wrong_phase")
        refusal(host.get("/v1/rooms/AAAAAA"), 404, "not_found")
        del third.headers["authorization"]
        assert ok(third.get(path))["you"] is None
        refusal(third.post(f"{path}/resign"), 401, "unauthorized")


def test_a_repeat_changes_nothing_and_a_code_is_read_loosely(service_url):
    with a_room(service_url) as (host, guest, path):
        room = ok(host.post(f"{path}/moves", json={"move": 4, "version": 2}))
        assert ok(host.post(f"{path}/moves", json={"move": "b2", "version": 2})) == room
        assert ok(host.post("/v1/rooms")) == room
        assert ok(guest.post(f"{path}/join", json={"name": "Cy"})) == room | {"you": "O"}
        code = room["code"].lower()
        assert ok(host.get(f"/v1/rooms/{code[:3]}- {code[3:]}")) == room


@pytest.mark.parametrize("name", ["a\x1b[2J", "a\nb", "\x00", "\u202eadA", "x" * 21])
def test_a_name_with_control_characters_is_refused(api, name):
    assert "name" in refusal(api.post("/v1/rooms", json={"name": name}), 400, "bad_request")


def test_a_name_stays_text_and_a_key_is_neither_stored_nor_logged(sqlite_url, sqlite_file, caplog):
    caplog.set_level(logging.INFO)
    with serve_in_thread(sqlite_url) as url, connect(url, "k" * 30) as host:
        room = ok(host.post("/v1/rooms", json={"name": "'); [b]<i>Zoë👩‍🚀"}), 201)
    assert room["players"]["X"]["name"] == "'); [b]<i>Zoë👩‍🚀"
    assert "k" * 30 not in sqlite_file.read_bytes().decode("latin-1") + caplog.text + str(room)


def assert_a_waiter_is_woken(host, guest, path):
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(guest.get, path, params={"after": 2})
        with pytest.raises(TimeoutError):
            waiting.result(0.3)
        ok(move(host, path, 4))
        assert ok(waiting.result(20))["moves"] == [4]
    assert ok(guest.get(path, params={"after": 2}))["version"] == 3


def test_a_waiter_is_woken_by_its_own_process(service_url):
    with a_room(service_url) as room:
        assert_a_waiter_is_woken(*room)


def test_a_waiter_is_woken_by_another_process_and_a_room_outlasts_both(empty_database):
    with ExitStack() as stack:
        urls = [stack.enter_context(serve_in_thread(empty_database)) for _ in range(2)]
        host, guest, path = stack.enter_context(a_room(*urls))
        assert_a_waiter_is_woken(host, guest, path)
    with serve_in_thread(empty_database) as url, connect(url) as watcher:
        assert ok(watcher.get(path))["moves"] == [4]


def test_a_waiter_hears_of_a_move_whose_commit_was_slow(sqlite_url, sqlite_file):
    """To a process that was paused, every change looks like this: long past when it is seen."""
    with ExitStack() as stack:
        host, guest, path = stack.enter_context(
            a_room(stack.enter_context(serve_in_thread(sqlite_url)))
        )
        waiting = stack.enter_context(ThreadPoolExecutor()).submit(
            guest.get, path, params={"after": 2}
        )
        with pytest.raises(TimeoutError):
            waiting.result(0.3)
        with closing(sqlite3.connect(sqlite_file)) as db, db:
            db.execute(
                "UPDATE rooms SET version = 3, changed_at_ms = changed_at_ms - 60000,"
                " room = json_set(room, '$.version', 3, '$.moves', json('[4]'))"
            )
        assert ok(waiting.result(20))["moves"] == [4]
        assert ok(host.get(path, params={"after": 2}))["moves"] == [4]


def test_a_wait_that_begins_from_a_remembered_room_misses_no_move(sqlite_url):
    with ExitStack() as stack:
        urls = [stack.enter_context(serve_in_thread(sqlite_url)) for _ in range(2)]
        host, guest, path = stack.enter_context(a_room(*urls))
        for version, square in (2, 4), (4, 8):
            ok(guest.get(path, params={"after": 1}))
            ok(move(host, path, square))
            assert ok(guest.get(path, params={"after": version}))["moves"][-1] == square
            ok(move(guest, path, version // 2))


def test_a_waiter_is_woken_behind_pgbouncer(postgres):
    with ExitStack() as stack:
        database = stack.enter_context(pgbouncer(postgres, postgres.new_database()))
        urls = [stack.enter_context(serve_in_thread(database)) for _ in range(2)]
        assert_a_waiter_is_woken(*stack.enter_context(a_room(*urls)))


@pytest.mark.slow
def test_a_waiter_gets_the_room_when_the_service_stops(data_folder):
    with (
        Service(data_folder) as service,
        a_room(service.url) as (_, guest, path),
        ThreadPoolExecutor() as threads,
    ):
        waiting = threads.submit(guest.get, path, params={"after": 2})
        with pytest.raises(TimeoutError):
            waiting.result(0.5)
        service.process.terminate()
        assert ok(waiting.result(20))["version"] == 2
        wait_for(lambda: service.process.poll() is not None)
    assert "Traceback" not in service.log.read_text()


def test_past_the_write_limit_a_guess_learns_nothing_and_the_game_goes_on(sqlite_url):
    with (
        serve_in_thread(sqlite_url, write_rate=5) as url,
        a_room(url) as (host, _, path),
        connect(url) as guesser,
    ):
        statuses = [guesser.get("/v1/rooms/AAAAAA").status_code for _ in range(5)]
        assert statuses == [404] * 3 + [429] * 2
        refusal(guesser.get(path), 429, "rate_limited")
        refusal(guesser.post(f"{path}/join"), 429, "rate_limited")
        ok(move(host, path, 0))


def test_an_idle_room_is_deleted_and_the_rooms_are_bounded(sqlite_url, sqlite_file, monkeypatch):
    monkeypatch.setattr(stored_rooms, "MAX_ROOMS", 1)
    with serve_in_thread(sqlite_url) as url, a_room(url) as (host, guest, path):
        assert "rooms already" in refusal(guest.post("/v1/rooms"), 503, "busy")
        for days, status in (6.9, 200), (0.2, 404):
            with closing(sqlite3.connect(sqlite_file)) as db, db:
                db.execute(
                    "UPDATE rooms SET changed_at_ms = changed_at_ms - ?", [round(days * 864e5)]
                )
            assert host.get(path).status_code == status
        ok(guest.post("/v1/rooms"), 201)
