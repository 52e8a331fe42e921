"""What the first frame does not need is not imported before it."""

import subprocess
import sys

import pytest

LATER = {
    "filelock",
    "httpx",
    "segno",
    "ttt_shared.game_files",
    "ttt_tui.service.entries",
    "ttt_tui.service.history",
    "ttt_tui.service.key_link",
    "ttt_tui.ui.screens.dialog",
    "ttt_tui.ui.screens.menu",
}


@pytest.mark.slow
def test_slow_imports_wait():
    code = "import sys, ttt_tui.cli, ttt_tui.ui.app; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not LATER.intersection(imported)
