"""Runs the app on uvicorn. Importing this is cheap, so that a socket can be listening at once."""

import contextlib
import logging
import math
import multiprocessing
import os
import signal
import socket
import threading
from functools import partial
from typing import TYPE_CHECKING, Any

from ttt_service import heap, open_files
from ttt_service.settings import Settings

if TYPE_CHECKING:
    import uvicorn
    from litestar import Litestar

_LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"ttt_service": {"level": "INFO"}},
}

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    """Requests wait in this socket's backlog until the app is ready, so nobody has to poll."""
    # Without IPPROTO_TCP, asyncio leaves Nagle's algorithm on and each request costs 40 ms.
    addresses = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    family, kind, protocol, _, address = min(addresses, key=lambda one: one[0] != socket.AF_INET)
    listener = socket.socket(family, kind, protocol)
    if os.name != "nt":  # there, this option would let two services share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind(address)
    listener.listen(socket.SOMAXCONN)
    return listener


def configure(settings: Settings, **options: Any) -> "uvicorn.Config":
    import uvicorn

    from ttt_service.protocol import SHUTDOWN_SECONDS, BoundedProtocol

    return uvicorn.Config(
        partial(_load_app, settings),
        factory=True,
        workers=settings.workers,
        http=BoundedProtocol,
        ws="none",
        access_log=False,
        timeout_graceful_shutdown=math.ceil(SHUTDOWN_SECONDS) + 2,  # the protocol acts first
        **options,
    )


def serve(listener: socket.socket, settings: Settings) -> None:
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    open_files.raise_limit()
    config = configure(settings, log_config=_LOGGING)
    host, port = listener.getsockname()[:2]
    log.info("ttt is listening on http://%s:%d", f"[{host}]" if ":" in host else host, port)
    if settings.workers > 1:
        Multiprocess(config, [listener]).run()
        return
    # uvicorn raises the signal again once it has shut down; a requested stop is no failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _load_app(settings: Settings) -> "Litestar":
    from ttt_service.app import create_app

    heap.share_between_threads()
    if settings.workers > 1:
        threading.Thread(target=_exit_with_parent, daemon=True).start()
    return create_app(settings)


def _exit_with_parent() -> None:
    """One of several workers must not outlive the process that started them, even if killed."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
