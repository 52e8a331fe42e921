"""The second promise: what a release stored opens whole.

Each release wrote the files in its fixture. `player.json` is what 1.0 then read back from its own.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from tests.support.api import connect, ok, serve_in_thread
from tests.support.player import make_session
from tests.support.rooms import move
from tests.support.study import progress, task
from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.wire.study import OldLadder
from ttt_tui.choices import Choices

RELEASE = Path(__file__).parents[1] / "fixtures" / "release_1_0"
RELEASE_1_1 = RELEASE.with_name("release_1_1")
RELEASE_1_2 = RELEASE.with_name("release_1_2")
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
    assert_folder_is_whole(data_folder)


def assert_folder_is_whole(data_folder):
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
        "difficulty": match.setup.overall_difficulty,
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


# Ends the process, as a kill would, just before a migration's last statement.
KILLED_UPGRADE = """
import asyncio, os, sqlite3, sys
from pathlib import Path
from sqlalchemy import Engine, event

connect = sqlite3.connect
def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda sql: "CREATE TABLE puzzles" in sql and os._exit(9))
    return connection

@event.listens_for(Engine, "before_cursor_execute")
def die(connection, cursor, sql, *_):
    if "rooms_by_address" in sql:
        os._exit(9)

if "://" in sys.argv[1]:
    from ttt_service.settings import read_database_url
    from ttt_service.storage.database import Database
    asyncio.run(Database(read_database_url(sys.argv[1])).read(print))
else:
    from ttt_tui.local.store import Store
    sqlite3.connect = watched
    Store(Path(sys.argv[1])).preferences.choices()
