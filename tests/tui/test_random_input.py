"""Random keys, clicks and resizes, against a service that is slow, failing or wrong at random.

TTT_TESTS_RANDOM_RUNS asks for a longer run.
"""

import asyncio
import os
import random
from collections import Counter
from contextlib import suppress
from uuid import uuid4

import httpx
import pytest
from textual.events import Key

from tests.support.relay import problem
from ttt_shared import Position
from ttt_shared.wire.rooms import JoinRequest
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import Filters
from ttt_tui.session import Session

RUNS = int(os.environ.get("TTT_TESTS_RANDOM_RUNS", 2))
STEPS = 80
KEYS = [
    *"123456789" * 3,
    *"nuivrgmdfbtpecoxy?,.hjklwsa:[]+-",
    *"rpow" * 2,
    *["escape"] * 6,
    *["enter", "space", "up", "down", "left", "right", "home", "end", "tab", "ctrl+p"],
]
SIZES = [(80, 24), (80, 24), (40, 16), (120, 40), (36, 12), (20, 8), (1, 1)]


def make_unreliable(relay, rng):
    forward = relay.forward

    async def unreliably(request):
        fate = rng.random()
        await asyncio.sleep(rng.choice([0, 0, 0.1]))
        if fate < 0.04:
            raise httpx.ConnectError("down")
        if fate < 0.08:
            return problem(503, "[/bold]\x1b[2J")
        response = await forward(request)
        if fate < 0.12:
            raise httpx.ReadError("the reply was lost")
        if fate < 0.16:
            return httpx.Response(200, content=response.content.replace(b'"index":', b'"index":-1'))
        return httpx.Response(200, text="nonsense") if fate < 0.2 else response

    relay.forward = unreliably
    return lambda: setattr(relay, "forward", forward)


def board_of(match):
    return match.setup.shape, match.setup.rules


async def let_a_friend_join(player):
    await player.pilot.pause(0.2)
    if (inside := getattr(player.app.screen, "room_session", None)) and inside.room:
        client = await player.session.connection.client()
        with suppress(ServiceError):
            await client.in_room(
                uuid4().hex, inside.room.code, "join", JoinRequest(accepts_terms=True)
            )


async def act(player, rng):
    kind, (width, height) = rng.random(), player.app.size
    if kind < 0.08:  # pure chance would seldom finish a game
        await player.press("escape", "escape", *("n" if rng.random() < 0.3 else ""))
        for key in rng.sample("123456789", 9):
            player.app.post_message(Key(key, key))
            await player.until_idle()
    elif kind < 0.12:  # or enter a room
        await player.press("escape", "escape", "o", "enter")
        await let_a_friend_join(player)
    elif kind < 0.65:
        await player.press(rng.choice(KEYS))
    elif kind < 0.8:  # a burst, with no time to draw in between
        for key in rng.choices([*KEYS, *"123456789" * 8], k=12):
            player.app.post_message(Key(key, key if len(key) == 1 else None))
            await asyncio.sleep(rng.choice([0, 0.02]))
    elif kind < 0.96:
        offset = (
            rng.randrange(width),
            rng.choice([0, height - 1, *rng.choices(range(height), k=4)]),
        )
        await player.click_at(*offset, times=rng.choice([1, 1, 2]))
    else:
        await player.resize(*rng.choice(SIZES))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(RUNS))
async def test_nothing_crashes_and_every_finished_game_is_kept(
    play, relay, monkeypatch, tmp_path, seed
):
    monkeypatch.chdir(tmp_path)  # where a review is saved
    rng = random.Random(seed)
    mend = make_unreliable(relay, random.Random(seed))
    finished, forgotten, deleted = {}, set(), set()

    def note_endings(session, name, value):
        vars(session)[name] = value
        if name == "match" and value.counts and value.result:
            finished[value.id] = value

    monkeypatch.setattr(Session, "__setattr__", note_endings)
    async with play() as player:
        session, store = player.session, player.session.store
        reset, drop = store.games.reset_counters, store.outbox.drop

        def note_reset(*board):
            forgotten.update(id for id, match in finished.items() if board_of(match) == board)
            reset(*board)

        def note_deletion(account, game=None):
            deleted.update([game] if game else finished)
            drop(account, game)

        store.games.reset_counters, store.outbox.drop = note_reset, note_deletion
        player.app.exit = lambda *_: None
        for _ in range(STEPS):
            await act(player, rng)
            game = session.match.game
            position = Position.empty(game.shape, game.first, game.rules)
            for index in game.moves:
                position = position.play(index)
            assert position == game.position
        del player.app.exit
        mend()
        player.app.screen_stack[0].pop_until_active()
        await player.until_settled()
        await session.send_games()

        for board in map(board_of, [session.match, *finished.values()]):
            counted = [finished[id] for id in finished.keys() - forgotten]
            results = [match.result for match in counted if board_of(match) == board]
            assert store.games.counters(*board) == Counter(results)
        records = (await session.history.page(Filters())).games
        assert {each.id: tuple(each.moves) for each in records if each.id not in deleted} == {
            id: match.game.moves for id, match in finished.items() if id not in deleted
        }
        print(f"{len(finished)} games finished")
