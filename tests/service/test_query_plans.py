"""Reading a history costs no more than its length, even before PostgreSQL has analysed it."""

from tests.support.api import connect, game, import_games, ok, serve_in_thread
from tests.support.service import wait_for

GAMES = 3_000
OTHER_CONNECTIONS = (
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid <> pg_backend_pid()"
)
ROWS_READ = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'games'"


def test_statistics_read_each_game_once_straight_after_an_import(postgres):
    database = postgres.new_database()
    with serve_in_thread(database) as url, connect(url) as player:
        ok(player.get("/ready"))
        postgres.execute(database, "ALTER TABLE games SET (autovacuum_enabled = false)")
        ok(import_games(player, [game() for _ in range(GAMES)]))
        assert ok(player.get("/v1/stats"))["won"] == GAMES

    # A connection hands in its counts as it closes.
    wait_for(lambda: postgres.execute(database, OTHER_CONNECTIONS) == "0")
    assert GAMES <= int(postgres.execute(database, ROWS_READ)) < 1.1 * GAMES
