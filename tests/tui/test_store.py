import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.player import save_game
from ttt_shared import CLASSIC, Shape
from ttt_shared.terms import Difficulty, Result
from ttt_tui.choices import Choices
from ttt_tui.local.keys import Account
from ttt_tui.local.sqlite_file import Format, SqliteFile
from ttt_tui.local.store import Store
from ttt_tui.match import Setup

ACCOUNT = Account("built-in", "k" * 16)


def won(store, shape=CLASSIC):
    return store.games.counters(shape)[Result.WON]


def take(store):
    return store.games.take_unfinished(Setup(), lambda _: True)


def change_file(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.fixture
def open_store(data_folder):
    opened = []
    yield lambda key=None: opened.append(Store(data_folder, key)) or opened[-1]
    for store in opened:
        store.close()


def test_a_game_counts_once_however_often_and_by_whomever_it_is_saved(open_store):
    one, other = open_store(), open_store()
    match = save_game(one, ACCOUNT)
    one.games.save(match, ACCOUNT)
    other.games.save(match, ACCOUNT)
    save_game(other, ACCOUNT)
    assert won(one) == won(other) == 2


def test_counters_are_per_board_and_a_reset_leaves_the_outbox(open_store):
    store, wide = open_store(), Shape(4, 3, 3)
    save_game(store, ACCOUNT)
    save_game(store, ACCOUNT, [0, 4, 1, 5, 2], shape=wide)
    store.games.reset_counters(CLASSIC)
    assert (won(store), won(store, wide)) == (0, 1)
    assert store.outbox.undelivered(ACCOUNT.id)["waiting"] == 2


def test_only_one_session_has_an_unfinished_game(open_store):
    first = open_store()
    match = save_game(first, ACCOUNT, [4, 0])
    assert take(open_store()) is None
    first.close()
    assert take(open_store()) == match
    assert take(open_store()) is None


@pytest.mark.slow
def test_processes_that_write_at_once_lose_nothing(open_store, data_folder):
    script = (
        "import sys, pathlib; from tests.tui.test_store import *\n"
        "store = Store(pathlib.Path(sys.argv[1]))\n"
        "for _ in range(20): save_game(store, ACCOUNT)\n"
        "print(store.keys.account('built-in').key, store.take_notices())"
    )
    command = [sys.executable, "-c", script, data_folder]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    said = {writer.communicate()[0] for writer in writers}
    store = open_store()
    assert said == {f"{store.keys.account('built-in').key} []\n"}
    assert won(store) == 40


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(40960, b"\xff")),
        lambda path: change_file(path, "DROP TABLE games"),
        lambda path: change_file(path, "UPDATE games SET moves = '[4, 4]'"),
        lambda path: change_file(path, "UPDATE games SET shape = x'ff'"),
        lambda path: change_file(path, "UPDATE preferences SET value = 'nightmare'"),
    ],
)
def test_a_damaged_store_is_set_aside_whole_and_the_key_survives(open_store, data_folder, damage):
    before = open_store()
    key = before.keys.account("built-in")
    before.preferences.add(Choices(difficulty=Difficulty.HARD))
    save_game(before, ACCOUNT, [4, 0])
    before.close()
    damage(data_folder / "player.sqlite3")
    damaged = (data_folder / "player.sqlite3").read_bytes()

    store = open_store()
    store.preferences.choices()
    assert take(store) is None
    (aside,) = data_folder.glob("player.sqlite3.damaged-*")
    assert aside.read_bytes() == damaged
    assert aside.name in store.take_notices()[0]
    save_game(store, ACCOUNT)
    assert won(open_store()) == 1
    assert store.keys.account("built-in") == key


def test_a_newer_store_is_left_untouched(open_store, data_folder):
    save_game(open_store(), ACCOUNT)
    change_file(data_folder / "player.sqlite3", "PRAGMA user_version = 99")
    newer = (data_folder / "player.sqlite3").read_bytes()
    store = open_store()
    save_game(store, ACCOUNT)
    assert won(store) == 1
    assert "from a newer ttt" in store.take_notices()[0]
    assert (data_folder / "player.sqlite3").read_bytes() == newer


def test_a_data_folder_that_is_a_file_still_plays(open_store, data_folder):
    data_folder.write_text("in the way")
    store = open_store()
    save_game(store, ACCOUNT, [4, 0])
    save_game(store, ACCOUNT)
    assert (won(store), store.is_saving) == (1, False)
    assert "Cannot save" in store.take_notices()[0]


def test_what_could_not_be_saved_is_saved_at_the_end_if_it_can_be(open_store, data_folder):
    data_folder.write_text("in the way")
    store = open_store()
    save_game(store, ACCOUNT)
    data_folder.unlink()
    store.close()
    assert won(open_store()) == 1


REBUILD = """
CREATE TABLE rebuilt (old, new DEFAULT 2);
INSERT INTO rebuilt (old) SELECT old FROM things;
DROP TABLE things;
ALTER TABLE rebuilt RENAME TO things
"""


@pytest.mark.parametrize("migration", ["ALTER TABLE things ADD new DEFAULT 2", REBUILD])
def test_a_migration_keeps_what_is_there_and_is_not_taken_for_damage(tmp_path, migration):
    path, first = tmp_path / "file", Format("CREATE TABLE things (old)", {"things"})
    SqliteFile(path, [first], "", pytest.fail).execute("INSERT INTO things VALUES (1)")
    later = SqliteFile(path, [first, Format(migration, {"things"})], "", pytest.fail)
    for _ in "migrating", "migrated":
        assert list(map(tuple, later.query("SELECT * FROM things"))) == [(1, 2)]


def test_keys_are_per_service_lasting_and_private(open_store, data_folder):
    one, other = (open_store().keys.account(name) for name in ("built-in", "http://x"))
    assert one.key != other.key
    assert open_store().keys.account("built-in") == one
    assert open_store("given" * 4).keys.account("built-in").key == "given" * 4
    if os.name == "posix":
        assert (data_folder / "keys.sqlite3").stat().st_mode & 0o077 == 0
