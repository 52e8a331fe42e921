"""HTTP to one service, bounded in time and size. Whatever goes wrong is a ServiceError."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

import httpx
import msgspec

from ttt_shared.wire.general import Problem
from ttt_tui.service.address import BUILT_IN, Address
from ttt_tui.service.builtin import LOG_FILE
from ttt_tui.service.errors import ServiceError
from ttt_tui.text import printable

T = TypeVar("T")

PATIENCE_SECONDS = 10.0
MAX_REPLY_BYTES = 8 * 1024 * 1024
RETRIES = 3  # of a refusal that says to try again
LONGEST_RETRY_SECONDS = 10
_TRANSIENT_CODES = ("busy", "rate_limited")


class Transport:
    def __init__(self, address: Address) -> None:
        self.has_timed_out = False
        self._is_built_in = address.name == BUILT_IN
        self._who = "The built-in service" if self._is_built_in else f"The service at {address.url}"
        try:
            # Plain HTTP to this machine has no use for certificates, which are slow to load.
            is_plain = address.is_loopback and address.url.startswith("http:")
            self._http = httpx.AsyncClient(
                base_url=address.url,
                # Proxy variables would capture requests that are meant for this machine.
                trust_env=not address.is_loopback,
                verify=not is_plain and httpx.create_ssl_context(),  # it heeds SSL_CERT_FILE
                headers={"Accept-Encoding": "identity"},  # a small reply could unpack to any size
                # Shorter than uvicorn's, so that no request meets a connection as it closes.
                limits=httpx.Limits(keepalive_expiry=2),
                timeout=None,
            )
        except httpx.InvalidURL as error:
            raise self.error(f"has a bad address: {error}") from None
        except (OSError, ValueError, ImportError) as error:
            advice = "Check the proxy and SSL_CERT variables"
            raise self.error(f"cannot be used: {error}. {advice}") from None

    async def close(self) -> None:
        await self._http.aclose()

    async def call(
        self,
        method: str,
        path: str,
        reply: type[T],
        *,
        body: msgspec.Struct | bytes | None = None,
        key: str | None = None,
        query: Mapping[str, object] | None = None,
        extra_seconds: float = 0,
        connect_seconds: float | None = None,
    ) -> T:
        """`extra_seconds` is the time that the service is expected to take."""
        options = {
            "content": msgspec.json.encode(body) if isinstance(body, msgspec.Struct) else body,
            "params": {n: str(value) for n, value in (query or {}).items() if value is not None},
            "timeout": httpx.Timeout(None, connect=connect_seconds),
        }
        seconds = PATIENCE_SECONDS + extra_seconds
        for retries_left in reversed(range(RETRIES + 1)):
            try:
                # httpx's timeouts apply to each read, so a slow reply could go on for ever.
                async with asyncio.timeout(seconds), self.open(method, path, key, **options) as got:
                    content = await self._read(got)
                break
            except TimeoutError:
                self.has_timed_out = True
                raise self.error(f"did not answer within {seconds:g} seconds") from None
            except _TransientError as refusal:
                if not retries_left:
                    raise
                await asyncio.sleep(refusal.seconds)
        try:
            return msgspec.json.decode(content or b"null", type=reply)
        except (ValueError, RecursionError) as error:
            raise self.error(f"gave an answer that cannot be read ({error})") from None

    @asynccontextmanager
    async def open(
        self, method: str, path: str, key: str | None, **options: Any
    ) -> AsyncIterator[httpx.Response]:
        """A successful reply, whose body is yet to be read."""
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        with self._translating():
            async with self._http.stream(method, path, headers=headers, **options) as response:
                if response.headers.get("content-encoding", "identity") != "identity":
                    raise self.error("sent a compressed answer, which was not asked for")
                if not response.is_success:
                    raise self._refusal(response, await self._read(response))
                yield response

    def error(self, what: str, problem: Problem | None = None) -> ServiceError:
        message = printable(f"{self._who} {what.rstrip('. ')}.")
        return ServiceError(message, *((problem.status, problem.code) if problem else ()))

    async def _read(self, response: httpx.Response) -> bytes:
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MAX_REPLY_BYTES:
                raise self.error(f"gave an answer of over {MAX_REPLY_BYTES:,} bytes")
        return bytes(content)

    def _refusal(self, response: httpx.Response, content: bytes) -> ServiceError:
        try:
            problem = msgspec.json.decode(content, type=Problem)
        except (ValueError, RecursionError):
            target = response.headers.get("location") if response.is_redirect else None
            advice = f", and points to {target}. Give that address with --url" if target else ""
            return self.error(f"answered {response.status_code} {response.reason_phrase}{advice}")
        is_logged = self._is_built_in and problem.code in ("storage_unavailable", "internal_error")
        advice = f". See {LOG_FILE} in the data folder" if is_logged else ""
        error = self.error(f"says: {problem.detail}{advice}", problem)
        wait = response.headers.get("retry-after", "")[:9]
        if (
            problem.code in _TRANSIENT_CODES
            and wait.isdecimal()
            and int(wait) <= LONGEST_RETRY_SECONDS
        ):
            return _TransientError(error, int(wait))
        return error

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except (httpx.ConnectError, httpx.ProxyError) as error:
            advice = "Check that it is running"
            raise self.error(f"cannot be reached: {_cause(error)}. {advice}") from None
        except httpx.TimeoutException:
            raise self.error("did not answer in time") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise self.error(f"broke off: {_cause(error)}") from None


class _TransientError(ServiceError):
    """A refusal that says to try again in a moment."""

    def __init__(self, error: ServiceError, seconds: int) -> None:
        super().__init__(str(error), error.status, error.code)
        self.seconds = seconds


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
