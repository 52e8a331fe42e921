"""Timed searches run in other processes, and never hold anything else up."""

import asyncio
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import psutil
import pytest

from tests.support.api import connect, game, ok, refusal, save, serve_in_thread
from tests.support.service import Service, wait_for
from ttt_service import answers, app
from ttt_service.errors import BusyError
from ttt_service.pool import SearchPool

LARGE_MOVE = {"board": "." * 25, "k": 4, "time_ms": 50}


@pytest.fixture
def pool():
    yield (pool := SearchPool(1))
    pool.close()


def far_off():
    return time.monotonic() + 600


async def test_a_full_queue_and_a_long_wait_are_both_refused_as_busy(pool):
    def search(deadline):
        return asyncio.create_task(pool.run(partial(time.sleep, 600), deadline))

    held = [search(far_off()), search(far_off())]
    with pytest.raises(BusyError):
        await search(time.monotonic() + 0.01)
    held.append(search(far_off()))
    with pytest.raises(BusyError):
        await search(far_off())
    assert not any(task.done() for task in held)
    for task in held:
        task.cancel()


async def test_searches_that_wait_take_turns_in_one_other_process(pool):
    ids = await asyncio.gather(*(pool.run(os.getpid, far_off()) for _ in range(3)))
    assert len(set(ids)) == 1
    assert ids[0] != os.getpid()


async def test_a_search_that_keeps_killing_its_process_is_given_up(pool):
    with pytest.raises(BusyError, match="died twice"):
        await pool.run(partial(os._exit, 1), far_off())
    assert await pool.run(partial(abs, -1), far_off()) == 1


def search_processes(service):
    children = psutil.Process(service.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_processes_start_on_first_need_and_a_dead_one_is_replaced(data_folder):
    with Service(data_folder) as service, connect(service.url) as player:
        ok(player.post("/v1/move", json={"board": "........."}))
        assert search_processes(service) == []
        ok(player.post("/v1/move", json=LARGE_MOVE))
        (first,) = search_processes(service)
        first.kill()
        ok(player.post("/v1/move", json=LARGE_MOVE))
    assert "Traceback" not in service.log.read_text()


def test_with_every_process_taken_the_rest_of_the_service_answers(sqlite_url, monkeypatch):
    def search(url):
        with connect(url) as client:
            return client.post("/v1/analysis", json=LARGE_MOVE)

    monkeypatch.setattr(app, "SearchPool", partial(SearchPool, 1))
    monkeypatch.setattr(answers, "analysis", never_end)
    with (
        serve_in_thread(sqlite_url) as url,
        connect(url) as player,
        ThreadPoolExecutor() as threads,
    ):
        stuck = threads.submit(search, url)
        try:
            wait_for(multiprocessing.active_children)
            refusal(busy := player.post("/v1/move", json=LARGE_MOVE), 503, "busy")
            assert busy.headers["access-control-expose-headers"] == "Retry-After"
            ok(player.post("/v1/move", json={"board": "........."}))
            ok(player.get("/health"))
            save(player, game())
            assert not stuck.done()
        finally:
            while not wait([stuck], timeout=0.05).done:
                for process in multiprocessing.active_children():
                    process.kill()


def never_end(*_):
    time.sleep(600)
