"""The real `ttt-tui`, as a process: through pipes, or on a pseudo-terminal."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pyte

from tests.support.service import environment, wait_for

# The command's own entry point, but looking for the usual service where there is none, and
# for a route no further than this machine.
_LAUNCHER = """
import sys
from ttt_tui.service import connection, lan
connection.USUAL_ADDRESS = connection.Address.parse(sys.argv.pop(1))
lan._BEYOND_THIS_NETWORK = ("127.0.0.1", 9)
from ttt_tui.cli import main
main(prog_name="ttt-tui")
"""


@contextmanager
def unused_address():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def run_tui(data_folder, *arguments, typed=b"", prefix=(), **variables):
    """Returns the exit status, the output and the errors."""
    with unused_address() as usual:
        done = subprocess.run(
            [*prefix, sys.executable, "-c", _LAUNCHER, usual, *map(str, arguments)],
            input=typed if isinstance(typed, bytes) else typed.encode(),
            env=environment(data_folder, **variables),
            capture_output=True,
            check=False,
        )
    errors = done.stderr.decode().replace("\r\n", "\n")
    assert "Traceback" not in errors, errors
    return done.returncode, done.stdout.decode().replace("\r\n", "\n"), errors


class Terminal:
    def __init__(self, child):
        self.child = child
        self.screen = pyte.Screen(80, 24)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)

    def read(self):
        import pexpect

        try:
            while True:
                chunk = self.child.read_nonblocking(65536, 0.02)
                self.output += chunk
                self._stream.feed(chunk)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return "\n".join(self.screen.display)

    def sees(self, *words):
        try:
            wait_for(lambda: all(each in self.read() for each in words))
        except AssertionError:
            raise AssertionError(f"{words} did not show:\n{self.read()}") from None

    def click(self, words, times=1):
        self.sees(words)
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if words in line)
        place = f"\x1b[<0;{line.index(words) + 1};{y + 1}"
        for _ in range(times):
            self.child.send(f"{place}M{place}m")  # pexpect waits 50 ms before each

    def descendants(self):
        return psutil.Process(self.child.pid).children(recursive=True)

    def exit_status(self):
        wait_for(lambda: self.read() and not self.child.isalive())
        assert b"Traceback" not in self.output
        return self.child.exitstatus


@contextmanager
def on_a_terminal(data_folder, *arguments, **variables):
    import pexpect

    with unused_address() as usual:
        child = pexpect.spawn(
            sys.executable,
            ["-c", _LAUNCHER, usual, *map(os.fspath, arguments)],
            env=environment(data_folder, **{"TERM": "xterm-256color", **variables}),
            dimensions=(24, 80),
            # Tests that are run in the background would pass on a Ctrl-C that is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            yield Terminal(child)
        finally:
            child.close(force=True)
