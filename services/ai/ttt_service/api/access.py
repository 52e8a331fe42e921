"""Who is calling, and how often they may write."""

import hashlib
import math
import time
from collections import Counter
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from litestar.connection import ASGIConnection

from ttt_service import limit_log
from ttt_service.errors import RateLimitedError, UnauthorizedError
from ttt_shared.wire.records import KEY, KEY_RULE

AnyConnection = ASGIConnection[Any, Any, Any, Any]

_WINDOW_SECONDS = 60


def address_of(connection: AnyConnection) -> str:
    """What a caller's limits are counted by. On IPv6 that is its /64, all of which it may use."""
    try:
        address = ip_address(connection.client.host if connection.client else "")
    except ValueError:  # a proxy can forward any text
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


def owner_of(request: AnyConnection) -> str:
    """The hash of the caller's key. The key itself goes no further."""
    scheme, _, key = request.headers.get("authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not KEY.fullmatch(key := key.strip()):
        raise UnauthorizedError(
            f"send 'Authorization: Bearer KEY', where KEY is a secret of {KEY_RULE}"
        )
    return hashlib.sha256(key.encode()).hexdigest()


async def needs_key(connection: AnyConnection, _: object) -> None:
    """A guard, so that a caller without a key is told so before its body is read."""
    if connection.scope.get("method") != "OPTIONS":
        owner_of(connection)


async def counts_as_write(connection: AnyConnection, _: object) -> None:
    """`count_write`, as a route's guard."""
    count_write(connection)


def count_write(connection: AnyConnection, count: int = 1) -> None:
    limiter: WriteLimiter = connection.app.state.limiter
    limiter.admit(address_of(connection), count)


def refuse_if_over_limit(connection: AnyConnection) -> None:
    count_write(connection, 0)


class WriteLimiter:
    """Counts each address's writes, and forgets them all every minute so that it cannot grow."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._window_ends = -math.inf
        self._writes: Counter[str] = Counter()

    def admit(self, address: str, count: int = 1) -> None:
        if not self._per_minute:
            return
        now = self._clock()
        if now >= self._window_ends:
            self._window_ends = now + _WINDOW_SECONDS
            self._writes.clear()
        if self._writes[address] >= self._per_minute:
            limit_log.reached("%s has made %d writes in a minute.", address, self._per_minute)
            raise RateLimitedError(
                f"this address has made its {self._per_minute} writes for this minute",
                retry_after=math.ceil(self._window_ends - now),
            )
        self._writes[address] += count
