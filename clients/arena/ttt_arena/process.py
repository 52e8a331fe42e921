"""A bot's process: lines go in and out, within bounds, and nothing of it outlives `close`."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import Empty, Queue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from time import monotonic
from typing import IO

MOST_LINES = 10_000  # before one answer
_LONGEST_LINE = 1_000  # a longer one counts as several
_MOST_LINES_WAITING = 100  # after which the bot's writing blocks
_SECONDS_TO_LEAVE = 1


class ForfeitError(Exception):
    """What a bot did wrong, in words that follow its name."""


class SilenceError(ForfeitError):
    """No answer came in time."""


class Process:
    """What it writes to standard error is added to `log`."""

    def __init__(self, command: Sequence[str], log: deque[str]) -> None:
        try:
            # In a session of its own, Ctrl-C passes it by, and one signal ends all that it starts.
            self._popen = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True,
                encoding="utf-8", errors="replace",
            )  # fmt: skip
        except OSError as error:
            raise ForfeitError(f"could not be started: {error.strerror}") from None
        self._log = log
        self._lines: Queue[tuple[IO[str], str]] = Queue(_MOST_LINES_WAITING)
        self._open = {pipe for pipe in (self._popen.stdout, self._popen.stderr) if pipe}
        for pipe in self._open:
            Thread(target=self._read, args=[pipe], daemon=True).start()

    def tell(self, *lines: str) -> None:
        with suppress(OSError):  # it has gone, and `listen` will say how
            print(*lines, sep="\n", file=self._popen.stdin, flush=True)

    def listen(self, seconds: float, grace: float = 0) -> Iterator[str]:
        """Each line of its output that is not blank, until the caller has what it wants."""
        deadline = monotonic() + seconds + grace
        for _ in range(MOST_LINES):
            if self._popen.stdout not in self._open:
                raise ForfeitError(self._how_it_left())
            try:
                if line := self._next_line(deadline):
                    yield line
            except Empty:
                if self._popen.poll() is not None:  # a child of its own holds the pipe open
                    raise ForfeitError(self._how_it_left()) from None
                raise SilenceError(f"gave no answer in {seconds:g} s") from None
        raise ForfeitError(f"flooded its output with over {MOST_LINES:,} lines")

    def close(self) -> None:
        assert self._popen.stdin
        try:
            with suppress(OSError):
                self._popen.stdin.close()
            self._drain()
        finally:
            self._kill()
        self._popen.wait()
        self._drain()

    def _read(self, pipe: IO[str]) -> None:
        with pipe:
            while line := pipe.readline(_LONGEST_LINE):
                self._lines.put((pipe, line))
        self._lines.put((pipe, ""))

    def _next_line(self, deadline: float) -> str:
        """A line of standard output, or nothing if something else came first."""
        if (left := deadline - monotonic()) <= 0:
            raise Empty
        pipe, line = self._lines.get(timeout=left)
        if not line:
            self._open.remove(pipe)
        elif pipe is self._popen.stderr:
            self._log.append(line.rstrip())
        return line.rstrip() if pipe is self._popen.stdout else ""

    def _drain(self) -> None:
        """Give it a moment to leave, and log its last words."""
        deadline = monotonic() + _SECONDS_TO_LEAVE
        with suppress(Empty):
            while self._open:
                self._next_line(deadline)

    def _how_it_left(self) -> str:
        try:
            code = self._popen.wait(_SECONDS_TO_LEAVE)
        except TimeoutExpired:
            return "closed its output"
        if code < 0:
            return f"was ended by a signal: {signal.strsignal(-code)}"
        return f"exited with code {code}"

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses for the dead
            if hasattr(os, "killpg"):
                os.killpg(self._popen.pid, signal.SIGKILL)
            self._popen.kill()
