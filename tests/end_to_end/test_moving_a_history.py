import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.support.tui import run_tui, unused_address
from ttt_shared import CLASSIC, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import Setup

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format_1" / "data_folder"


@pytest.fixture
def tui(data_folder):
    """On a data folder that the first release wrote."""
    shutil.copytree(FORMAT_1, data_folder)
    return partial(run_tui, data_folder)


@pytest.mark.slow
def test_a_data_folder_of_format_1_opens_whole(tui, data_folder):
    store = Store(data_folder)
    assert store.preferences.choices() == Choices(difficulty=Difficulty.HARD, level=8)
    assert store.preferences.get("theme") == "ttt-light"
    assert +store.games.counters(CLASSIC) == {Result.LOST: 1, Result.DRAW: 1}
    assert +store.games.counters(Shape(4, 3, 3)) == {Result.WON: 1}
    assert store.games.take_unfinished(Setup(), lambda _: True).position.cells == "X...O...."
    assert store.take_notices() == []
    store.close()
    # Two games are in its built-in service, under its key, and one is in its outbox.
    assert tui("export", "-")[2] == "Exported 3 games from the built-in service.\n"


@pytest.mark.slow
def test_a_history_moves_between_services_and_machines(tui, service_url, tmp_path):
    file = tmp_path / "my games.jsonl"
    tui("export", file)
    export = file.read_text()
    assert "Imported 3 games" in tui("--url", service_url, "import", file)[1]
    from_windows = export.replace("\n", "\r\n").encode("utf-16")
    assert "skipped 3" in tui("import", "-", "--url", service_url, typed=from_windows)[1]

    key = tui("key", "--url", service_url.replace("127.0.0.1", "localhost"))[1].strip()
    elsewhere = run_tui(tmp_path / "other", "export", "-", TTT_URL=service_url, TTT_PLAYER_KEY=key)
    assert elsewhere[1] == export


@pytest.mark.slow
def test_failures_name_their_cause_and_spoil_no_file(tui, service_url, tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_text("\nnot a game\n")
    with unused_address() as nobody:
        for arguments, cause in [
            (["import", file, "--url", service_url], "line 2"),
            (["export", file, "--url", service_url], "3 games are kept by the built-in service"),
            (["export", file, "--url", nobody], "cannot be reached"),
            (["export", tmp_path / "no" / "folder", "--url", service_url], "No such file"),
        ]:
            status, _, errors = tui(*arguments)
            assert (status, cause in errors) == (1, True), errors
    assert file.read_text() == "\nnot a game\n"
    assert {path.name for path in tmp_path.iterdir()} == {"data", file.name}
