import cProfile
import io
import json
import pstats

import pytest

from tests.support.api import (
    DRAW,
    LOST,
    as_export,
    connect,
    game,
    import_games,
    ok,
    refusal,
    save,
    serve_in_thread,
    stored_games,
    stored_ids,
)
from ttt_service.api.recording import read_lines


def upload(client, content):
    return client.post("/v1/games/import", content=content)


@pytest.fixture
def export(api):
    """Three games, as the service on SQLite writes them."""
    save(api, game(LOST, assisted=True))
    save(api, game(DRAW, first="O", human="O", difficulty="hard"))
    save(api, game([0, 5, 1, 6, 2, 7, 3], width=5, height=4, k=4))
    return api.get("/v1/games/export").text


def test_an_export_moves_a_history_to_either_database(export, api, player):
    assert ok(upload(player, export)) == {"imported": 3, "skipped": 0}
    assert player.get("/v1/games/export").text == export
    assert ok(player.get("/v1/games")) == ok(api.get("/v1/games"))
    assert ok(upload(player, export)) == {"imported": 0, "skipped": 3}


def test_an_empty_history_is_an_empty_file(player):
    assert player.get("/v1/games/export").content == b""
    assert ok(upload(player, b"")) == {"imported": 0, "skipped": 0}


def test_a_long_history_is_kept_whole_even_when_all_times_are_equal(player):
    games = [game(played_at="2025-01-01T00:00:00Z") for _ in range(1_001)]
    repeated = [games[0], *games, games[1]]
    assert ok(import_games(player, repeated)) == {"imported": 1_001, "skipped": 2}
    assert stored_ids(player) == sorted(each["id"] for each in games)
    assert ok(player.get("/v1/stats"))["best_unbeaten_streak"] == 1_001


EDITS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\t\n\n"),
    "no final line end": str.rstrip,
    "upper case": str.upper,
    "joined files": lambda text: text.replace("\n", "\n\N{BYTE ORDER MARK}"),
    "a false result": lambda text: text.replace('"lost"', '"won"'),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_export_imports_the_same(export, api, edit):
    api.delete("/v1/games?all=true")
    ok(upload(api, EDITS[edit](export)))
    assert api.get("/v1/games/export").text == export


def line(**fields):
    return as_export([game(**fields)]).encode()


@pytest.mark.parametrize(
    ("bad", "status", "code", "cause"),
    [
        (line()[:40], 400, "bad_request", "truncated"),
        (b"id,moves\n", 400, "bad_request", "malformed"),
        (b'{"format": 1, "id": "\xe9"}', 400, "bad_request", "not UTF-8"),
        (b" " * 70_000 + line(), 400, "bad_request", "too long"),
        (json.dumps(game()).encode(), 400, "bad_request", "`format`"),
        (line(format=4, novelty=1), 400, "bad_request", "format 4"),
        (line(id=None), 400, "bad_request", "needs an `id`"),
        (line(colour="red"), 400, "bad_request", "`colour`"),
        (line(width=4), 400, "bad_request", "4x3"),
        (line(moves=[0, 0]), 422, "illegal_move", "move 2"),
        (line(moves=[0]), 422, "unfinished_game", "not over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_nothing_is_stored(api, bad, status, code, cause):
    detail = refusal(upload(api, line() + b"\n" + bad), status, code)
    assert detail.startswith("line 3: ")
    assert cause in detail
    assert stored_ids(api) == []


@pytest.mark.parametrize("blank", ["\n", "\r", "\r\n", " \t\n", "\N{BYTE ORDER MARK}\n"])
def test_blank_lines_are_counted_and_take_fewer_calls_than_games_of_their_size(blank):
    def read(content):
        with cProfile.Profile() as profile:
            numbers = [number for number, _ in read_lines(io.BytesIO(content))]
        return numbers, pstats.Stats(profile).total_calls

    blanks = (blank * 100_000).encode()
    numbers, calls = read(blanks + line() + blanks + line())
    assert numbers == [100_001, 200_002]
    games = 2 * len(blanks) // len(line())
    numbers, ordinary_calls = read(line() * games)
    assert numbers == list(range(1, games + 1))
    assert calls < ordinary_calls / 10


def test_a_conflict_late_in_the_file_undoes_all_of_it(player):
    save(player, earlier := game())
    before = stored_games(player)
    games = [game() for _ in range(600)]
    for clash in (earlier, games[0], games[-1]):
        reply = import_games(player, [*games, clash | {"moves": LOST}])
        assert refusal(reply, 409, "conflict").startswith("line 601: ")
        assert stored_games(player) == before


def test_abandoned_exports_do_no_harm(empty_database, caplog):
    with serve_in_thread(empty_database) as url, connect(url) as player:
        ok(import_games(player, [game() for _ in range(1_100)]))
        for _ in range(20):  # more than there are connections to leak
            with player.stream("GET", "/v1/games/export") as reply:
                next(reply.iter_lines())
        assert len(stored_ids(player)) == 1_100
    assert caplog.text == ""
