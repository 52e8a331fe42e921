"""A seeded puzzle is made once, however many ask for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import connect, ok, refusal, serve_in_thread
from ttt_service.errors import BusyError
from ttt_service.puzzles import Puzzles
from ttt_shared import CLASSIC, Rules
from ttt_shared.wire.learning import PuzzleKind

OF_THE_DAY = {"width": 15, "height": 15, "k": 5, "win_in": 3, "seed": 20261226}


def test_thirty_who_ask_at_once_share_one_search(sqlite_url, searches_begun):
    def ask(changes):
        with connect(url) as player:
            return ok(player.post("/v1/puzzle", json=OF_THE_DAY | changes))

    with serve_in_thread(sqlite_url) as url, ThreadPoolExecutor(30) as threads:
        puzzles = list(threads.map(ask, [{}] * 30))
        assert (puzzles, len(searches_begun)) == ([ask({})] * 30, 1)
        for changes in {"seed": 1, "win_in": 1}, {"seed": 2, "win_in": 1}, {"win_in": 1}:
            assert ask(changes) not in puzzles
            puzzles.append(ask(changes))
        assert ask({"win_in": 1, "width": 14})["width"] == 14


def test_the_lack_of_a_puzzle_is_remembered_and_an_unseeded_one_is_not(sqlite_url, searches_begun):
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        for _ in range(2):
            reply = player.post("/v1/puzzle", json={"win_in": 5, "seed": 1})
            assert "no win in 5" in refusal(reply, 422, "no_puzzle")
            ok(player.post("/v1/puzzle", json={"win_in": 1}))
    assert len(searches_begun) == 3


async def test_the_next_caller_takes_over_from_one_who_goes_or_is_refused():
    async def refused():
        raise BusyError("busy")

    async def made():
        return "a puzzle"

    class Pool:
        async def run(self, search, limit, address):
            return await {"going": asyncio.Future, "unlucky": refused, "served": made}[address]()

    puzzles, asked = Puzzles(Pool()), (CLASSIC, Rules.FREESTYLE, PuzzleKind.WIN, 2, 1)
    going, unlucky, served = (
        asyncio.create_task(puzzles.get(*asked, address))
        for address in ("going", "unlucky", "served")
    )
    await asyncio.sleep(0)
    going.cancel()
    assert await served == "a puzzle"
    with pytest.raises(BusyError):
        await unlucky
