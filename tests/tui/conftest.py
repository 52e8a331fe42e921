import json
import socket
from functools import cache, partial

import httpx
import msgspec
import pytest
import respx

from tests.support.player import make_session, playing
from tests.support.relay import Relay
from ttt_engine import Limit
from ttt_service import answers
from ttt_shared import CLASSIC, Mark, Position, Rules, Shape
from ttt_shared.game import Game
from ttt_shared.wire.fields import DEFAULT_TIME_MS
from ttt_tui.service import connection, lan
from ttt_tui.service.address import Address

POSITIONS_A_MILLISECOND = 2


class SteadyRelay(Relay):
    """The service searches a large board for a time, and so finds less on a busy machine.

    This gives the coach's answers by the same code, but from a set number of positions.
    """

    async def forward(self, request):
        path = request.url.path
        if path in ("/v1/analysis", "/v1/review", "/v1/review/move"):
            body = await request.aread()
            if shape_in(json.loads(body)) != CLASSIC:
                return httpx.Response(200, content=steady_answer(path, body))
        return await super().forward(request)


def shape_in(asked):
    return Shape(*(asked.get(name, 3) for name in ("width", "height", "k")))


@cache
def steady_answer(path, body):
    asked = json.loads(body)
    shape, rules = shape_in(asked), Rules(asked.get("rules", Rules.FREESTYLE))
    you = asked.get("you") and Mark(asked["you"])
    limit = Limit(positions=asked.get("time_ms", DEFAULT_TIME_MS) * POSITIONS_A_MILLISECOND)
    if path == "/v1/review":
        game = Game.of(shape, Mark(asked.get("first", Mark.X)), asked["moves"], rules)
        return msgspec.json.encode(answers.review(game, limit, you))
    position = Position(shape, asked["board"], Mark(asked["to_move"]), rules)
    if path == "/v1/analysis":
        return msgspec.json.encode(answers.analysis(position, False, limit, you))
    tried = asked["move"], asked["chance"], asked["best_chance"]
    return msgspec.json.encode(answers.review_move(position, *tried, limit))


@pytest.fixture(autouse=True)
def nobody(monkeypatch):
    """An address that refuses connections. It is the usual one, so no test meets a real 8033."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = Address.parse(f"127.0.0.1:{held.getsockname()[1]}")
        monkeypatch.setattr(connection, "USUAL_ADDRESS", address)
        monkeypatch.setattr(lan, "_BEYOND_THIS_NETWORK", ("127.0.0.1", 9))
        monkeypatch.delenv("NO_COLOR", raising=False)
        yield address


@pytest.fixture
def relay(service_url):
    with respx.mock(assert_all_called=False) as router:
        relay = SteadyRelay(router, service_url)
        router.route(host="127.0.0.1").pass_through()
        yield relay


@pytest.fixture
def play(data_folder, relay):
    return partial(playing, data_folder, relay.url)


@pytest.fixture
async def sit(data_folder):
    """Opens sessions on one data folder, and closes them afterwards."""
    opened = []

    def open_session(url, **options):
        opened.append(make_session(data_folder, url, **options))
        return opened[-1]

    yield open_session
    for session in opened:
        await session.connection.close()
        session.store.close()
