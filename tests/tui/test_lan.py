"""Which of this machine's addresses goes in a link. The network is a stand-in throughout."""

import errno
import socket
from contextlib import nullcontext
from types import SimpleNamespace

import ifaddr
import pytest

from tests.support.player import playing
from ttt_tui.room import Host
from ttt_tui.service import lan
from ttt_tui.service.address import Address
from ttt_tui.service.connection import Connection
from ttt_tui.ui.screens.room import RoomScreen


@pytest.fixture
def network(monkeypatch):
    def set_up(default_route, *addresses):
        def connect(_):
            if default_route is None:
                raise OSError(errno.ENETUNREACH, "Network is unreachable")

        def make_socket(family, kind):
            """It has no way to send, and only a UDP socket connects without sending."""
            assert (family, kind) == (socket.AF_INET, socket.SOCK_DGRAM)
            probe = SimpleNamespace(connect=connect, getsockname=lambda: (default_route, 50000))
            return nullcontext(probe)

        ips = [ifaddr.IP(ip, 24, "") for ip in ("127.0.0.1", ("fe80::1", 0, 2), *addresses)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
        monkeypatch.setattr(
            lan, "socket", SimpleNamespace(**vars(socket) | {"socket": make_socket})
        )

    return set_up


@pytest.mark.parametrize(
    ("default_route", "adapters", "ranked"),
    [
        ("10.0.0.23", ["192.168.122.1", "10.0.0.23"], ["10.0.0.23", "192.168.122.1"]),
        ("172.20.10.2", ["10.8.0.6", "172.20.10.2"], ["172.20.10.2", "10.8.0.6"]),
        (None, ["172.17.0.1", "192.168.1.20"], ["192.168.1.20", "172.17.0.1"]),
        ("169.254.3.4", ["169.254.3.4"], []),
        (None, [], []),
    ],
    ids=["a virtual adapter", "a hotspot and a VPN", "no gateway", "no lease", "no network"],
)
def test_the_default_route_s_address_comes_first(network, default_route, adapters, ranked):
    network(default_route, *adapters)
    assert lan.lan_addresses() == ranked


@pytest.mark.slow
async def test_the_link_and_its_qr_code_change_to_each_other_address_in_turn(
    network, data_folder, service_url, monkeypatch
):
    async def open_to_lan(*_):
        return Address.parse(service_url)

    def qr_code():
        return str(player.app.screen.query_one("#qr").content)

    network("10.0.0.23", "192.168.122.1", "10.0.0.23")
    monkeypatch.setattr(Connection, "open_to_lan", open_to_lan)
    port, host = service_url.rpartition(":")[2], Host(None, on_lan=True)
    async with playing(data_folder, service_url, screen=lambda s: RoomScreen(s, host)) as player:
        await player.sees(f"http://10.0.0.23:{port}/#", "another address: 192.168.122.1")
        await player.sees("█ ▄▄▄▄▄ █", "Other address")
        first = qr_code()
        await player.press("o")
        await player.sees(f"http://192.168.122.1:{port}/#", "another address: 10.0.0.23")
        assert qr_code() != first
        await player.click("Other address")
        await player.sees(f"http://10.0.0.23:{port}/#")
        assert qr_code() == first
