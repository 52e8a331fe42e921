"""Chooses the service: the one that was named, else the usual one, else the built-in one."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from ttt_shared.wire.general import DEFAULT_PORT
from ttt_tui.local.keys import Account, Keys
from ttt_tui.service.address import BUILT_IN, Address
from ttt_tui.service.builtin import BuiltIn

if TYPE_CHECKING:
    from ttt_tui.service.client import Client

USUAL_ADDRESS = Address.parse(f"127.0.0.1:{DEFAULT_PORT}")


class Connection:
    """Touches no network, and starts nothing, until a client is asked for."""

    def __init__(self, named: Address | None, data_folder: Path, keys: Keys) -> None:
        self.named = named
        self._keys = keys
        self._built_in = BuiltIn(data_folder)
        self._data_folder = data_folder
        self._on_lan: BuiltIn | None = None
        self._clients: dict[Address, Client] = {}
        self._lock = asyncio.Lock()
        self.name = named.name if named else None
        self.account: Account | None = None

    @property
    def is_open(self) -> bool:
        return self.account is not None

    async def choose(self) -> Account:
        """Settle which service is used, without starting it."""
        async with self._lock:
            if self.name is None:
                is_there = await (await self._client_at(USUAL_ADDRESS)).is_ttt()
                self.name = USUAL_ADDRESS.name if is_there else BUILT_IN
            if self.account is None or self.account.service != self.name:
                self.account = self._keys.account(self.name)
            return self.account

    async def client(self, service: str | None = None) -> "Client":
        """For the chosen service, or for the one that an account names."""
        if (service or (await self.choose()).service) == BUILT_IN:
            for address, client in list(self._clients.items()):
                if address.name == BUILT_IN and client.transport.has_timed_out:
                    client.transport.has_timed_out = False
                    self._built_in.kill()  # it has hung; `port` below starts a new one
            address = Address.of_built_in(await asyncio.to_thread(self._built_in.port))
        else:
            address = self.named or USUAL_ADDRESS
        return await self.client_at(address)

    async def reach(self) -> tuple["Client", Account]:
        account = await self.choose()
        return await self.client(account.service), account

    async def address(self) -> Address | None:
        """That of the chosen service. The built-in one has none that lasts."""
        return None if (await self.choose()).service == BUILT_IN else self.named or USUAL_ADDRESS

    async def client_at(self, address: Address) -> "Client":
        async with self._lock:
            return await self._client_at(address)

    async def open_to_lan(self, port: int) -> Address:
        """A second built-in service, on the same games and rooms, that other machines can reach."""
        self._on_lan = self._on_lan or BuiltIn(self._data_folder, port)
        return Address.of_built_in(await asyncio.to_thread(self._on_lan.port))

    def close_lan(self) -> None:
        if self._on_lan:
            self._on_lan.stop()
            self._on_lan = None

    def look_again(self) -> None:
        """Choose the service afresh, unless it was named or is the built-in one."""
        if self.named is None and self.name != BUILT_IN:
            self.name = None

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()
        self._built_in.stop()
        self.close_lan()

    async def _client_at(self, address: Address) -> "Client":
        if address not in self._clients:
            self._clients[address] = await asyncio.to_thread(_make_client, address)
        return self._clients[address]


def _make_client(address: Address) -> "Client":
    # Imported late and in a thread: httpx would add a fifth of a second to the first frame.
    from ttt_tui.service.client import Client

    return Client(address)
