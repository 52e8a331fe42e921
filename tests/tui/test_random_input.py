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

from tests.support.api import connect, ok
from tests.support.relay import problem
from ttt_shared import Position, Rules, Shape
from ttt_shared.wire.rooms import JoinRequest
from ttt_tui.match import First, Mode, OpeningRule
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

GOMOKU = Shape(15, 15, 5)
HOT_SEAT = {"mode": Mode.TWO_PLAYERS}
JOIN = "a step that enters the code of a room with a clock"
A_REVIEW = [*"152397r", "Key moment"]
# Where chance alone would seldom get to. A way is flags, then keys and words to wait for.
WAYS = {
    "swap2": (
        {"shape": GOMOKU, "opening": OpeningRule.SWAP2, "first": First.COMPUTER},
        ["Choose a side"],
    ),
    "renju": ({"shape": GOMOKU, "rules": Rules.RENJU, **HOT_SEAT}, ["15×15, renju"]),
    "custom board": ({}, ["b", "end", "enter", "Open with swap2"]),
    "imagined line": (HOT_SEAT, [*A_REVIEW, "s", "What follows"]),
    "better move": (HOT_SEAT, [*A_REVIEW, "f", "Try another square"]),
    "saving": (HOT_SEAT, [*A_REVIEW, "w", "Save the game as"]),
    "study": ({}, ["s", "A run of fours"]),
    "lesson": ({}, ["s", "A run of fours", "enter", "to play"]),
    "key": ({}, ["s", "c", "Paste a link"]),
    "taking a key": ({}, ["s", "c", "Paste a link", "p", "Take its key"]),
    "terms": ({}, ["o", JOIN, "invited"]),
    "clocks": ({}, ["o", JOIN, "invited", "enter", "You 10:00"]),
    "name": ({}, ["o", JOIN, "invited", "enter", "You 10:00", "m", "Your name:"]),
    "games of a room": (
        {},
        ["o", JOIN, "invited", "enter", "You 10:00", *"xy", "You resigned", "g", "Game 1:"],
    ),
}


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
    kind = rng.random()
    if kind < 0.08:  # pure chance would seldom finish a game
        await player.press("escape", "escape", *("n" if rng.random() < 0.3 else ""))
        for key in rng.sample("123456789", 9):
            player.app.post_message(Key(key, key))
            await player.until_idle()
    elif kind < 0.12:  # or enter a room
        await player.press("escape", "escape", "o", "enter")
        await let_a_friend_join(player)
    else:
        await fidget(player, rng)


async def fidget(player, rng, keys=KEYS):
    kind, (width, height) = rng.random(), player.app.size
    if kind < 0.6:
        await player.press(rng.choice(keys))
    elif kind < 0.78:  # a burst, with no time to draw in between
        for key in rng.choices([*keys, *"123456789" * 8], k=12):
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(RUNS // 2))
@pytest.mark.parametrize("place", WAYS)
async def test_nothing_crashes_on_a_screen_that_is_hard_to_reach(
    play, relay, service_url, monkeypatch, tmp_path, place, seed
):
    monkeypatch.chdir(tmp_path)
    rng, (flags, way) = random.Random(f"{place} {seed}"), WAYS[place]
    async with play(**flags) as player:
        for step in way:
            if step == JOIN:
                with connect(service_url) as host:
                    room = ok(host.post("/v1/rooms", json={"clock": {"seconds": 600}}), 201)
                await player.click("their link")
                await player.press(*room["code"], "enter")
            else:
                await (player.press(step) if step in KEYS else player.sees(step))
        make_unreliable(relay, random.Random(seed))
        player.app.exit = lambda *_: None
        for _ in range(STEPS // 4):
            await fidget(player, rng, [key for key in KEYS if key != "escape"])
        del player.app.exit
        await player.pause()
        assert player.app.is_running
