"""Timed searches run in other processes, share them, and end with their callers."""

import asyncio
import json
import os
import signal
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.support import searches
from tests.support.api import connect, dial, game, ok, refusal, save, serve_in_thread
from tests.support.service import Service, is_running, wait_for
from ttt_engine import Limit
from ttt_service import app
from ttt_service import pool as pool_module
from ttt_service.errors import BusyError
from ttt_service.pool import SEARCHES_A_CORE, SearchPool, usable_cores

CALLER = "192.0.2.1"
LARGE_MOVE = {"board": "." * 25, "k": 4, "time_ms": 50}
LONG_MOVE = {"board": "." * 180 + "X" + "." * 180, "k": 5, "time_ms": 10_000}


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    yield (pool := SearchPool(1))
    pool.close()


def ample():
    return Limit.of_seconds(60)


async def once_there_is_room(pool):
    """The id of the process that then runs a search."""
    async with asyncio.timeout(30):
        while True:
            with suppress(BusyError):
                return await pool.run(searches.process_id, ample(), CALLER)
            await asyncio.sleep(0.01)


async def test_a_crowd_shares_a_process_up_to_the_limit_and_each_ends_with_its_caller(
    pool, tmp_path
):
    files = [tmp_path / str(number) for number in range(SEARCHES_A_CORE)]
    crowd = [
        asyncio.create_task(pool.run(partial(searches.until_stopped, file), ample(), CALLER))
        for file in files
    ]
    await asyncio.to_thread(wait_for, lambda: all(file.exists() for file in files))
    with pytest.raises(BusyError, match="16 searches"):
        await pool.run(searches.process_id, ample(), CALLER)
    for task in crowd:
        task.cancel()
    await asyncio.wait(crowd)
    wait_for(lambda: {file.read_text() for file in files} == {"stopped"})
    assert await once_there_is_room(pool) != os.getpid()


async def test_a_search_whose_caller_has_gone_keeps_its_place_until_it_stops(
    pool, tmp_path, monkeypatch
):
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 1)
    monkeypatch.setattr(pool_module, "GRACE_SECONDS", 600)
    deaf = partial(searches.deaf_until, tmp_path / "heard")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(deaf, ample(), CALLER), 0.01)
    with pytest.raises(BusyError):
        await pool.run(searches.process_id, ample(), CALLER)
    (tmp_path / "heard").touch()
    assert await once_there_is_room(pool) != os.getpid()


async def test_a_search_that_never_stops_loses_its_place_in_the_end(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 1)
    monkeypatch.setattr(pool_module, "GRACE_SECONDS", 0.1)
    deaf = partial(searches.deaf_until, tmp_path / "never")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(pool.run(deaf, ample(), CALLER), 0.01)
    assert await once_there_is_room(pool) != os.getpid()


async def test_one_search_gets_far_more_of_a_process_than_each_of_another_address_s_many(pool):
    endless = partial(searches.share_of_the_work, 600)
    flood = [asyncio.create_task(pool.run(endless, ample(), CALLER)) for _ in range(15)]
    await asyncio.sleep(0)
    share = await pool.run(partial(searches.share_of_the_work, 0.2), ample(), "192.0.2.2")
    await end(flood)
    assert share > 2 / 16  # by CPU time, so whatever the machine's speed


async def begin(pool, folder, addresses):
    """A task for each address in turn, whose search goes on until it is stopped."""
    tasks = []
    for address in addresses:
        file = folder / str(len(list(folder.iterdir())))
        search = partial(searches.until_stopped, file)
        tasks.append(asyncio.create_task(pool.run(search, ample(), address)))
        await asyncio.to_thread(wait_for, lambda file=file: file.exists() or tasks[-1].done())
    return tasks


async def end(tasks):
    """Whether each had been refused."""
    for task in tasks:
        task.cancel()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    return [isinstance(outcome, BusyError) for outcome in outcomes]


