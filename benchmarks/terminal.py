"""How quickly the full screen starts and repaints, on a real pseudo-terminal.

    python -m benchmarks.terminal [--beside FOLDER] [--starts N]

FOLDER has the `ttt-tui` of another release, whose first frame is measured in the same run.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from operator import truediv
from pathlib import Path

import pexpect

from tests.support.service import BIN, environment
from tests.support.tui import unused_address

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
def started(*command: object, **variables: str) -> Iterator[tuple[pexpect.spawn, float]]:
    """The program, and the seconds until its first frame, from a new data folder."""
    with tempfile.TemporaryDirectory() as folder:
        variables = environment(Path(folder), TERM="xterm-256color", **variables)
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
    """The last of `times`, beside each of the others.

    A machine's speed drifts, so a ratio is taken within each round, and the median is of those.
    """
    ms = {name: f"{name} {statistics.median(each) * 1000:.1f} ms" for name, each in times.items()}
    *others, name = times
    for other in others:
        low, ratio, high = statistics.quantiles(map(truediv, times[name], times[other]))
        spread = f"half of the rounds from {low:.2f}× to {high:.2f}×"
        print(f"{what}: {ms[name]}, {ms[other]}: {ratio:.2f}×, {spread}")


def first_frame(starts: int, beside: Path | None) -> None:
    with unused_address() as url, tempfile.TemporaryDirectory() as bytecode:
        # An installed release has its bytecode, and a checkout may not. A first start writes it.
        cache = {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        commands = {"an empty Textual app": (sys.executable, "-c", EMPTY_APP)}
        commands |= {"the other release": (beside / "ttt-tui", "--url", url)} if beside else {}
        commands |= {"ttt-tui": (BIN / "ttt-tui", "--url", url)}
        times: dict[str, list[float]] = {name: [] for name in commands}
        order = list(commands)
        for _ in range(1 + starts):
            order.reverse()  # so that neither release always follows the other
            for name in order:
                with started(*commands[name], **cache) as (_, seconds):
                    times[name].append(seconds)
    report("First frame", {name: each[1:] for name, each in times.items()})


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
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    parser.add_argument("--starts", type=int, default=31, metavar="N")
    asked = parser.parse_args()
    first_frame(asked.starts, asked.beside)
    repaints()