"""


def kill_an_upgrade_of(what):
    assert subprocess.call([sys.executable, "-c", KILLED_UPGRADE, str(what)]) == 9


@pytest.mark.slow
async def test_a_data_folder_loses_nothing_to_an_upgrade_that_is_killed(data_folder):
    shutil.copytree(RELEASE / "data_folder", data_folder)
    kill_an_upgrade_of(data_folder)
    kill_an_upgrade_of(f"sqlite:///{data_folder / 'games.sqlite3'}")
    assert_folder_is_whole(data_folder)


def test_postgres_loses_nothing_to_an_upgrade_that_is_killed(postgres):
    database = postgres.new_database()
    postgres.execute(database, (RELEASE / "postgres.sql").read_text())
    kill_an_upgrade_of(database)
    with serve_in_thread(database) as url:
        assert_holds_the_history(url)


def sqlite_with_rooms(data_folder):
    with closing(sqlite3.connect(data_folder / "games.sqlite3")) as db, db:
        db.execute("UPDATE rooms SET changed_at_ms = 1000 * strftime('%s')")  # or they have expired
    return f"sqlite:///{data_folder / 'games.sqlite3'}"


def postgres_with_rooms(postgres, release):
    database = postgres.new_database()
    postgres.execute(database, (release / "postgres.sql").read_text())
    postgres.execute(database, "UPDATE rooms SET changed_at_ms = 1000 * extract(epoch FROM now())")
    return database


async def test_what_release_1_1_added_opens_whole(data_folder):
    release, shape = RELEASE_1_1, Shape(4, 3, 3)
    shutil.copytree(release / "data_folder", data_folder)
    session = make_session(data_folder, None)
    store = session.store
    assert session.resume(Choices())
    assert (session.setup.level, session.match.game.moves) == (2, (0, 4))
    assert store.ladders.all() == [OldLadder(shape=str(shape), step=3, run=1, best_run=4)]
    (seat,) = store.seats.newest_first("this machine", is_host=True)
    with serve_in_thread(sqlite_with_rooms(data_folder)) as url:
        with connect(url, store.keys.account("built-in").key) as player:
            export = player.get("/v1/games/export").content
        with connect(url) as other:
            ok(other.post("/v1/games/import", content=export))
            assert (
                other.get("/v1/games/export").content
                == export
                == (release / "export.jsonl").read_bytes()
            )
        with connect(url, seat.key) as host:
            room = ok(host.get(f"/v1/rooms/{seat.code}"))
    guest = {"name": "Bo", "wins": 1, "wants_rematch": False}
    released = {"you": "X", "moves": [4], "players": {"O": guest}}
    assert narrowed(room, released) == released
    store.close()


def assert_holds_the_games_and_the_room_of_1_1(database):
    path = "/v1/rooms/MY6ATA"
    with (
        serve_in_thread(database) as url,
        connect(url, "the-key-of-a-player-of-1.1") as player,
        connect(url, "the-key-of-the-host-in-1.1") as host,
        connect(url, "the-key-of-the-guest-in-1.1") as guest,
    ):
        assert player.get("/v1/games/export").content == (RELEASE_1_1 / "export.jsonl").read_bytes()
        room = ok(guest.get(path))
        released = {
            "width": 15,
            "height": 15,
            "k": 5,
            "version": 13,
            "phase": "playing",
            "first": "O",
            "moves": [112, 0, 127, 15, 142, 30, 157],
            "you": "O",
            "players": {"X": {"name": "Ada", "wins": 0}, "O": {"name": "Bo", "wins": 1}},
        }
        assert narrowed(room, released) == released
        assert ok(host.post("/v1/rooms"))["code"] == room["code"]
        # A retry of the last move that 1.1 took is still known for one.
        assert ok(guest.post(f"{path}/moves", json={"move": "h11", "version": 12})) == room

        ok(host.post(f"{path}/moves", json={"move": "h7", "version": 13}))
        room = ok(guest.post(f"{path}/moves", json={"move": "h12", "version": 14}))
        assert (room["phase"], room["winner"], room["players"]["O"]["wins"]) == ("over", "O", 2)


def test_the_postgres_database_of_release_1_1_opens_whole_and_its_room_plays_on(postgres):
    assert_holds_the_games_and_the_room_of_1_1(postgres_with_rooms(postgres, RELEASE_1_1))


def test_the_postgres_database_of_release_1_1_loses_nothing_to_an_upgrade_that_is_killed(postgres):
    kill_an_upgrade_of(database := postgres_with_rooms(postgres, RELEASE_1_1))
    assert_holds_the_games_and_the_room_of_1_1(database)


def assert_holds_the_study_and_the_match_of_1_2(database, players_key, hosts_key):
    with (
        serve_in_thread(database) as url,
        connect(url, players_key) as player,
        connect(url, hosts_key) as host,
        connect(url, "the-key-of-the-guest-in-1.2") as guest,
    ):
        assert player.get("/v1/games/export").content == (RELEASE_1_2 / "export.jsonl").read_bytes()
        stored = progress(player)
        solved = {each["name"]: each["solved"] for each in stored["lessons"] if each["solved"]}
        assert (stored["done_today"], solved) == (3, {"fork": 1})
        assert [progress(player, day)["mistakes_due"] for day in (0, 1)] == [0, 1]
        assert task(player, puzzle="ladder", shape="3x3:3")["run"] == 1

        room = ok(host.post("/v1/rooms"))
        released = {
            "rules": "renju",
            "clock": {"seconds": 300, "increment": 3},
            "first": "O",
            "players": {"X": {"name": "Ada", "wins": 0}, "O": {"name": "Bo", "wins": 1}},
        }
        assert narrowed(room, released) == released
        path = f"/v1/rooms/{room['code']}"
        (earlier,) = ok(host.get(f"{path}/games"))["games"]
        assert (earlier["moves"], earlier["ended_by"]) == ([112, 127], "resignation")
        assert ok(move(guest, path, "h8"))["clock_runs_for"] == "X"


async def test_the_data_folder_of_release_1_2_opens_whole(data_folder):
    shutil.copytree(RELEASE_1_2 / "data_folder", data_folder)
    session, gomoku = make_session(data_folder, None), Shape(15, 15, 5)
    store = session.store
    assert store.preferences.choices().rules is Rules.RENJU
    for board in (CLASSIC, Rules.FREESTYLE), (gomoku, Rules.RENJU):
        assert store.games.counters(*board) == {"won": 0, "lost": 1, "draw": 0}
    assert session.resume(Choices())
    game = session.match.game
    assert (game.rules, game.moves) == (Rules.EXACT, (112, 127, 32, 126, 192, 111))
    assert session.match.undone().undone().game.moves == game.moves[:4]  # swap2 laid three
    (seat,) = store.seats.newest_first("this machine", is_host=True)
    assert json.loads(store.preferences.get("last_room"))["code"] == seat.code
    key = store.keys.account("built-in").key
    assert store.take_notices() == []
    store.close()
    assert_holds_the_study_and_the_match_of_1_2(sqlite_with_rooms(data_folder), key, seat.key)


def test_the_postgres_database_of_release_1_2_opens_whole(postgres):
    keys = "the-key-of-a-player-of-1.2", "the-key-of-the-host-in-1.2"
    assert_holds_the_study_and_the_match_of_1_2(postgres_with_rooms(postgres, RELEASE_1_2), *keys)


def test_the_export_of_release_1_2_imports_whole(service_url):
    export = (RELEASE_1_2 / "export.jsonl").read_bytes()
    with connect(service_url) as player:
        ok(player.post("/v1/games/import", content=export))
        assert player.get("/v1/games/export").content == export
