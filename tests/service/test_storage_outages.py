"""While storage is unavailable, moves work and records get a 503. It recovers by itself."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby, pairwise

import httpx
import psutil
import pytest

from tests.support.api import (
    connect,
    game,
    import_games,
    ok,
    refusal,
    save,
    serve_in_thread,
    stored_ids,
)
from tests.support.needs import skip_for_lack_of
from tests.support.postgres import PASSWORD, Postgres
from tests.support.service import Service, environment
from ttt_service.api.recording import read_lines
from ttt_service.errors import StorageUnavailableError
from ttt_service.storage import database as database_module
from ttt_service.storage.games import GameRecords

KEY = "the-key-of-the-player"


def unavailable(reply):
    return refusal(reply, 503, "storage_unavailable")


def assert_only_storage_is_down(player):
    ok(player.get("/health"))
    ok(player.post("/v1/move", json={"board": "........."}))
    assert player.head("/ready").status_code == 503
    for path in ("/ready", "/v1/games", "/v1/stats", "/v1/games/export"):
        unavailable(player.get(path))
    unavailable(import_games(player, [game()]))
    return unavailable(player.post("/v1/games", json=game()))


@pytest.mark.slow
def test_postgres_stops_and_starts_under_a_live_service(data_folder):
    with Postgres() as postgres:
        database = postgres.new_database()
        postgres.stop()
        with Service(data_folder, "--database-url", database) as service:
            with connect(service.url, KEY) as player:
                assert_only_storage_is_down(player)
                postgres.start()
                ids = [save(player, game())["id"]]
                postgres.stop()
                assert_only_storage_is_down(player)
                postgres.start()
                ids.append(save(player, game())["id"])
                postgres.stop()
                postgres.start()
                ids.append(save(player, game())["id"])  # on a connection that went stale
                assert stored_ids(player) == sorted(ids)
            log = service.log.read_text()
    # The search for mistakes may meet an outage too: by another cause, or in the last restart.
    told = re.findall("Storage is (.*)", log)
    assert all(line != next_line for line, next_line in pairwise(told)), log
    is_back = [each for each, _ in groupby(line == "available again" for line in told)]
    assert is_back in ([False, True] * 2, [False, True] * 3), log
    assert not any(secret in log for secret in ("Traceback", KEY, PASSWORD[:4]))


def test_a_wrong_password_is_logged_as_the_cause_but_never_shown(postgres, caplog):
    database = postgres.new_database().replace("ttt:", "ttt:wrong-")
    with serve_in_thread(database) as url, connect(url) as player:
        assert "the service's log has the cause" in assert_only_storage_is_down(player)
    assert "password authentication failed" in caplog.text
    assert "wrong-" not in caplog.text


def test_an_export_that_is_cut_short_cannot_pass_for_a_whole_one(sqlite_url, monkeypatch, caplog):
    whole = GameRecords.batches

    async def cut_short(games):
        yield await anext(whole(games))
        raise StorageUnavailableError("gone")

    monkeypatch.setattr(GameRecords, "batches", cut_short)
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        save(player, game())
        with pytest.raises(httpx.TransportError):
            player.get("/v1/games/export")
    assert caplog.text == ""  # beyond the line that a real outage logs


@pytest.mark.slow
def test_a_silent_postgres_holds_up_neither_a_request_nor_a_stop(data_folder):
    patient = "?connect_timeout=30"  # so that a new connection meets the same limit as an old one
    with (
        Postgres() as postgres,
        Service(data_folder, TTT_DATABASE_URL=postgres.new_database() + patient) as service,
        connect(service.url, KEY) as player,
    ):
        ids = [save(player, game())["id"]]
        with postgres.frozen():
            assert "within 4 seconds" in unavailable(player.post("/v1/games", json=game()))
            unavailable(player.get("/v1/stats"))
        assert stored_ids(player) == ids
        with postgres.frozen():
            unavailable(player.get("/ready"))
            assert service.stop() == 0
    assert "Traceback" not in service.log.read_text()


def test_saves_give_up_together_on_a_locked_file_and_leave_nothing(
    sqlite_url, sqlite_file, monkeypatch
):
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        ids = [save(player, game())["id"]]
        with closing(sqlite3.connect(sqlite_file)) as rival, monkeypatch.context() as patch:
            patch.setattr(database_module, "QUICK_SECONDS", 0.1)
            rival.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor(3) as threads:
                for reply in threads.map(lambda _: player.post("/v1/games", json=game()), "abc"):
                    assert "within 0.1 seconds" in unavailable(reply)
        ids.append(save(player, game())["id"])
        assert stored_ids(player) == sorted(ids)


def test_an_import_is_checked_while_others_save(sqlite_url, monkeypatch):
    def wait_at_the_end(upload):
        yield from read_lines(upload)
        reached.set()
        go_on.wait(30)

    reached, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr("ttt_service.api.games.read_lines", wait_at_the_end)
    with (
        serve_in_thread(sqlite_url) as url,
        connect(url) as player,
        ThreadPoolExecutor() as threads,
    ):
        importing = threads.submit(import_games, player, [game() for _ in range(600)])
        assert reached.wait(30)
        try:
            assert [save(player, game())["id"]] == stored_ids(player)
        finally:
            go_on.set()
        assert ok(importing.result())["imported"] == 600


def test_too_old_a_sqlite_is_named(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        assert "3.35 or later, and this is 3.34.1" in assert_only_storage_is_down(player)


@pytest.fixture
def filled_file(sqlite_url, sqlite_file):
    with serve_in_thread(sqlite_url) as url, connect(url, KEY) as player:
        ok(import_games(player, [game() for _ in range(100)]))
    return sqlite_file


DAMAGE = {
    "not a database": lambda sound: b"Dear diary," * 500,
    "cut short": lambda sound: sound[: len(sound) // 2],
    "zeroed after the first pages": lambda sound: sound[:12288].ljust(len(sound), b"\0"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_reported_and_left_as_it_is(filled_file, sqlite_url, damage, caplog):
    filled_file.write_bytes(damaged := DAMAGE[damage](filled_file.read_bytes()))
    with serve_in_thread(sqlite_url) as url, connect(url, KEY) as player:
        assert "database" in assert_only_storage_is_down(player).partition(": ")[2]
    assert filled_file.read_bytes() == damaged
    assert str(filled_file) in caplog.text
    assert "Traceback" not in caplog.text


def test_a_damaged_game_is_reported_and_can_be_cleared(filled_file, sqlite_url, caplog):
    damages = ["difficulty = 'e@sy'", "moves = '[0, '", "played_at_ms = 1 << 62", "shape = x'00'"]
    with serve_in_thread(sqlite_url) as url, connect(url, KEY) as player:
        for damage in damages:
            assert player.delete("/v1/games?all=true").status_code == 204
            save(player, new := game())
            with closing(sqlite3.connect(filled_file)) as database, database:
                database.execute(f"UPDATE games SET {damage}")
            assert "damaged" in unavailable(player.get("/v1/games"))
            assert "damaged" in unavailable(player.post("/v1/games", json=new))
    assert "Traceback" not in caplog.text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="limits a live process's file size")
def test_a_full_disk_refuses_writes_and_loses_nothing(data_folder):
    with Service(data_folder) as service, connect(service.url) as player:
        ids = [save(player, game())["id"]]
        process = psutil.Process(service.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, limits[1]))
        unavailable(player.post("/v1/games", json=game()))
        unavailable(import_games(player, [game() for _ in range(100)]))
        assert "disk" in unavailable(player.get("/ready"))
        assert stored_ids(player) == ids
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        ids.append(save(player, game())["id"])
        assert stored_ids(player) == sorted(ids)
    assert "Traceback" not in service.log.read_text()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs permission bits")
def test_a_read_only_data_folder(data_folder):
    command = [sys.executable, "-m", "ttt_service.builtin", data_folder]
    if os.geteuid() == 0:  # root would write there regardless
        setpriv = shutil.which("setpriv") or skip_for_lack_of("setpriv")
        command = [setpriv, "--bounding-set=-dac_override", "--inh-caps=-all", *command]
    data_folder.mkdir(mode=0o500)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, env=environment(data_folder), text=True, **pipes) as child:
        with connect(f"http://127.0.0.1:{int(child.stdout.readline())}") as player:
            assert "cannot be written" in assert_only_storage_is_down(player)
            data_folder.chmod(0o700)
            save(player, game())
        assert "Traceback" not in child.communicate()[1]
