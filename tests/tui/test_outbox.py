import asyncio

import httpx
import pytest

from tests.support.player import save_game
from tests.support.relay import problem
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import Filters


async def finish_a_game(session):
    return save_game(session.store, await session.connection.choose())


async def stored(session):
    return [record.id for record in (await session.history.page(Filters())).games]


def lose(_):
    raise httpx.ReadError("")


@pytest.mark.parametrize(
    "fault",
    [
        httpx.ConnectError(""),
        problem(503),
        problem(429),
        problem(401),
        httpx.Response(413, text="a proxy's page"),
        httpx.Response(200, json={}),
        lose,
    ],
)
async def test_a_game_waits_out_a_failure_and_arrives_once(sit, relay, fault):
    first = sit(relay.url)
    match = await finish_a_game(first)
    relay.faults["/v1/games"] = fault
    await first.send_games()
    assert (await first.history.absent()).waiting == 1

    relay.faults.clear()
    later, another = sit(relay.url), sit(relay.url)
    await asyncio.gather(later.send_games(), another.send_games())
    assert await stored(later) == [match.id]
    assert list(later.store.outbox.games_by_account().values()) == [1]
    relay.paths.clear()
    await later.send_games()
    assert relay.paths == []


@pytest.mark.parametrize("status", [409, 413, 422])
async def test_a_refused_game_is_set_aside_and_the_rest_go(sit, relay, status):
    session = sit(relay.url)
    for _ in range(3):
        await finish_a_game(session)
    relay.faults["/v1/games"] = lambda _: relay.faults.clear() or problem(status)
    await session.send_games()
    absent = await session.history.absent()
    assert (absent.waiting, absent.refused, relay.paths.count("/v1/games")) == (0, 1, 3)


async def test_a_game_goes_only_to_its_own_service_and_key(sit, relay, service_url):
    await finish_a_game(sit(relay.url))
    for other in (sit(service_url), sit(relay.url, key="another key of 16+")):
        await other.send_games()
        assert await stored(other) == []
        assert list((await other.history.absent()).elsewhere.values()) == [1]


@pytest.mark.parametrize("everything", [False, True])
async def test_a_deleted_game_does_not_come_back_from_the_outbox(sit, relay, everything):
    session = sit(relay.url)
    match = await finish_a_game(session)
    relay.faults["/v1/games"] = lose
    await session.send_games()
    relay.faults.clear()
    assert await stored(session) == [match.id]
    await (session.history.delete_all() if everything else session.history.delete(match.id))
    await session.send_games()
    assert await stored(session) == []


async def test_a_deletion_that_fails_leaves_the_outbox(sit, relay):
    session = sit(relay.url)
    await finish_a_game(session)
    relay.faults["/v1/games"] = problem(503)
    with pytest.raises(ServiceError):
        await session.history.delete_all()
    assert (await session.history.absent()).waiting == 1


@pytest.mark.slow
async def test_built_in_games_are_copied_whether_or_not_they_had_been_sent(sit, service_url):
    built_in = sit(None)
    games = [await finish_a_game(built_in)]
    await built_in.send_games()
    games.append(await finish_a_game(built_in))

    remote = sit(service_url, key="a key that was set later")
    assert (await remote.history.absent()).can_copy
    assert await remote.history.copy_built_in() == 2
    assert set(await stored(remote)) == {match.id for match in games}
    absent = await remote.history.absent()
    assert (absent.can_copy, absent.elsewhere) == (False, {})

    await built_in.history.delete(games[0].id)
    await finish_a_game(built_in)
    assert (await remote.history.absent()).can_copy
    await built_in.send_games()
    assert (await remote.history.absent()).can_copy
    await remote.history.delete_all()
