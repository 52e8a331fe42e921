"""What happens around the moves: terms, names, links, offers, clocks and the match."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import msgspec
import pytest

from tests.support.api import DRAW, WON, connect, ok, refusal, serve_in_thread
from tests.support.rooms import a_room, follow, move
from tests.support.service import Service, wait_for
from ttt_shared.wire.rooms import JoinRequest, NewRoom, RoomReply

FIVE = {"width": 15, "height": 15, "k": 5}
BOT_OF_1_1 = Path(__file__).parents[1] / "fixtures" / "room_bot_of_1_1.txt"


def play(host, guest, path, squares):
    return [ok(move((host, guest)[n % 2], path, at)) for n, at in enumerate(squares)][-1]


def is_over(room):
    return room["phase"] == "over"


@pytest.mark.parametrize(
    ("asked", "terms"),
    [
        ({"clock": {"seconds": 60}}, "tic-tac-toe, with 1 minute each"),
        (FIVE | {"rules": "exact"}, "exactly five in a row on 15×15"),
        (
            FIVE | {"rules": "renju", "clock": {"seconds": 330, "increment": 3}},
            "five in a row on 15×15, by renju rules, "
            "with 5 minutes 30 seconds each plus 3 seconds a move",
        ),
    ],
)
def test_other_terms_must_be_accepted_even_before_the_room_is_full(service_url, asked, terms):
    with a_room(service_url, **asked) as (_, guest, path), connect(service_url) as third:
        assert terms in refusal(third.post(f"{path}/join"), 409, "terms_not_accepted")
        refusal(third.post(f"{path}/join", json={"accepts_terms": True}), 409, "room_full")
        assert ok(third.get(path))["invitation"] == f"Ada invites you to play {terms}."
        assert ok(guest.post(f"{path}/join"))["you"] == "O"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"clock": {"seconds": 0}}, "clock.seconds"),
        ({"clock": {"seconds": 7201}}, "clock.seconds"),
        ({"clock": {"seconds": 60, "increment": -1}}, "clock.increment"),
        ({"clock": {"minutes": 5}}, "minutes"),
        ({"rules": "renju"}, "k must be 5"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(api, asked, cause):
    assert cause in refusal(api.post("/v1/rooms", json=asked), 400, "bad_request")


def test_a_plain_room_is_asked_for_with_no_field_that_release_1_1_lacks():
    assert msgspec.to_builtins(NewRoom(width=15, height=15, k=5)) == FIVE
    assert msgspec.to_builtins(JoinRequest(name="Bo")) == {"name": "Bo"}


def test_renju_forbids_a_double_three_to_whoever_moves_first(service_url):
    opening = ["g8", "a1", "i8", "a3", "h7", "a5", "h9", "a7"]
    with a_room(service_url, rules="renju", **FIVE) as (host, guest, path):
        for first, second in (host, guest), (guest, host):
            room = play(first, second, path, opening)
            assert room["forbidden"] == [7 * 15 + 7]
            assert "h8 is forbidden" in refusal(move(first, path, "h8"), 422, "illegal_move")
            assert msgspec.convert(room, RoomReply).replay().rules == "renju"
            for client, call in (host, "resign"), (host, "rematch"), (guest, "rematch"):
                ok(client.post(f"{path}/{call}"))


def test_six_in_a_row_does_not_win_exactly_five(service_url):
    moves = ["a1", "a3", "b1", "c3", "c1", "e3", "e1", "g3", "f1", "i3", "d1"]
    with a_room(service_url, rules="exact", **FIVE) as room:
        assert play(*room, moves)["phase"] == "playing"


def test_a_name_is_given_changed_and_removed_at_any_time(service_url):
    with a_room(service_url) as (_, guest, path), connect(service_url) as third:
        for name, shown in (" Bob ", "Bob"), (None, None), ("\u200bCy", "\u200bCy"):
            room = ok(guest.post(f"{path}/name", json={"name": name}))
            assert room["players"]["O"]["name"] == shown
        refusal(guest.post(f"{path}/name", json={"name": "\x1b[2J"}), 400, "bad_request")
        refusal(third.post(f"{path}/name", json={"name": "Di"}), 403, "not_seated")


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \ufeff", "\ufe0f\u00a0\u2060"])
def test_a_name_that_shows_nothing_is_no_name(api, name):
    room = ok(api.post("/v1/rooms", json={"name": name}), 201)
    assert room["players"]["X"]["name"] is None
    assert room["invitation"] == "You are invited to play tic-tac-toe."


@pytest.mark.parametrize(
    "path",
    ["/ACD347", "/acd-347", "/ACD347.", "/ACD347)", "/ACD347/", "/ACD347?utm=x", "/%23ACD347"],
)
def test_a_link_without_its_hash_leads_to_the_room(api, service_url, path):
    assert str(api.get(path).next_request.url) == f"{service_url}/#ACD347"


def test_a_mistyped_code_leads_only_a_browser_to_the_page(api):
    refusal(api.get("/ACD34"), 404, "not_found")
    refusal(api.post("/ACD347"), 404, "not_found")
    assert api.get("/ACD34", headers={"Accept": "text/html"}).headers["location"] == "./#ACD34"


def test_only_a_change_to_the_game_makes_a_move_stale(service_url):
    with a_room(service_url) as (host, guest, path):
        ok(guest.post(f"{path}/name", json={"name": "Bob"}))
        ok(guest.post(f"{path}/draw"))
        ok(guest.post(f"{path}/leave"))
        room = ok(host.post(f"{path}/moves", json={"move": 4, "version": 2}))
        assert (room["moves"], room["players"]["O"]["offers_draw"]) == ([4], False)
        for version in room["version"] - 1, room["version"] + 9:
            refusal(guest.post(f"{path}/moves", json={"move": 0, "version": version}), 409, "stale")


@pytest.mark.parametrize("call", ["resign", "draw", "decline"])
def test_a_call_that_crosses_with_the_winning_move_gets_the_result(service_url, call):
    with a_room(service_url) as (host, guest, path):
        seen = play(host, guest, path, WON[:-1])["version"]
        ok(move(host, path, WON[-1]))
        room = ok(guest.post(f"{path}/{call}", json={"version": seen}))
        assert (room["won_by"], room["ended_by"], room["resigned"]) == ("X", "line", None)
        assert room["ending"] == {"headline": "Ada wins", "reason": "Ada made three in a row."}
        assert room["players"]["X"]["wins"] == 1


def test_the_match_is_kept_with_how_each_game_ended(records_url):
    with a_room(records_url) as (host, guest, path):

        def again():
            ok(host.post(f"{path}/rematch"))
            ok(guest.post(f"{path}/rematch"))

        play(host, guest, path, DRAW)
        again()
        play(guest, host, path, WON)
        again()
        assert ok(host.post(f"{path}/draw"))["players"]["X"]["offers_draw"]
        assert not ok(guest.post(f"{path}/decline"))["players"]["X"]["offers_draw"]
        refusal(host.post(f"{path}/draw"), 409, "no_more_offers")
        ok(guest.post(f"{path}/draw"))
        assert ok(host.post(f"{path}/draw"))["draws"] == 2
        again()
        ok(guest.post(f"{path}/resign"))
        games = ok(host.get(f"{path}/games"))["games"]
    assert [tuple(game.values())[:-1] for game in games] == [
        (1, "X", DRAW, None, "full_board"),
        (2, "O", WON, "O", "line"),
        (3, "X", [], None, "agreement"),
        (4, "O", [], "X", "resignation"),
    ]
    assert games[-1]["ending"] == {"headline": "You win", "reason": "Bo resigned."}


def test_a_first_offer_and_an_acceptance_pass_the_write_limit(sqlite_url):
    with serve_in_thread(sqlite_url, write_rate=2) as url, a_room(url) as (host, guest, path):
        ok(host.post(f"{path}/draw"))
        ok(guest.post(f"{path}/decline"))
        ok(move(host, path, 4))
        refusal(host.post(f"{path}/draw"), 429, "rate_limited")
        ok(guest.post(f"{path}/draw"))
        assert ok(host.post(f"{path}/draw"))["ended_by"] == "agreement"


@pytest.mark.slow
def test_a_flag_reaches_players_on_two_processes_and_a_racing_move_gives_one_result(
    empty_database, data_folder
):
    def race(seconds):
        with a_room(*urls, clock={"seconds": 1}) as (host, guest, path):
            version = ok(move(host, path, 4))["version"]
            hearing = [threads.submit(follow, each, path, is_over) for each in (host, guest)]
            reply = None
            if seconds:
                wait_for(
                    lambda: ok(guest.get(path))["players"]["O"]["time_left_ms"] <= seconds * 1e3
                )
                reply = guest.post(f"{path}/moves", json={"move": 0, "version": version})
            ends = [each.result()[-1] for each in hearing]
        # If O's move was in time, it is X's flag that falls.
        expected = ([4, 0], "O") if reply and reply.is_success else ([4], "X")
        for room in ends:
            assert (room["moves"], room["won_by"], room["ended_by"]) == (*expected, "time")
            assert sum(player["wins"] for player in room["players"].values()) == 1
        if reply and not reply.is_success:
            refusal(reply, 409, "wrong_phase")

    with ExitStack() as stack:
        started = [Service(data_folder, TTT_DATABASE_URL=empty_database) for _ in range(2)]
        urls = [stack.enter_context(service).url for service in started]
        threads = stack.enter_context(ThreadPoolExecutor())
        for seconds in None, 0.5, 0.04, 0.02, 0.001:
            race(seconds)


def test_a_clock_runs_on_while_the_service_is_down(sqlite_url):
    with serve_in_thread(sqlite_url) as url, a_room(url, clock={"seconds": 1}) as (host, _, path):
        assert ok(move(host, path, 4))["clock_runs_for"] == "O"
    with serve_in_thread(sqlite_url) as url, connect(url) as watcher:
        room = wait_for(lambda: is_over(room := ok(watcher.get(path))) and room)
    assert room["ending"] == {"headline": "Ada wins", "reason": "Bo ran out of time."}


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["release 1.1", "the manual"])
def test_a_bot_finishes_a_game_with_a_restless_host(api, service_url, origin):
    manual = (Path(__file__).parents[2] / "docs" / "api-rooms.md").read_text()
    (source,) = re.findall(r"```py\n(.*?)```", manual, re.DOTALL)
    if origin == "release 1.1":
        source = BOT_OF_1_1.read_text()
    code = ok(api.post("/v1/rooms"), 201)["code"]
    path, command = f"/v1/rooms/{code}", [sys.executable, "-c", source, f"{service_url}/#{code}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            room = follow(api, path, lambda room: room["players"]["O"])[-1]
            while not is_over(room):
                ok(move(api, path, room["board"].index(".")))
                ok(api.post(f"{path}/name", json={"name": f"Ada {room['version']}"}))
                api.post(f"{path}/draw")  # the bot may have won by now
                ok(api.post(f"{path}/leave"))
                if not room["moves"]:
                    with connect(service_url) as watcher:
                        follow(watcher, path, lambda room: not room["players"]["X"]["present"])
                room = follow(api, path, lambda room: room["to_move"] != "O")[-1]
            assert bot.communicate(timeout=30)[0] == "Winner: O\n"
        finally:
            bot.kill()
