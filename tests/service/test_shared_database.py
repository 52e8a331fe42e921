"""Several services on one database: none loses or doubles a game."""

import asyncio
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import pytest

from tests.support.api import connect, game, ok, save, serve_in_thread, stored_ids
from tests.support.service import Service, wait_for
from ttt_service.settings import read_database_url
from ttt_service.storage import Storage
from ttt_service.storage.engines import create_sqlite_file

KEY = "one-key-for-every-writer"
# On a busy machine, a hundred writers can queue for longer than the service lets them.
PATIENTLY = """
import sys
from ttt_service import cli
from ttt_service.storage import database, engines

database.QUICK_SECONDS = engines._LOCK_SECONDS = 50
cli.main(sys.argv[2:])
"""


def start_together(stack, count, data_folder, database, launcher=()):
    services, variables = [], {"TTT_DATABASE_URL": database, "TTT_WRITE_RATE": "0"}
    for _ in range(count):
        services.append(Service(data_folder, launcher=launcher, **variables))
        stack.push(services[-1])
    return [service.__enter__() for service in services]


@pytest.mark.slow
def test_four_services_start_together_on_an_empty_database(empty_database, data_folder):
    def save_one(service):
        with connect(service.url, KEY) as player:
            return save(player, game())["id"]

    with ExitStack() as stack, ThreadPoolExecutor(4) as threads:
        services = start_together(stack, 4, data_folder, empty_database)
        ids = sorted(threads.map(save_one, services))
        for service in services:
            with connect(service.url, KEY) as player:
                assert stored_ids(player) == ids
            assert "ERROR" not in service.log.read_text()


@pytest.mark.slow
async def test_migrations_that_start_in_the_same_instant_take_turns(empty_database, caplog):
    storages = [Storage(read_database_url(empty_database)) for _ in range(4)]
    results = await asyncio.gather(*(each.check() for each in storages), return_exceptions=True)
    await asyncio.gather(*(each.close() for each in storages))
    assert results == [None] * 4, caplog.text


@pytest.mark.slow
def test_a_new_file_that_another_process_holds_is_waited_for(sqlite_file):
    with closing(sqlite3.connect(sqlite_file, check_same_thread=False)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        (release := threading.Timer(0.1, rival.rollback)).start()
        create_sqlite_file(sqlite_file)
        release.join()
    with closing(sqlite3.connect(sqlite_file)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.slow
def test_two_services_take_fifty_writers_each(empty_database, data_folder):
    def write(service, games):
        with connect(service.url, KEY) as player:
            return [player.post("/v1/games", json=each).status_code for each in games]

    batches = [[game() for _ in range(3)] for _ in range(50)]
    with ExitStack() as stack, ThreadPoolExecutor(100) as threads:
        patiently = sys.executable, "-c", PATIENTLY
        services = start_together(stack, 2, data_folder, empty_database, patiently)
        # Each game goes to both services at once, so exactly one of them must find it new.
        races = [[threads.submit(write, each, games) for each in services] for games in batches]
        for one, other in races:
            for statuses in zip(one.result(), other.result(), strict=True):
                assert sorted(statuses) == [200, 201]
        with connect(services[0].url, KEY) as player:
            assert stored_ids(player) == sorted(each["id"] for games in batches for each in games)


@pytest.mark.slow
def test_a_kill_under_load_loses_no_acknowledged_game(empty_database, data_folder):
    acknowledged = []

    def write_until_killed(url):
        with connect(url, KEY) as player, suppress(httpx.TransportError):
            while True:
                acknowledged.append(save(player, game())["id"])

    with ThreadPoolExecutor(10) as threads, ExitStack() as stack:
        (service,) = start_together(stack, 1, data_folder, empty_database)
        writers = [threads.submit(write_until_killed, service.url) for _ in range(10)]
        wait_for(lambda: len(acknowledged) >= 100)
        service.process.kill()
        for writer in writers:
            writer.result()

    with serve_in_thread(empty_database) as url, connect(url, KEY) as player:
        ok(player.get("/ready"))
        assert set(acknowledged) <= set(stored_ids(player))
