"""Each player sees whether the other is there, on whichever process."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.support.api import connect, ok, serve_in_thread
from tests.support.rooms import a_room, follow, move
from tests.support.service import wait_for
from ttt_service.rooms import presence, referee


def is_away(room):
    return not room["players"]["O"]["present"]


@pytest.fixture
def urls(empty_database):
    with ExitStack() as stack:
        yield [stack.enter_context(serve_in_thread(empty_database)) for _ in range(2)]


def test_leaving_hanging_up_and_coming_back_are_all_told(urls, monkeypatch):
    monkeypatch.setattr(referee, "RELOAD_MS", 100)

    def hang_up():
        with pytest.raises(httpx.ReadTimeout):
            guest.get(path, params={"after": ok(guest.get(path))["version"]}, timeout=0.5)

    with a_room(*urls) as (host, guest, path):
        for go in lambda: ok(guest.post(f"{path}/leave")), hang_up:
            go()
            assert follow(host, path, is_away)[-1]["phase"] == "playing"
            ok(guest.get(path))
            assert not is_away(ok(host.get(path)))


def test_closing_one_of_two_tabs_is_not_leaving(urls, monkeypatch):
    """The other tab's wait is woken, and its next call takes the leaving back, as a reload does."""
    monkeypatch.setattr(referee, "RELOAD_MS", 60_000)
    with a_room(*urls) as (host, guest, path), ThreadPoolExecutor() as threads:
        other_tab = threads.submit(follow, guest, path, lambda room: room["moves"])
        with connect(urls[0], guest.headers["authorization"].split()[1]) as tab:
            left = ok(tab.post(f"{path}/leave"))
        seen = follow(host, path, lambda room: room["version"] > left["version"])
        monkeypatch.setattr(referee, "RELOAD_MS", 0)  # a leaving that stood would show now
        seen.append(ok(move(host, path, 4)))
        assert not any(map(is_away, [left, *seen, *other_tab.result()]))


@pytest.mark.slow
def test_a_player_who_calls_on_stays_and_a_silent_one_is_missed(urls, monkeypatch):
    for module in referee, presence:
        monkeypatch.setattr(module, "SILENCE_MS", 7_000)
    with a_room(*urls) as (host, guest, path), ThreadPoolExecutor() as threads:
        with connect(urls[1]) as watcher:
            watching = threads.submit(follow, watcher, path, is_away)
            wait_for(lambda: ok(host.get(path)) and watching.done())
        (_, room) = watching.result()
        assert room["players"]["X"]["present"]
        assert not is_away(ok(guest.get(path)))


def test_polls_write_nothing(sqlite_url, sqlite_file):
    with (
        serve_in_thread(sqlite_url) as url,
        a_room(url) as (host, guest, path),
        closing(sqlite3.connect(sqlite_file)) as db,
    ):
        before = db.execute("PRAGMA data_version").fetchall()
        for client in [host, guest] * 10:
            ok(client.get(path, params={"after": 1}))
        assert db.execute("PRAGMA data_version").fetchall() == before
        ok(move(host, path, 4))
        assert db.execute("PRAGMA data_version").fetchall() != before
