"""uvicorn's HTTP, with the bounds that it lacks: on connections, headers, silence and shutdown."""

import asyncio
import logging
from http import HTTPStatus
from typing import Any

import msgspec

from ttt_service import limit_log, open_files
from ttt_service.errors import PROBLEM_TYPE, problem
from ttt_service.upgrades import NoUpgradeProtocol

MAX_HEADER_BYTES = 64 * 1024
PATIENCE_SECONDS = 30.0  # for all of the headers, and then for each piece of the body
SHUTDOWN_SECONDS = 5.0
_LINGER_SECONDS = 1

log = logging.getLogger(__name__)


class BoundedProtocol(NoUpgradeProtocol):
    """One connection. A handler finds it in its scope's state, as `connection`."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.stopping = asyncio.Event()
        self._unparsed = 0  # bytes since the headers ended or the body last grew
        self._is_refused = False
        self._is_request_unfinished = True
        self._timer: asyncio.TimerHandle | None = None
        self._start_timer()
        # Out of files altogether, the event loop would reset connections and tell nobody.
        if len(self.connections) > (most := open_files.most_connections()):
            limit_log.reached("%d connections are open. Raise the hard `ulimit -n`.", most)
            self._refuse("busy", "the service has too many connections: try again shortly")

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not (self._is_refused or self.transport.is_closing()):
            if (room := MAX_HEADER_BYTES - self._unparsed) <= 0:
                self._refuse(
                    "headers_too_large", f"the headers are over {MAX_HEADER_BYTES:,} bytes"
                )
                return
            self._unparsed += min(room, len(data))
            super().data_received(data[:room])
            data = data[room:]
        self._start_timer()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["state"]["connection"] = self
        self._is_request_unfinished = True

    def on_headers_complete(self) -> None:
        self._note_progress()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._note_progress()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_request_unfinished = False
        self._note_progress()
        super().on_message_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self.stopping.set()
        self.loop.call_later(SHUTDOWN_SECONDS, self._cut_short)

    def hang_up(self) -> None:
        """End a reply that has begun, in a way that its reader cannot take for a whole one."""
        self.cycle.disconnected = True
        self.transport.abort()

    def _note_progress(self) -> None:
        self._unparsed = 0
        self._stop_timer()

    def _start_timer(self) -> None:
        if self._is_request_unfinished and not self._timer:
            detail = f"the request stalled for {PATIENCE_SECONDS:g} seconds"
            self._timer = self.loop.call_later(PATIENCE_SECONDS, self._refuse, "too_slow", detail)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _cut_short(self) -> None:
        if self in self.connections:
            log.warning("The service is stopping, and has cut a request short.")
            self._refuse("busy", "the service is stopping: try again shortly")

    def _refuse(self, code: str, detail: str) -> None:
        """Answer in the handler's place. A handler that is running sees its client go."""
        if self._is_refused or self.transport.is_closing():
            return
        self._is_refused = True
        if self.cycle and not self.cycle.response_complete:
            if self.cycle.response_started:
                self.hang_up()
                return
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        body = msgspec.json.encode(answer := problem(code, detail))
        head = [
            f"HTTP/1.1 {answer.status} {answer.title}",
            f"content-type: {PROBLEM_TYPE}",
            f"content-length: {len(body)}",
            "connection: close",
        ]
        if answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
            head.append("retry-after: 1")
        self.transport.write("\r\n".join([*head, "", ""]).encode() + body)
        # Closed at once, with input unread, the connection would be reset and the answer lost.
        self.flow.resume_reading()
        self.loop.call_later(_LINGER_SECONDS, self.transport.abort)
