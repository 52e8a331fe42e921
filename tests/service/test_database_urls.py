"""A URL works as it does in psql, and as it did in release 1.0."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.support.api import (
    connect,
    game,
    import_games,
    refusal,
    save,
    serve_in_thread,
    stored_ids,
)
from tests.support.needs import skip_for_lack_of
from tests.support.postgres import Postgres, pgbouncer
from tests.support.tui import unused_address
from ttt_service.settings import read_database_url

KEY = "one-key-for-every-writer"


def assert_works(database):
    with serve_in_thread(database) as url, connect(url) as player:
        assert [save(player, game())["id"]] == stored_ids(player)


@pytest.mark.parametrize("scheme", ["postgres", "POSTGRESQL", "postgresql+asyncpg"])
def test_a_postgres_url_works_as_people_paste_it(postgres, scheme):
    pasted = postgres.new_database().replace("postgresql", scheme).replace("%40", "@")
    assert_works(f" {pasted}?sslmode=disable\n")


@pytest.mark.parametrize("options", ["connect_timeout=5&keepalives=1", "options=-c+work_mem%3D1MB"])
def test_the_options_of_libpq_are_taken(postgres, options):
    assert_works(f"{postgres.new_database()}?{options}")


@pytest.mark.parametrize(
    "query",
    ["password=a+b", "password=a%2Bb%20c&application_name=+", "options=-c%20TimeZone%3DEtc/GMT+3"],
)
def test_a_plus_is_read_as_libpq_reads_it(query):
    url = f"postgresql://me@localhost/ttt?{query}"
    assert read_database_url(url).keywords == conninfo_to_dict(url)


def test_a_plus_that_only_release_1_0_could_read_is_still_a_space():
    address = read_database_url("postgresql:///ttt?options=-c+a%3D1+-c+b%3D2&search_path=c,+d")
    assert address.keywords["options"] == r"-c a=1 -c b=2 -c search_path=c,\ d"


def test_the_second_of_two_hosts_is_tried(postgres):
    with unused_address() as nobody:
        first = nobody.removeprefix("http://")
        assert_works(postgres.new_database().replace("@127", f"@{first},127"))


def test_a_setting_of_the_server_s_reaches_it(postgres):
    database = postgres.new_database()
    postgres.execute(database, 'CREATE SCHEMA "our games"')
    assert_works(f"{database}?search_path=%22our%20games%22")
    assert postgres.execute(database, 'SELECT count(*) FROM "our games".games') == "1"


@pytest.mark.slow
def test_channel_binding_can_be_required():
    with Postgres() as postgres:
        data = postgres.folder / "data"
        certify = "openssl req -x509 -nodes -subj /CN=ttt -out server.crt -keyout server.key"
        try:
            subprocess.run(certify.split(), cwd=data, user=postgres.user, capture_output=True)
        except FileNotFoundError:
            skip_for_lack_of("openssl")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256\n")
        (data / "postgresql.auto.conf").write_text("ssl = on\n")
        postgres.stop()
        postgres.start()
        assert_works(f"{postgres.new_database()}?sslmode=require&channel_binding=require")


def at_once(url, calls):
    def call(work):
        with connect(url, KEY) as player:
            return work(player).status_code

    with ThreadPoolExecutor(10) as threads:
        return list(threads.map(call, calls))


def test_pgbouncer_in_transaction_mode(postgres):
    calls = [
        lambda player: player.post("/v1/games", json=game()),
        lambda player: import_games(player, [game()]),
        lambda player: player.get("/v1/games"),
        lambda player: player.get("/v1/stats"),
    ]
    with pgbouncer(postgres, postgres.new_database()) as database, serve_in_thread(database) as url:
        assert at_once(url, calls * 30) == [201, 200, 200, 200] * 30


def test_behind_pgbouncer_a_setting_is_refused_with_advice_that_works(postgres, caplog):
    direct = postgres.new_database()
    with pgbouncer(postgres, direct) as database:
        with serve_in_thread(f"{database}?search_path=games") as url, connect(url) as player:
            refusal(player.get("/ready"), 503, "storage_unavailable")
        advice = re.search("ALTER ROLE .*", caplog.text)[0]
        only_here = advice.replace(" SET", f" IN DATABASE {direct.rpartition('/')[2]} SET")
        postgres.execute(direct, f"CREATE SCHEMA games; {only_here}")
        assert_works(database)
    assert postgres.execute(direct, "SELECT count(*) FROM games.games") == "1"


def test_a_server_s_own_isolation_level_does_not_matter(postgres):
    database = postgres.new_database()
    setting = "SET default_transaction_isolation = 'repeatable read'"
    postgres.execute(database, f"ALTER DATABASE {database.rpartition('/')[2]} {setting}")
    with serve_in_thread(database) as url:
        for new in [game() for _ in range(10)]:
            calls = [lambda player, new=new: player.post("/v1/games", json=new)] * 10
            assert sorted(at_once(url, calls)) == [200] * 9 + [201]


def test_two_imports_of_the_same_games_in_opposite_order_both_go_through(postgres):
    games = [game() for _ in range(3_000)]
    with serve_in_thread(postgres.new_database()) as url:
        calls = [
            lambda player, each=each: import_games(player, each) for each in (games, games[::-1])
        ]
        assert at_once(url, calls) == [200, 200]


def test_an_option_for_sqlite_is_refused_unless_a_file_has_that_name(tmp_path):
    file = tmp_path / "q.db?timeout=5"
    with pytest.raises(ValueError, match="remove 'timeout'"):
        read_database_url(f"sqlite:///{file}")
    file.touch()
    assert read_database_url(f"sqlite:///{file}") == file
