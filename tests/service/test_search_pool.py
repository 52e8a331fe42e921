"""Timed searches run in other processes, share them, and end with their callers."""

import asyncio
import json
import os
import signal
import socket
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.support import searches
from tests.support.api import connect, game, ok, refusal, save, serve_in_thread
from tests.support.service import Service, is_running, wait_for
from ttt_engine import Limit
from ttt_service import app
from ttt_service import pool as pool_module
from ttt_service.errors import BusyError
from ttt_service.pool import SEARCHES_A_CORE, SearchPool, usable_cores

LARGE_MOVE = {"board": "." * 25, "k": 4, "time_ms": 50}
LONG_MOVE = {"board": "." * 180 + "X" + "." * 180, "k": 5, "time_ms": 10_000}


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    yield (pool := SearchPool(1))
    pool.close()


def ample():
    return Limit.of_seconds(60)


async def test_a_crowd_shares_a_process_up_to_the_limit_and_each_ends_with_its_caller(
    pool, tmp_path
):
    files = [tmp_path / str(number) for number in range(SEARCHES_A_CORE)]
    crowd = [
        asyncio.create_task(pool.run(partial(searches.until_stopped, file), ample()))
        for file in files
    ]
    await asyncio.to_thread(wait_for, lambda: all(file.exists() for file in files))
    with pytest.raises(BusyError, match="16 searches"):
        await pool.run(searches.process_id, ample())
    for task in crowd:
        task.cancel()
    await asyncio.wait(crowd)
    assert await pool.run(searches.process_id, ample()) != os.getpid()
    wait_for(lambda: {file.read_text() for file in files} == {"stopped"})


@pytest.mark.slow
async def test_a_search_that_keeps_killing_its_process_is_given_up(pool):
    with pytest.raises(BusyError, match="failed twice"):
        await pool.run(searches.die, ample())
    with pytest.raises(RuntimeError, match="an inner secret"):
        await pool.run(searches.fail, ample())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
async def test_a_process_that_hangs_is_replaced(pool):
    hung = psutil.Process(await pool.run(searches.process_id, ample()))
    hung.send_signal(signal.SIGSTOP)
    assert await pool.run(searches.process_id, Limit.of_seconds(1)) != hung.pid
    wait_for(lambda: not is_running(hung))


@pytest.mark.parametrize(
    ("files", "most"),
    [
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_the_cores_are_those_that_affinity_and_a_quota_allow(tmp_path, monkeypatch, files, most):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == most


@pytest.mark.slow
def test_processes_start_on_first_need_and_a_dead_one_is_replaced(data_folder):
    with Service(data_folder) as service, connect(service.url) as player:
        children = psutil.Process(service.process.pid).children
        ok(player.post("/v1/move", json={"board": "........."}))
        assert children() == []
        ok(player.post("/v1/move", json=LARGE_MOVE))
        (first,) = children()
        first.kill()
        ok(player.post("/v1/move", json=LARGE_MOVE))
    assert "Traceback" not in service.log.read_text()


def test_a_full_pool_holds_up_nothing_else_and_is_free_once_its_callers_go(sqlite_url, monkeypatch):
    monkeypatch.setattr(app, "usable_cores", lambda: 1)
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 2)
    begun, run = [], pool_module.SearchPool.run

    async def counted(*arguments):
        begun.append(True)
        return await run(*arguments)

    monkeypatch.setattr(pool_module.SearchPool, "run", counted)
    body = json.dumps(LONG_MOVE).encode()
    request = b"POST /v1/move HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        save(player, game())
        with ExitStack() as callers:
            for _ in range(2):
                address = ("127.0.0.1", player.base_url.port)
                callers.enter_context(socket.create_connection(address)).sendall(request)
            wait_for(lambda: len(begun) == 2)
            ok(player.get("/health"))
            refusal(busy := player.post("/v1/move", json=LARGE_MOVE), 503, "busy")
            assert busy.headers["access-control-expose-headers"] == "Retry-After"
            ok(player.post("/v1/move", json={"board": "........."}))
            save(player, game())
        # Left to run, the two searches would outlast these few tries many times over.
        assert any(player.post("/v1/move", json=LARGE_MOVE).is_success for _ in range(20))
