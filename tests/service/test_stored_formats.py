"""Every release opens what earlier ones stored, and leaves alone what later ones did."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from tests.support.api import connect, game, ok, refusal, save, serve_in_thread
from tests.support.study import progress, task
from ttt_service.storage.migrations import VERSION_TABLE
from ttt_service.storage.tables import metadata

# Made by release 1.0.0, and never to be made again.
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format_1"
FORMAT_1_KEY = "format-1-fixture-key"
# Made when that format was new, and never to be made again either.
FORMAT_6 = FORMAT_1.with_name("format_6")


def assert_holds_the_format_1_games(player):
    games = ok(player.get("/v1/games"))["games"]
    assert [(each["difficulty"], each["result"]) for each in games] == [
        ("medium", "lost"),
        ("hard", "draw"),
        ("medium", "lost"),
        ("easy", "won"),
    ]
    newest = {
        "id": "00000000-0000-4000-8000-000000000004",
        "played_at": "2026-01-04T12:30:45.678000Z",
        "width": 5,
        "height": 4,
        "k": 4,
        "first": "X",
        "human": "O",
        "moves": [0, 5, 1, 6, 2, 7, 3],
        "assisted": True,
    }
    assert {name: games[0][name] for name in newest} == newest


def test_a_format_1_database_opens(sqlite_url, sqlite_file):
    shutil.copy(FORMAT_1 / "games.sqlite3", sqlite_file)
    with serve_in_thread(sqlite_url) as url, connect(url, FORMAT_1_KEY) as player:
        assert_holds_the_format_1_games(player)
        save(player, game())


def test_a_format_1_export_imports(player):
    ok(player.post("/v1/games/import", content=(FORMAT_1 / "export.jsonl").read_bytes()))
    assert_holds_the_format_1_games(player)


def test_a_format_6_database_opens_with_its_study(sqlite_url, sqlite_file):
    shutil.copy(FORMAT_6 / "games.sqlite3", sqlite_file)
    with serve_in_thread(sqlite_url) as url, connect(url, "format-6-fixture-key") as player:
        assert player.get("/v1/games/export").content == (FORMAT_6 / "export.jsonl").read_bytes()
        stored = progress(player)
        assert (stored["done_today"], stored["lessons"][0]["solved"]) == (3, 1)
        assert [progress(player, day)["mistakes_due"] for day in (0, 1)] == [0, 1]
        assert task(player, 1)["source"] == "mistake"
        assert task(player, puzzle="ladder", shape="3x3:3")["run"] == 1


def test_a_format_3_export_imports(player):
    export = (FORMAT_6 / "export.jsonl").read_bytes()
    ok(player.post("/v1/games/import", content=export))
    assert player.get("/v1/games/export").content == export


def test_the_migrations_make_the_tables_that_the_code_expects(sqlite_url):
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        ok(player.get("/ready"))
    engine = create_engine(sqlite_url)
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
    engine.dispose()


def assert_refused_as_newer(database):
    with serve_in_thread(database) as url, connect(url) as player:
        detail = refusal(player.post("/v1/games", json=game()), 503, "storage_unavailable")
        assert "'99', from a newer release" in detail
        ok(player.post("/v1/move", json={"board": "........."}))


def test_a_newer_sqlite_file_is_left_untouched(sqlite_url, sqlite_file):
    shutil.copy(FORMAT_1 / "games.sqlite3", sqlite_file)
    with closing(sqlite3.connect(sqlite_file)) as database, database:
        database.execute("UPDATE ttt_version SET version_num = '99'")
    before = sqlite_file.read_bytes()
    assert_refused_as_newer(sqlite_url)
    assert sqlite_file.read_bytes() == before


def test_a_newer_postgres_database_is_left_untouched(postgres):
    database = postgres.new_database()
    postgres.execute(database, "CREATE TABLE ttt_version AS SELECT '99' AS version_num")
    assert_refused_as_newer(database)
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    assert postgres.execute(database, tables) == "ttt_version"
