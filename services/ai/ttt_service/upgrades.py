"""Serves a request that offers to switch protocol, as if it had not offered.

Java's `HttpClient` and `curl --http2` send `Upgrade: h2c` with each first request. httptools takes
all that follows such headers for the other protocol, and so would drop the body.
"""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class NoUpgradeProtocol(HttpToolsProtocol):
    """Parses such a request a second time, without its `Upgrade` header."""

    def data_received(self, data: bytes) -> None:
        # In place of uvicorn's, which does not say where in `data` the parser stopped.
        self._unset_keepalive_if_required()
        while data:
            try:
                self.parser.feed_data(data)
                return
            except HttpParserUpgrade as stopped:
                if not self._should_upgrade():  # it is a CONNECT, which the app refuses
                    return
                data = self._head_without_upgrade() + data[stopped.args[0] :]
                self._restart_parser()
            except HttpParserError:
                self.logger.warning(message := "Invalid HTTP request received.")
                self.send_400_response(message)
                return

    def _should_upgrade(self) -> bool:
        """While this holds, uvicorn keeps the request from the app."""
        return any(name == b"upgrade" for name, _ in self.headers)

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        start = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)
        headers = [b"%s:%s" % (name, value) for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join([start, *headers, b"", b""])

    def _restart_parser(self) -> None:
        """The old one reads nothing more, if the request said `Connection: close`."""
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
