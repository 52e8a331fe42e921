"""The second promise: what a release stored opens whole.

Release 1.0 wrote every file in the fixture. `player.json` is what it then read back from them.
"""

import json
import shutil
from pathlib import Path

import msgspec

from tests.support.api import connect, ok, serve_in_thread
from tests.support.player import make_session
from ttt_shared import Shape
from ttt_tui.choices import Choices

RELEASE = Path(__file__).parents[1] / "fixtures" / "release_1_0"
PLAYER = json.loads((RELEASE / "player.json").read_bytes())
EXPORT = (RELEASE / "export.jsonl").read_bytes()


def narrowed(value, released):
    """`value` without the fields that have been added since."""
    if isinstance(released, dict):
        return {name: narrowed(value[name], part) for name, part in released.items()}
    return value


def assert_holds_the_history(url):
    with connect(url, PLAYER["key"]) as player:
        assert player.get("/v1/games/export").content == EXPORT
        for shape, stats in PLAYER["stats"].items():
            assert narrowed(ok(player.get("/v1/stats", params={"shape": shape})), stats) == stats


async def test_the_data_folder_opens_whole(data_folder):
    shutil.copytree(RELEASE / "data_folder", data_folder)
    session = make_session(data_folder, None)
    store = session.store
    assert store.preferences.get("theme") == PLAYER["theme"]
    for name, saved in PLAYER["choices"].items():
        assert str(getattr(store.preferences.choices(), name)) == str(saved)
    for shape, counters in PLAYER["counters"].items():
        assert store.games.counters(Shape.parse(shape)) == counters

    assert session.resume(Choices())
    match = session.match
    assert PLAYER["unfinished"] == {
        "id": str(match.id),
        "moves": list(match.game.moves),
        "first": match.game.first,
        "shape": str(match.setup.shape),
        "difficulty": match.setup.band,
    }

    account = store.keys.account("built-in")
    assert account.key == PLAYER["key"]
    with serve_in_thread(f"sqlite:///{data_folder / 'games.sqlite3'}") as url:
        with connect(url, account.key) as player:
            waiting = store.outbox.next_waiting(account.id)
            ok(player.post("/v1/games", content=msgspec.json.encode(waiting)), 201)
        assert_holds_the_history(url)
    assert store.take_notices() == []
    store.close()


def test_the_export_imports_whole(sqlite_url):
    with serve_in_thread(sqlite_url) as url:
        with connect(url, PLAYER["key"]) as player:
            ok(player.post("/v1/games/import", content=EXPORT))
        assert_holds_the_history(url)


def test_the_postgres_database_opens_whole(postgres):
    database = postgres.new_database()
    postgres.execute(database, (RELEASE / "postgres.sql").read_text())
    with serve_in_thread(database) as url:
        assert_holds_the_history(url)
