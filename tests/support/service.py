"""The real service, as a process on a free loopback port."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent


def environment(data_folder, **variables):
    """This process's variables, less any of the developer's own ttt settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TTT_")}
    return kept | {"TTT_DATA_DIR": str(data_folder)} | variables


def wait_for(condition, seconds=30):
    """The first true value of `condition()`. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting for {condition}"
        time.sleep(0.02)
    return value


def is_running(process):
    """For a `psutil.Process`. An orphan that has ended may stay a zombie in a container."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Service:
    """Runs `ttt-service` for the length of a `with` block."""

    def __init__(self, data_folder, *arguments, port=0, programs=BIN, launcher=(), **variables):
        data_folder.mkdir(parents=True, exist_ok=True)
        self.log = data_folder / f"service-{time.monotonic_ns()}.log"
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*launcher, programs / "ttt-service", "--port", str(port), *arguments],
                env=environment(data_folder, **variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        self.url = wait_for(self._address)
        self.port = int(self.url.rpartition(":")[2])
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def _address(self):
        assert self.process.poll() is None, self.log.read_text()
        found = re.search(r"listening on (\S+)\n", self.log.read_text())
        return found and found[1]