@pytest.mark.parametrize(
    ("callers", "refused"),
    [
        pytest.param("aaaaa", "....x", id="one address may fill the pool"),
        pytest.param("aaaaba", "...x.x", id="its newest search gives way, and cannot come back"),
        pytest.param("aaaabbb", "..xx..x", id="two addresses end with equal shares"),
        pytest.param("aaabc", "..x..", id="the address with most is the one to give way"),
        pytest.param("aabcb", "....x", id="none gives way to one that would then have more"),
        pytest.param("abcde", "....x", id="an only search never gives way"),
    ],
)
async def test_a_full_pool_is_shared_out_by_address(
    pool, tmp_path, monkeypatch, limits_logged, callers, refused
):
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 4)
    tasks = await begin(pool, tmp_path, callers)
    wait_for(lambda: [file.read_text() for file in tmp_path.iterdir()].count("started") == 4)
    assert await end(tasks) == [mark == "x" for mark in refused]
    (line,) = limits_logged()
    assert "4 searches are running" in line


@pytest.mark.slow
@pytest.mark.parametrize("is_noticed", [False, True])
async def test_a_search_is_answered_after_every_idle_process_is_killed(monkeypatch, is_noticed):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    with closing(SearchPool(3)) as pool:
        asked = [pool.run(searches.process_id, ample(), CALLER) for _ in range(3)]
        killed = [psutil.Process(pid) for pid in set(await asyncio.gather(*asked))]
        assert len(killed) == 3
        for process in killed:
            process.kill()
        if is_noticed:
            wait_for(lambda: not any(process.is_running() for process in killed))
        assert is_running(psutil.Process(await pool.run(searches.process_id, ample(), CALLER)))


@pytest.mark.slow
async def test_a_search_that_keeps_killing_its_process_is_given_up(pool):
    with pytest.raises(BusyError, match="failed twice"):
        await pool.run(searches.die, ample(), CALLER)
    with pytest.raises(RuntimeError, match="an inner secret"):
        await pool.run(searches.fail, ample(), CALLER)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals")
async def test_a_process_that_hangs_is_replaced(pool):
    hung = psutil.Process(await pool.run(searches.process_id, ample(), CALLER))
    hung.send_signal(signal.SIGSTOP)
    assert await pool.run(searches.process_id, Limit.of_seconds(1), CALLER) != hung.pid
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


def test_a_full_pool_holds_up_nothing_else_and_is_free_once_its_callers_go(
    sqlite_url, monkeypatch, searches_begun
):
    monkeypatch.setattr(app, "usable_cores", lambda: 1)
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 2)
    body = json.dumps(LONG_MOVE).encode()
    request = b"POST /v1/move HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        save(player, game())
        with ExitStack() as callers:
            for _ in range(2):
                callers.enter_context(dial(url)).sendall(request)
            wait_for(lambda: len(searches_begun) == 2)
            ok(player.get("/health"))
            refusal(busy := player.post("/v1/move", json=LARGE_MOVE), 503, "busy")
            assert busy.headers["access-control-expose-headers"] == "Retry-After"
            ok(player.post("/v1/move", json={"board": "........."}))
            save(player, game())
        # Left to run, the two searches would last for ten seconds.
        wait_for(lambda: player.post("/v1/move", json=LARGE_MOVE).is_success, seconds=8)


def test_another_address_gets_its_move_while_one_fills_the_pool(
    sqlite_url, monkeypatch, searches_begun
):
    monkeypatch.setattr(app, "usable_cores", lambda: 1)
    monkeypatch.setattr(pool_module, "SEARCHES_A_CORE", 2)
    body = json.dumps(LONG_MOVE).encode()
    head = f"POST /v1/move HTTP/1.1\r\nX-Forwarded-For: {CALLER}\r\nContent-Length: {len(body)}"
    with serve_in_thread(sqlite_url) as url, dial(url) as older, dial(url) as newer:
        for count, link in enumerate((older, newer), 1):
            link.sendall(f"{head}\r\n\r\n".encode() + body)
            wait_for(lambda count=count: len(searches_begun) == count)
        with connect(url, address="192.0.2.2") as other:
            assert ok(other.post("/v1/move", json=LARGE_MOVE))["move"]
        assert newer.recv(12) == b"HTTP/1.1 503"
