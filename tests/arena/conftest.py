import json
import subprocess
import sys
from textwrap import dedent

import pytest


class Arena:
    """Runs `ttt-arena` in a folder of its own."""

    command = (sys.executable, "-c", "from ttt_arena.cli import main; main()")

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, code):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(dedent(code), encoding="utf-8")
        return name

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def standings(self, *arguments):
        """Each bot's won, lost, draw and forfeited, best first, and what else was said."""
        done = self.run("play", *arguments, "--json")
        assert done.returncode == 0, done.stderr
        rows = json.loads(done.stdout)["standings"]
        assert all(list(row) == ["bot", "won", "lost", "draw", "forfeited"] for row in rows)
        return [tuple(row.values()) for row in rows], done.stderr


@pytest.fixture
def arena(tmp_path):
    return Arena(tmp_path)
