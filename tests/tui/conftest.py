import socket
from functools import partial

import pytest
import respx

from tests.support.player import make_session, playing
from tests.support.relay import Relay
from ttt_tui.service import connection, lan
from ttt_tui.service.address import Address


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
        relay = Relay(router, service_url)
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
