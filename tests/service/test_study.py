"""Study as a player meets it: a day's practice, lessons, their own mistakes, and the ladder."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from sqlite3 import connect as open_sqlite
from uuid import uuid4

import psutil
import pytest

from tests.support import minimax
from tests.support.api import connect, game, import_games, ok, refusal, save, serve_in_thread
from tests.support.service import Service
from tests.support.study import attempt, miss, progress, solve, task
from ttt_engine import Limit
from ttt_service.puzzles import Puzzles
from ttt_service.study.ladders import LadderPuzzles
from ttt_service.study.notebook import Learner, Notebook
from ttt_shared import Rules, Shape
from ttt_shared.vocabulary import Theme

# O threatens the top row, and X plays elsewhere. Nothing else that X does is wrong.
NO_BLOCK = [4, 0, 8, 2, 3, 1]
MIRRORED = [4, 2, 6, 0, 5, 1]
# X lets O's open three on row 8 become an open four.
OPEN_THREE = [0, 111, 14, 112, 210, 113, 224, 114, 115, 110]
LADDER = {"puzzle": "ladder", "shape": "3x3:3"}


def lose(player, moves=NO_BLOCK, **fields):
    saved = save(player, game(moves, **fields))
    progress(player)
    return saved


def test_a_week_with_one_mistake(player):
    lose(player)
    first = task(player)
    assert (first["source"], first["kind"], first["number"]) == ("mistake", "defend", 1)
    assert first["board"] != "O.O.X...X"
    assert set(first["solutions"]) == minimax.winning_squares(first["board"], "O")
    missed = miss(player, first)
    assert [step["index"] for step in missed["steps"]] == first["solutions"]
    assert missed["note"] == "It comes back tomorrow."
    assert solve(player, first)["note"] == missed["note"]  # a second try is only for learning

    met = {}
    for day in range(30):
        if progress(player, day)["mistakes_due"]:
            again = task(player, day)
            met[day] = again["board"], solve(player, again, day)["note"]
    assert list(met) == [1, 3, 7]
    assert met[1][0] != first["board"]
    assert "in 2 days" in met[1][1]
    assert "will not come back" in met[7][1]


def test_a_mistake_that_is_solved_with_a_hint_or_given_up_starts_again(player):
    lose(player)
    solve(player, task(player))
    assert "tomorrow" in solve(player, task(player, 2), 2, assisted=True)["note"]
    shown = attempt(player, given := task(player, 3), [], 3)
    assert (shown["steps"], shown["is_solved"]) == (given["steps"], False)
    assert "tomorrow" in shown["note"]


def test_a_wrong_clock_does_not_put_a_mistake_out_of_reach(player):
    lose(player)
    solve(player, task(player, 9_000), 9_000)
    assert progress(player)["mistakes_due"] == 1


def test_the_same_mistake_in_two_games_is_one_exercise_and_costs_twice(player):
    lose(player)
    lose(player, MIRRORED)
    before = progress(player)
    assert (before["mistakes_due"], [each["mistakes"] for each in before["themes"]]) == (1, [2])
    assert before["themes"][0]["lesson"] in [each["name"] for each in before["lessons"]]
    solve(player, task(player))
    assert progress(player)["mistakes_due"] == 0


def test_themes_that_have_one_name_on_two_boards_are_shown_as_one(player):
    lose(player, OPEN_THREE, width=15, height=15, k=5)
    lose(player, [23, 9, 15, 17, 25, 24, 19, 31, 38, 10], width=7, height=6, k=4)  # a missed one
    shown = [(each["name"], each["mistakes"]) for each in progress(player)["themes"]]
    assert shown == [("open three", 2)]


def test_a_threat_overlooked_in_a_lost_game_is_not_set_but_leads_to_its_lesson(player):
    moves = [112, 111, 127, 97, 64, 96, 176, 81, 167, 66, 42, 126]
    lose(player, moves, width=15, height=15, k=5)
    shown, given = progress(player), task(player)
    assert ([each["theme"] for each in shown["themes"]], shown["mistakes_due"]) == (
        ["open_three"],
        0,
    )
    assert given["id"].startswith(f"lesson/{shown['themes'][0]['lesson']}/")


def test_a_mistake_on_a_large_board_in_an_imported_game_that_was_resigned(player):
    lost = game(OPEN_THREE[:8], width=15, height=15, k=5, rules="exact", resigned=True)
    ok(import_games(player, [lost]))
    assert progress(player)["mistakes_due"]
    given = task(player)
    assert (given["source"], given["rules"], len(given["solutions"])) == ("mistake", "exact", 2)
    assert miss(player, given)["steps"][-1]["reason"] == "win"


def test_two_clients_and_their_retries_count_each_task_once(records_url):
    key = str(uuid4())
    with connect(records_url, key) as one, connect(records_url, key) as other:
        lose(one)
        for count, asked in enumerate([{}, LADDER, {}], 1):
            given = task(one, **asked)
            assert task(other, **asked) == given
            with ThreadPoolExecutor() as threads:
                replies = list(threads.map(solve, [one, other] * 3, [given] * 6))
            assert replies == replies[:1] * 6
            assert progress(other)["done_today"] == count
        assert task(one, **LADDER)["run"] == 1


@pytest.mark.parametrize("path", ["/v1/games/{id}", "/v1/games?all=true"])
def test_a_deleted_game_takes_its_exercises_with_it(player, path):
    saved = lose(player)
    miss(player, given := task(player))
    assert player.delete(path.format(**saved)).status_code == 204
    assert (progress(player, 1)["mistakes_due"], progress(player)["themes"]) == (0, [])
    gone = player.post("/v1/study/try", json={"task": given["id"], "moves": []})
    refusal(gone, 404, "not_found")
    lose(player, id=saved["id"])
    assert task(player)["id"] == given["id"]  # as new: nothing of the try was left behind


def test_one_key_sees_nothing_of_another(player, records_url):
    with connect(records_url) as other:
        untouched = progress(other)
        lose(player)
        given = task(player)
        solve(player, task(player, **LADDER))
        solve(player, task(player, lesson=untouched["lessons"][0]["name"]))
        assert (progress(other), task(other, **LADDER)["run"]) == (untouched, 0)
        tried = other.post("/v1/study/try", json={"task": given["id"], "moves": []})
        refusal(tried, 404, "not_found")


def test_only_the_newest_games_are_kept_and_those_whose_mistakes_are_begun(sqlite_url, sqlite_file):
    with serve_in_thread(sqlite_url) as url, connect(url) as player:
        lose(player, played_at="2020-01-01T00:00:00Z")
        miss(player, task(player))
        lose(player, [0, 4, 1, 8, 5, 2, 3, 6], played_at="2020-01-02T00:00:00Z")
        assert progress(player, 1)["mistakes_due"] > 1
        ok(import_games(player, [game() for _ in range(60)]))
        assert progress(player, 1)["mistakes_due"] == 1
    with closing(open_sqlite(sqlite_file)) as database:
        assert database.execute("SELECT count(*) FROM findings").fetchone() == (51,)


@pytest.mark.slow
def test_study_survives_a_kill_and_then_searches_the_games_that_were_left(data_folder):
    key = str(uuid4())
    with Service(data_folder) as service, connect(service.url, key) as player:
        lose(player)
        miss(player, task(player))
        (examiner,) = psutil.Process(service.process.pid).children()
        examiner.suspend()
        save(player, game(OPEN_THREE, width=15, height=15, k=5))
        ok(player.post("/v1/move", json={"moves": [112], "width": 15, "height": 15, "k": 5}))
        assert ok(player.get("/v1/progress"))["unexamined_games"] == 1
        service.process.kill()
        examiner.kill()
    for _ in range(2):
        with Service(data_folder) as service, connect(service.url, key) as player:
            today, tomorrow = progress(player), progress(player, 1)
            assert (today["done_today"], task(player)["width"]) == (1, 15)
            assert tomorrow["mistakes_due"] == today["mistakes_due"] + 1


def test_a_day_has_a_lesson_and_puzzles_and_then_leads_to_a_game(player):
    start, given, seen = progress(player), {"id": None}, []
    assert start["next"]["action"] == "practise"
    assert start["lessons"][0]["title"] in start["next"]["comment"]
    for _ in range(start["left_today"]):
        solve(player, given := task(player, after=given["id"]))
        seen.append((given["number"], given["total"], given["source"]))
    positions = start["lessons"][0]["positions"]
    assert seen == [(n, 6, "lesson" if n <= positions else "puzzle") for n in range(1, 7)]

    done = progress(player)
    assert [each["is_done"] for each in done["lessons"][:2]] == [True, False]
    assert (done["next"]["action"], done["next"]["level"]) == ("play", done["next_level"])
    assert task(player)["total"] is None
    assert task(player, 1)["title"] == done["lessons"][1]["title"]


def test_every_lesson_can_be_done_and_a_wrong_try_or_giving_up_leaves_its_position_open(api):
    for lesson in progress(api)["lessons"]:
        given = task(api, lesson=lesson["name"])
        assert miss(api, given)["comment"]
        assert attempt(api, given, [])["steps"]
        assert task(api, lesson=lesson["name"]) == given
        for number in range(1, lesson["positions"] + 1):
            assert (given["number"], given["total"]) == (number, lesson["positions"])
            note = solve(api, given)["note"]
            given = task(api, lesson=lesson["name"], after=given["id"])
        assert note == "This lesson is done."
    assert all(each["is_done"] for each in progress(api)["lessons"])
    assert {task(api, theme=theme)["source"] for theme in Theme} == {"lesson"}


@pytest.mark.parametrize("id", ["lesson/fork/0", "puzzle/3x3:3/freestyle/defend/2/1"])
def test_an_answer_that_is_only_shown_is_not_said_to_be_played(api, id):
    shown = attempt(api, {"id": id}, [])
    assert shown["comment"].startswith("You could take")
    assert attempt(api, {"id": id}, shown["solutions"][:1])["comment"].startswith("You take")


def test_a_task_can_be_skipped(api):
    for asked in {}, LADDER:
        skipped = task(api, **asked)
        assert task(api, **asked, after=skipped["id"])["id"] != skipped["id"]
    assert progress(api)["done_today"] == 0


def test_puzzles_grow_as_they_are_solved_with_defences_among_them(api):
    seen = []
    for _ in range(6):
        given = task(api, **LADDER)
        seen.append((given["kind"], given["win_in"], solve(api, given)["run"]))
    assert seen[:3] == [("win", 2, 1), ("defend", 2, 2), ("win", 3, 3)]
    assert [kind for kind, _, _ in seen].count("defend") == 2
    assert seen[-1] == ("win", 3, 6)  # 3×3 has none longer

    assert solve(api, task(api, **LADDER), assisted=True)["run"] == 6
    failed = attempt(api, given := task(api, **LADDER), [])
    assert (failed["run"], failed["best_run"], solve(api, given)["run"]) == (0, 6, 0)
    assert task(api, **LADDER)["win_in"] == given["win_in"] - 1


def test_a_puzzle_that_cannot_be_made_in_time_gives_way_to_a_shorter_one():
    class SlowPool:
        async def run(self, search, limit, address):
            _, win_in, _ = search.args
            return search(limit if win_in == 1 else Limit.of_seconds(0))

    fresh, board = Notebook(Learner(), []), (Shape(5, 5, 4), Rules.FREESTYLE)
    asking = LadderPuzzles(Puzzles(SlowPool())).next(
        "Ann", "", fresh, *board, None, date(2026, 3, 1)
    )
    assert asyncio.run(asking).win_in == 1


def test_the_ladder_of_release_1_1_carries_over_once(api):
    old = {"old_ladders": [{"shape": "3x3:3", "step": 4, "run": 2, "best_run": 9}]}
    given = task(api, **LADDER, **old)
    assert (given["win_in"], given["run"], given["best_run"]) == (3, 2, 9)
    miss(api, given)
    again = task(api, **LADDER, **old)
    assert (again["win_in"], again["run"], again["best_run"]) == (2, 0, 9)


@pytest.mark.slow
def test_the_puzzle_of_the_day_is_everyones_and_counts_for_nothing(api):
    given = task(api, puzzle="daily")
    asked = {"width": 15, "height": 15, "k": 5, "win_in": 3, "seed": 20260301}
    assert given["board"] == ok(api.post("/v1/puzzle", json=asked))["board"]
    assert solve(api, given)["run"] is None


@pytest.mark.slow
def test_a_ladder_under_other_rules_stops_at_a_win_in_3(api):
    lengths = []
    for _ in range(6):
        given = task(api, puzzle="ladder", shape="9x9:5", rules="renju")
        lengths.append(given["win_in"])
        assert solve(api, given)["rules"] == "renju"
    assert lengths == [2, 2, 3, 3, 3, 3]


PUZZLE = "puzzle/3x3:3/freestyle/win/2/1"


@pytest.mark.parametrize(
    ("call", "asked", "status", "cause"),
    [
        ("task", {"lesson": "castling"}, 404, "no lesson 'castling'"),
        ("task", {"theme": "pin"}, 404, "no theme 'pin'"),
        ("task", {"lesson": "a", "puzzle": "daily"}, 400, "at most one"),
        ("task", LADDER | {"rules": "renju"}, 400, "k must be 5"),
        ("task", LADDER | {"shape": "20x20:5"}, 400, "to play"),
        ("task", {"puzzle": "weekly"}, 400, "use one of ladder, daily"),
        ("task", {"today": "tomorrow"}, 400, "today"),
        ("task", {"after": "that"}, 400, "not the `id`"),
        ("try", {"task": "", "moves": []}, 400, "not the `id`"),
        ("try", {"task": "puzzle/3x3:3/renju/win/2/1", "moves": []}, 400, "not the `id`"),
        ("try", {"task": "puzzle/9x9:5/renju/win/5/1", "moves": []}, 422, "win in 3, not 5"),
        ("try", {"task": PUZZLE, "moves": [9]}, 422, "off the board"),
        ("try", {"task": PUZZLE, "moves": [0, 1]}, 400, "end with the player's try"),
        ("try", {"task": PUZZLE, "moves": [0] * 5}, 400, "at most 3"),
    ],
)
def test_a_bad_call_is_told_why(api, call, asked, status, cause):
    assert cause in ok(api.post(f"/v1/study/{call}", json=asked), status)["detail"]
