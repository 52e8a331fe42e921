"""The HTTP API as methods. Whatever goes wrong comes out as a ServiceError."""

import asyncio
import socket
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar
from uuid import UUID

import httpx
import msgspec

from ttt_shared import Position, Shape
from ttt_shared.game import Game
from ttt_shared.terms import Difficulty, Result
from ttt_shared.wire.general import SERVICE_NAME, Health, Problem
from ttt_shared.wire.play import (
    AnalysisReply,
    AnalysisRequest,
    Move,
    MoveReply,
    MoveRequest,
    ReviewReply,
    ReviewRequest,
)
from ttt_shared.wire.records import ImportReport, NewRecord, Page, Record, Stats
from ttt_tui.service import checks
from ttt_tui.service.address import BUILT_IN, Address
from ttt_tui.service.builtin import LOG_FILE
from ttt_tui.service.errors import ServiceError
from ttt_tui.text import printable

T = TypeVar("T")

PATIENCE_SECONDS = 10.0
_HEALTH_SECONDS = 2
_TRANSFER = httpx.Timeout(600, connect=PATIENCE_SECONDS)
_REVIEW_MS = 4_000
_JSON_LINES = "application/x-ndjson"


class Client:
    def __init__(self, address: Address) -> None:
        self._is_built_in = address.name == BUILT_IN
        self._who = "The built-in service" if self._is_built_in else f"The service at {address.url}"
        try:
            self._http = httpx.AsyncClient(
                base_url=address.url,
                # Proxy variables would capture requests that are meant for this machine.
                trust_env=not address.is_loopback,
                # Plain HTTP to this machine has no use for certificates, which are slow to load.
                verify=not (address.is_loopback and address.url.startswith("http:")),
                # Shorter than uvicorn's, so that no request meets a connection as it closes.
                limits=httpx.Limits(keepalive_expiry=2),
                timeout=None,
            )
        except httpx.InvalidURL as error:
            raise self._error(f"has a bad address: {error}") from None
        except (OSError, ValueError, ImportError) as error:
            advice = "Check the proxy and SSL_CERT variables"
            raise self._error(f"cannot be used: {error}. {advice}") from None

    async def close(self) -> None:
        await self._http.aclose()

    async def is_ttt(self) -> bool:
        try:
            health = await self._call("GET", "/health", Health, seconds=_HEALTH_SECONDS)
        except ServiceError:
            return False
        return health.service == SERVICE_NAME

    async def move(self, position: Position, difficulty: Difficulty, seed: int | None) -> Move:
        asked = MoveRequest(**_fields_of(position), difficulty=difficulty, seed=seed)
        reply = await self._call("POST", "/v1/move", MoveReply, body=asked)
        return self._checked(checks.check_move, position, reply)

    async def analysis(self, position: Position, *, count_nodes: bool = False) -> AnalysisReply:
        asked = AnalysisRequest(**_fields_of(position), count_nodes=count_nodes)
        reply = await self._call("POST", "/v1/analysis", AnalysisReply, body=asked)
        return self._checked(checks.check_analysis, position, reply)

    async def review(self, game: Game) -> ReviewReply:
        size = _size_of(game.shape)
        asked = ReviewRequest(moves=list(game.moves), first=game.first, time_ms=_REVIEW_MS, **size)
        reply = await self._call("POST", "/v1/review", ReviewReply, body=asked)
        return self._checked(checks.check_review, game, reply)

    async def save(self, key: str, game: NewRecord) -> None:
        stored = await self._call("POST", "/v1/games", Record, body=game, key=key)
        if stored.id != game.id:
            raise self._error("gave a wrong answer: it is about another game")

    async def games(
        self,
        key: str,
        *,
        cursor: str | None = None,
        difficulty: Difficulty | None = None,
        result: Result | None = None,
        shape: Shape | None = None,
    ) -> Page:
        query = {"cursor": cursor, "difficulty": difficulty, "result": result, "shape": shape}
        page = await self._call("GET", "/v1/games", Page, key=key, query=query)
        return self._checked(checks.check_page, page)

    async def stats(self, key: str, shape: Shape) -> Stats:
        return await self._call("GET", "/v1/stats", Stats, key=key, query={"shape": shape})

    async def delete(self, key: str, game: UUID) -> None:
        await self._call("DELETE", f"/v1/games/{game}", type(None), key=key)

    async def delete_all(self, key: str) -> None:
        await self._call("DELETE", "/v1/games", type(None), key=key, query={"all": "true"})

    async def export(self, key: str) -> AsyncIterator[bytes]:
        with self._translating():
            async with self._http.stream(
                "GET", "/v1/games/export", headers=_authorised(key), timeout=_TRANSFER
            ) as response:
                if not response.is_success:
                    await response.aread()
                    raise self._refusal(response)
                if not response.headers.get("content-type", "").startswith(_JSON_LINES):
                    raise self._error("sent something other than games. Check the address")
                async for chunk in response.aiter_bytes():
                    yield chunk

    async def import_games(self, key: str, export: AsyncIterable[bytes]) -> ImportReport:
        headers = _authorised(key) | {"Content-Type": _JSON_LINES}
        with self._translating():
            response = await self._http.post(
                "/v1/games/import", content=export, headers=headers, timeout=_TRANSFER
            )
        return self._read(response, ImportReport)

    async def _call(
        self,
        method: str,
        path: str,
        reply: type[T],
        *,
        body: msgspec.Struct | None = None,
        key: str | None = None,
        query: Mapping[str, object] | None = None,
        seconds: float | None = None,
    ) -> T:
        seconds = seconds or PATIENCE_SECONDS
        try:
            with self._translating():
                # One limit for the whole call: httpx's own would let a trickle go on for ever.
                async with asyncio.timeout(seconds):
                    response = await self._http.request(
                        method,
                        path,
                        content=msgspec.json.encode(body) if body else None,
                        params={name: str(value) for name, value in (query or {}).items() if value},
                        headers=_authorised(key) | {"Content-Type": "application/json"},
                    )
        except TimeoutError:
            raise self._error(f"did not answer within {seconds:g} seconds") from None
        return self._read(response, reply)

    def _read(self, response: httpx.Response, reply: type[T]) -> T:
        if not response.is_success:
            raise self._refusal(response)
        try:
            return msgspec.json.decode(response.content or b"null", type=reply)
        except (ValueError, RecursionError) as error:
            raise self._error(f"gave an answer that cannot be read ({error})") from None

    def _refusal(self, response: httpx.Response) -> ServiceError:
        try:
            problem = msgspec.json.decode(response.content, type=Problem)
        except (ValueError, RecursionError):
            return self._error(f"answered {response.status_code} {response.reason_phrase}")
        is_logged = self._is_built_in and problem.code in ("storage_unavailable", "internal_error")
        advice = f". See {LOG_FILE} in the data folder" if is_logged else ""
        return self._error(f"says: {problem.detail}{advice}", response.status_code)

    def _checked(self, check: Callable[..., T], *arguments: object) -> T:
        try:
            return check(*arguments)
        except ValueError as error:
            raise self._error(f"gave a wrong answer: {error}") from None

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ProxyError) as error:
            advice = "Check that it is running"
            raise self._error(f"cannot be reached: {_cause(error)}. {advice}") from None
        except httpx.TimeoutException:
            raise self._error("did not answer in time") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise self._error(f"broke off: {_cause(error)}") from None

    def _error(self, what: str, status: int | None = None) -> ServiceError:
        return ServiceError(printable(f"{self._who} {what.rstrip('. ')}."), status)


def _cause(error: BaseException) -> str:
    """The first cause, where it is a common one: httpx says only that all attempts failed."""
    deeper: BaseException | None = error
    seen = set()  # a chain of errors can loop
    while deeper is not None and deeper not in seen:
        seen.add(deeper)
        if isinstance(deeper, ConnectionRefusedError):
            return "connection refused"
        if isinstance(deeper, socket.gaierror):
            return "its host name is not known"
        group = deeper.exceptions if isinstance(deeper, BaseExceptionGroup) else ()
        deeper = group[0] if group else deeper.__cause__ or deeper.__context__
    return str(error) or "the connection was lost"


def _authorised(key: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if key else {}


def _size_of(shape: Shape) -> dict[str, int]:
    return {"width": shape.width, "height": shape.height, "k": shape.k}


def _fields_of(position: Position) -> dict[str, Any]:
    return {"board": position.cells, "to_move": position.to_move, **_size_of(position.shape)}
