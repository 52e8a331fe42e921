"""The service as a private child process."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from ttt_tui.service.errors import ServiceError
from ttt_tui.text import printable

LOG_FILE = "service.log"
_LOG_BYTES = 1_000_000
_START_SECONDS = 10
_STOP_SECONDS = 3


class BuiltIn:
    """The child leaves when its standard input closes, so it cannot outlive this process."""

    def __init__(self, data_folder: Path, lan_port: int | None = None) -> None:
        self._arguments: list[Path | str] = [
            data_folder,
            *([] if lan_port is None else [str(lan_port)]),
        ]
        self._data_folder = data_folder
        self._child: subprocess.Popen[bytes] | None = None
        self._port = 0
        self._lock = threading.Lock()

    def port(self) -> int:
        """Starts the child unless it is running. This blocks, so call it in a thread."""
        with self._lock:
            if self._child is None or self._child.poll() is not None:
                self._reap()
                try:
                    self._port = self._start()
                except (OSError, ValueError) as error:
                    self._reap()
                    cause = error if isinstance(error, OSError) else "it stopped at once"
                    log = self._data_folder / LOG_FILE
                    message = f"The built-in service did not start: {cause}. See {log}"
                    raise ServiceError(printable(message)) from None
            return self._port

    def kill(self) -> None:
        if child := self._child:
            child.kill()
            child.wait(_STOP_SECONDS)

    def stop(self) -> None:
        with self._lock:
            self._reap()

    def _start(self) -> int:
        with ExitStack() as stack:
            self._child = subprocess.Popen(
                # -P keeps files in the current folder from being imported.
                [sys.executable, "-P", "-m", "ttt_service.builtin", *self._arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._open_log(stack),
                # A group of its own, on POSIX and on Windows, so that Ctrl-C is ours to handle.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        assert self._child.stdout is not None
        watchdog = threading.Timer(_START_SECONDS, self._child.kill)
        watchdog.start()
        try:
            return int(self._child.stdout.readline())
        finally:
            watchdog.cancel()

    def _open_log(self, stack: ExitStack) -> IO[bytes] | int:
        log = self._data_folder / LOG_FILE
        try:
            is_long = log.exists() and log.stat().st_size > _LOG_BYTES
            return stack.enter_context(log.open("wb" if is_long else "ab"))
        except OSError:
            return subprocess.DEVNULL

    def _reap(self) -> None:
        if self._child is None:
            return
        with self._child as child:
            assert child.stdin is not None
            child.stdin.close()
            try:
                child.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()
        self._child = None
