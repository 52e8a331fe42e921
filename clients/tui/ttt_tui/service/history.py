"""The player's games on the chosen service, kept in step with the outbox."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterable, AsyncIterator
from dataclasses import dataclass
from uuid import UUID

from ttt_shared import Rules, Shape
from ttt_shared.terms import Result
from ttt_shared.wire.records import Page, Stats
from ttt_tui.local.keys import Account, AccountId
from ttt_tui.local.store import Store
from ttt_tui.match import Strength
from ttt_tui.service.address import BUILT_IN
from ttt_tui.service.connection import Connection
from ttt_tui.service.errors import ServiceError, TooOldError
from ttt_tui.service.parts import in_parts

_NEVER_ACCEPTED = (409, 413, 422)
_NOT_FOUND = 404


@dataclass(frozen=True)
class Filters:
    strength: Strength | None = None
    result: Result | None = None
    board: tuple[Shape, Rules] | None = None


@dataclass(frozen=True)
class Absent:
    """The games that the history on `service` does not show, and where they are."""

    service: str
    waiting: int
    refused: int
    elsewhere: Counter[AccountId]
    can_copy: bool


@dataclass
class Imported:
    """How far an import has come. Each part is stored whole or not at all."""

    imported: int = 0
    skipped: int = 0
    parts: int = 0
    is_sending: bool = False


class History:
    def __init__(self, connection: Connection, store: Store) -> None:
        self._connection = connection
        self._outbox = store.outbox
        self._keys = store.keys
        self._lock = asyncio.Lock()  # or a game could be sent while it is being deleted

    async def key(self) -> str:
        return (await self._connection.choose()).key

    async def take_key(self, key: str) -> int:
        """Use another device's key from now on. Returns how many games were copied to it."""
        if self._keys.is_given:
            raise ServiceError(
                "TTT_PLAYER_KEY is set, and would win over this key. Unset it first."
            )
        client, old = await self._connection.reach()
        if (new := Account(old.service, key)) == old:
            return 0
        await self._send(old)
        copied = 0
        async for part, _ in in_parts(client.export(old.key)):
            copied += (await client.import_games(key, part)).imported if part else 0
        self._keys.adopt(new)
        self._connection.account = new
        self._outbox.clear_kept(old.id)
        self._outbox.add_kept(new.id, copied)
        return copied

    async def send_waiting(self) -> None:
        await self._send(await self._connection.choose())

    async def page(self, filters: Filters, cursor: str | None = None) -> Page:
        client, account = await self._connection.reach()
        return await client.games(account.key, cursor=cursor, **vars(filters))

    async def stats(self, shape: Shape, rules: Rules = Rules.FREESTYLE) -> Stats:
        client, account = await self._connection.reach()
        return await client.stats(account.key, shape, rules)

    async def delete(self, game: UUID) -> None:
        client, account = await self._connection.reach()
        async with self._lock:
            try:
                await client.delete(account.key, game)
            except ServiceError as error:
                if error.status != _NOT_FOUND:
                    raise
            else:
                self._outbox.add_kept(account.id, -1)
            self._outbox.drop(account.id, game)

    async def delete_all(self) -> None:
        client, account = await self._connection.reach()
        async with self._lock:
            await client.delete_all(account.key)
            self._outbox.drop(account.id)
            self._outbox.clear_kept(account.id)

    async def export(self) -> AsyncIterator[bytes]:
        client, account = await self._connection.reach()
        await self._send(account)
        return client.export(account.key)

    async def import_games(self, export: AsyncIterable[bytes], so_far: Imported) -> None:
        client, account = await self._connection.reach()
        async for part, lines_before in in_parts(export):
            so_far.is_sending = True
            try:
                report = await client.import_games(account.key, part)
            except ServiceError as error:
                so_far.is_sending = error.status is None  # a part that was refused was not stored
                raise _counted_from(lines_before, error) from None
            so_far.imported += report.imported
            so_far.skipped += report.skipped
            so_far.parts, so_far.is_sending = so_far.parts + 1, False
            self._outbox.add_kept(account.id, report.imported)
            self._note_growth(account)

    async def absent(self) -> Absent:
        account = await self._connection.choose()
        here = self._outbox.undelivered(account.id)
        elsewhere = self._outbox.games_by_account()
        del elsewhere[account.id]
        built_in = self._built_in_games(account)
        unsent = any(self._outbox.undelivered(source.id)["waiting"] for source in built_in)
        can_copy = bool(built_in) and (unsent or not self._outbox.has_copies(account.id))
        if not can_copy:  # they have all been copied, so they are not absent
            elsewhere -= Counter({source.id: count for source, count in built_in.items()})
        return Absent(account.service, here["waiting"], here["refused"], elsewhere, can_copy)

    async def copy_built_in(self) -> int:
        """Copy in the built-in service's games, and say how many were new."""
        account = await self._connection.choose()
        so_far = Imported()
        for source in self._built_in_games(account):
            await self._send(source)
            client = await self._connection.client(BUILT_IN)
            await self.import_games(client.export(source.key), so_far)
        self._outbox.mark_copied(account.id)
        return so_far.imported

    def _built_in_games(self, besides: Account) -> Counter[Account]:
        """Under each key that is known: the player may have set TTT_PLAYER_KEY since."""
        counts = self._outbox.games_by_account()
        sources = self._keys.every_account(BUILT_IN) - {besides}
        return +Counter({source: counts[source.id] for source in sources})

    async def _send(self, account: Account) -> None:
        async with self._lock:
            too_new = 0  # these wait for the service to be upgraded, and hold up no others
            while game := self._outbox.next_waiting(account.id, after=too_new):
                client = await self._connection.client(account.service)
                try:
                    await client.save(account.key, game)
                except TooOldError:
                    too_new += 1
                except ServiceError as error:
                    if error.status not in _NEVER_ACCEPTED:
                        raise
                    self._outbox.mark_refused(game.id)
                else:
                    self._note_growth(account)
                    self._outbox.mark_sent(account.id, game.id)

    def _note_growth(self, account: Account) -> None:
        if account.service == BUILT_IN:
            self._outbox.outdate_copies()


def _counted_from(lines_before: int, error: ServiceError) -> ServiceError:
    """Renumber the line that an error names, from its place in a part to that in the file."""
    message = re.sub(r"(?<=says: line )\d+", lambda n: str(int(n[0]) + lines_before), str(error))
    return ServiceError(message, error.status, error.code)
