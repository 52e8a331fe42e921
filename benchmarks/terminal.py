"""How quickly the full screen starts and repaints, on a real pseudo-terminal."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pexpect

from tests.support.service import BIN, environment
from tests.support.tui import unused_address

STARTS = 15
KEY_PRESSES = 60
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Your turn")

Empty().run()
"""


@contextmanager
def started(*command: object) -> Iterator[tuple[pexpect.spawn, float]]:
    """The program, and the seconds until its first frame, from a new data folder."""
    with tempfile.TemporaryDirectory() as folder:
        variables = environment(Path(folder), TERM="xterm-256color")
        start = time.perf_counter()
        child = pexpect.spawn(
            str(command[0]), list(command[1:]), env=variables, dimensions=(24, 80)
        )
        child.delaybeforesend = child.delayafterread = None
        try:
            child.expect(["Your turn", "X to move"])
            yield child, time.perf_counter() - start
        finally:
            child.close(force=True)


def until_quiet(child: pexpect.spawn) -> float:
    """When the last of the output came."""
    os.read(child.child_fd, 65536)
    last = time.perf_counter()
    try:
        while child.read_nonblocking(65536, 0.1):
            last = time.perf_counter()
    except pexpect.TIMEOUT:
        pass
    return last


def repaint(child: pexpect.spawn, key: str) -> float:
    start = time.perf_counter()
    child.send(key)
    return until_quiet(child) - start


def report(what: str, times: dict[str, list[float]]) -> None:
    (base, base_ms), (name, ms) = ((n, statistics.median(t) * 1000) for n, t in times.items())
    print(f"{what}: {name} {ms:.1f} ms, {base} {base_ms:.1f} ms", end="")
    print(f": {ms / base_ms:.2f}×")


def first_frame() -> None:
    with unused_address() as url:
        commands = {
            "an empty Textual app": (sys.executable, "-c", EMPTY_APP),
            "ttt-tui": (BIN / "ttt-tui", "--url", url),
        }
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(STARTS):
            for name, command in commands.items():
                with started(*command) as (_, seconds):
                    times[name].append(seconds)
    report("First frame", times)


def repaints() -> None:
    two_players = (BIN / "ttt-tui", "--two-players", "--board")
    with started(*two_players, "3x3") as (small, _), started(*two_players, "19x19:5") as (large, _):
        boards = {"3×3": small, "19×19": large}
        for child in boards.values():
            repaint(child, "k")
        for what, keys in (("Moving the cursor", "lh"), ("Placing and undoing", "\ru")):
            times: dict[str, list[float]] = {name: [] for name in boards}
            for key in keys * (KEY_PRESSES // 2):
                for name, child in boards.items():
                    times[name].append(repaint(child, key))
            report(what, times)


if __name__ == "__main__":
    first_frame()
    repaints()
