"""All that happens around the moves in a room: terms, names, presence, clocks, draws, outages."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import httpx
import msgspec
import pytest

from tests.support.api import connect, ok
from tests.support.player import playing
from tests.support.relay import changed
from tests.support.service import Service
from ttt_shared.wire.rooms import Clock
from ttt_tui import room
from ttt_tui.local.last_room import LastRoom, last_room, set_last_room
from ttt_tui.match import Mode
from ttt_tui.service.client import Client
from ttt_tui.service.entries import Host, Join, read_clock
from ttt_tui.ui.screens.room import RoomScreen

SERVICE = "http://host.invalid:8033"


class Friend:
    """Plays by the API, at the service itself."""

    def __init__(self, client):
        self.client = client

    def host(self, **terms):
        self.code = ok(self.client.post("/v1/rooms", json={"name": "Bo", **terms}), 201)["code"]
        return self.code

    async def join(self, player):
        await player.sees("Waiting for a friend")
        self.code = player.app.screen.room_session.room.code
        self.call("join", name="Bo", accepts_terms=True)
        await player.sees("Your turn (X)")

    @property
    def room(self):
        return ok(self.client.get(f"/v1/rooms/{self.code}"))

    def call(self, call, /, **fields):
        return ok(self.client.post(f"/v1/rooms/{self.code}/{call}", json=fields))

    def move(self, square):
        self.call("moves", move=square, version=self.room["version"])


@pytest.fixture
def friend(service_url):
    with connect(service_url) as client:
        yield Friend(client)


@pytest.fixture
def enter(play):
    return lambda entry: play(screen=lambda session: RoomScreen(session, entry))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{SERVICE}/#ACDEFG{tail}" for tail in ("", ".", ")", "/", "?utm=x", "!!", "”")),
        *(f"{SERVICE}{path}" for path in ("/ACDEFG", "/acdefg.", "/ACDEFG/", "/?utm=x#ACD-EFG")),
        f"Fancy a game? ({SERVICE}/#ACDEFG). See you there",
        f"<{SERVICE}/#ACDEFG>",
        f"[my room]({SERVICE}/#ACDEFG)",
        "“host.invalid:8033/#ACD EFG”",
    ],
)
def test_a_link_is_found_as_people_send_it(text):
    entry = Join.parse(text)
    assert (entry.code, entry.address.url) == ("ACDEFG", SERVICE)


@pytest.mark.parametrize("text", ["ACDEFG.", " acd-efg ", "#ACDEFG", "(ACD EFG)"])
def test_a_bare_code_names_no_service(text):
    assert Join.parse(text) == Join(None, "ACDEFG")


@pytest.mark.parametrize("text", ["", SERVICE, f"{SERVICE}/#ACDEF", f"{SERVICE}/#ACDEFGHJ"])
def test_what_is_no_link_is_refused(text):
    with pytest.raises(ValueError, match="whole link"):
        Join.parse(text)


def test_a_link_in_too_long_a_text_is_refused():
    link = f"{SERVICE}/#ACDEFG"
    assert Join.parse(link.rjust(1_000)).code == "ACDEFG"
    with pytest.raises(ValueError, match="at most 1,000 characters"):
        Join.parse(link.rjust(10_000, "x"))


def test_a_clock_is_minutes_and_seconds():
    clocks = [read_clock(text) for text in ("5+3", " 10 ", "0.5 + 0")]
    assert clocks == [Clock(300, 3), Clock(600), Clock(30)]
    for text in "0+3", "121", "5+601", "5:00", "nan":
        with pytest.raises(ValueError, match="minutes"):
            read_clock(text)


async def test_a_host_chooses_the_terms_though_an_old_code_is_in_the_field(play, friend):
    async with play() as player:
        await player.press("o")
        await player.click("their link")
        await player.paste("ACDEFG.")
        await player.click("3 in a row ▾")
        await player.click("15×15, renju")
        await player.click("none, or")
        await player.press(*"5+x", "enter")
        await player.sees("For a clock, write minutes")
        await player.press("backspace", "3")
        await player.click("Host a room")
        await player.sees("by renju rules", "5 minutes each")
        await friend.join(player)
        await player.sees("You 5:00", "Bo 5:00", "Bo (here)")
        assert (friend.room["rules"], friend.room["clock"]["increment"]) == ("renju", 3)


async def test_terms_are_shown_before_a_seat_is_taken_and_a_name_can_always_change(enter, friend):
    code = friend.host(clock={"seconds": 600})
    async with enter(Join(None, code)) as player:
        await player.sees("Bo invites you", "with 10")
        await player.press("escape")
        await player.sees("Your turn (X)", "vs Computer")
    assert friend.room["players"]["O"] is None
    async with enter(Join("\u3164", code)) as player:
        await player.click(" Join ")
        await player.sees("Bo to move", "You (O)")
    async with enter(Join("Cy", code)) as player:
        await player.sees("Cy (O)")
        await player.press("m", *"[b]Di", "enter")
        await player.sees("[b]Di (O)")
    assert friend.room["players"]["O"]["name"] == "[b]Di"


async def test_draws_are_offered_declined_and_accepted_and_the_match_is_kept(enter, friend):
    async with enter(Host("Ada")) as player:
        await friend.join(player)
        await player.press("5", "d")
        await player.sees("You have offered a draw", "Bo to move")
        friend.call("decline")
        await player.sees("Bo declined the draw")
        friend.call("draw")
        await player.click("Decline")
        await player.until(lambda: not friend.room["players"]["O"]["offers_draw"])
        friend.move(0)
        friend.call("draw")
        await player.sees("Bo offers a draw")
        await player.press("d")
        await player.sees("It's a draw", "Drawn 1")
        await player.press("r")
        await player.sees("Review")
        friend.call("rematch")
        await player.sees("Bo wants a rematch")
        await player.press("escape", "n")
        await player.sees("Bo to move")
        await player.press("g")
        await player.click("Game 1: It's a draw")
        await player.sees("Review", "/2")


@pytest.mark.slow
async def test_leaving_and_returning_are_seen_and_the_play_screen_has_the_way_back(
    tmp_path, service_url
):
    async with playing(
        tmp_path / "a", service_url, screen=lambda s: RoomScreen(s, Host("Ada"))
    ) as ada:
        await ada.sees("Waiting for a friend")
        entry = Join.parse(ada.app.screen.room_session.link, "Bo")
        async with playing(tmp_path / "b", None, screen=lambda s: RoomScreen(s, entry)) as bo:
            await bo.sees("Ada to move")
        await ada.sees("Bo has left", "Bo (away)")
        async with playing(tmp_path / "b", None, mode=Mode.TWO_PLAYERS) as bo:
            await bo.click("Back to your room")
            await bo.sees("Ada to move", "Bo (O)")
            await ada.sees("Bo is back")
            await bo.press("x", "y")
            await bo.sees("Ada wins")
            await bo.press("escape")
            await bo.until(lambda: "2 Players" in bo.text and "Back to your room" not in bo.text)
            await bo.press("o")
            await bo.click("Back to your room")
            await bo.sees("Ada wins")


@pytest.mark.parametrize("is_host", [True, False])
async def test_a_room_that_has_gone_says_so_and_is_offered_no_more(play, relay, is_host):
    async with play() as player:
        last = LastRoom("ACDEFG", relay.url, is_host, False, False, datetime.now(UTC))
        set_last_room(player.session.store.preferences, last)
    async with play() as player:
        await player.click("Back to your room")
        await player.sees("Your room, ACDEFG, has gone", "vs Computer")
        await player.until(lambda: "Back to your room" not in player.text)
        await player.press("o")
        await player.sees("Host a room")
        assert "Back to your room" not in player.text


async def test_a_room_out_of_reach_leaves_the_play_screen_but_is_not_forgotten(
    play, enter, friend, relay
):
    code = friend.host()
    async with enter(Join(None, code)) as player:
        await player.sees("Bo to move")
    relay.faults[f"/v1/rooms/{code}"] = httpx.ConnectError("down")
    async with play() as player:
        await player.click("Back to your room")
        await player.sees("Retry")
        await player.press("escape")
        await player.until(lambda: "vs Computer" in player.text and "your room" not in player.text)
        relay.faults.clear()
        await player.press("o")
        await player.click("Back to your room")
        await player.sees("Bo to move")


async def test_looking_for_a_room_on_the_wrong_service_does_not_forget_it(play, enter):
    last = LastRoom("ACDEFG", SERVICE, False, False, False, datetime.now(UTC))
    async with play() as player:
        set_last_room(player.session.store.preferences, last)
    async with enter(Join(None, "ACDEFG")) as player:
        await player.sees("There is no room ACDEFG")
        assert last_room(player.session.store.preferences) == last


async def test_a_guest_without_a_name_can_just_type_one_and_it_is_kept(enter, friend):
    async with enter(Join(None, friend.host(clock={"seconds": 600}))) as player:
        await player.sees("Bo invites you")
        assert "Connecting" not in player.text
        assert "or more in a row" not in player.text  # tic-tac-toe needs no explaining
        await player.press(*"Cy", "enter")
        await player.sees("Cy (O)")
        assert player.session.store.preferences.get("name") == "Cy"


async def test_a_watcher_can_tell_the_clocks_of_nameless_players_apart(enter, friend, service_url):
    code = friend.host(name=None, clock={"seconds": 600})
    with connect(service_url) as other:
        ok(other.post(f"/v1/rooms/{code}/join", json={"accepts_terms": True}))
    async with enter(Join(None, code)) as player:
        await player.sees("Both seats are taken")
        await player.press("y")
        await player.sees("X 10:00", "O 10:00")


async def test_a_clock_at_zero_warns_but_only_the_service_ends_the_game(enter, friend, relay):
    async with enter(Host("Ada", clock=Clock(600))) as player:
        await friend.join(player)
        await player.press("5")
        await player.sees("Bo to move")
        rings = []
        player.app.bell = lambda: rings.append(True)
        nearly_out = changed(lambda room: room["players"]["X"].update(time_left_ms=1))
        relay.faults[f"/v1/rooms/{friend.code}"] = nearly_out
        friend.move(0)
        await player.sees("Ada 0:00 low!", "Your turn (X)")
        await player.until(lambda: rings)


@pytest.mark.parametrize(("keys", "what"), [("5", "move, centre,"), ("xy", "resignation")])
async def test_what_could_not_be_sent_is_not_shown_as_done(
    enter, friend, relay, monkeypatch, keys, what
):
    monkeypatch.setattr(room, "_RECONNECT_SECONDS", 0.01)
    async with enter(Host(None)) as player:
        await friend.join(player)
        for call in "moves", "resign":
            relay.faults[f"/v1/rooms/{friend.code}/{call}"] = httpx.ConnectError("down")
        boards = set()
        await player.press(*keys)
        await player.until(
            lambda: boards.add(player.app.screen.game.moves) or "sent" in player.text
        )
        await player.sees(f"Your {what} could not be sent", "Your turn (X)")
        assert boards == {()}
        relay.faults.clear()
        await player.press("5")
        await player.sees("Bo to move")
        assert "could not" not in player.text


@pytest.mark.parametrize("is_seen", [True, False])
async def test_resigning_just_after_the_friend_has_won_shows_the_result(
    enter, friend, relay, is_seen
):
    async with enter(Host(None)) as player:
        await friend.join(player)
        for mine, theirs in ("1", 3), ("2", 4), ("9", None):
            await player.sees("Your turn")
            await player.press(mine)
            await player.sees("Bo to move")
            if theirs:
                friend.move(theirs)
        await player.press("x")
        if not is_seen:
            relay.faults[f"/v1/rooms/{friend.code}"] = httpx.ConnectError("down")
            await player.until(lambda: not player.app.screen_stack[1].room_session.is_connected)
        friend.move(5)
        if not is_seen:
            await player.press("y")
        await player.sees("Bo wins")
        await player.until(lambda: "Resign this game" not in player.text)
        assert "says" not in player.text


@pytest.mark.slow
async def test_a_restored_backup_shows_the_room_as_it_is(data_folder, tmp_path, monkeypatch):
    waits, read = [], Client.room

    def read_and_note(client, key, code, after=None):
        waits.append(after)
        return read(client, key, code, after)

    monkeypatch.setattr(Client, "room", read_and_note)

    def copy(source, target):
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
            one.backup(other)

    database, backup = tmp_path / "service" / "games.sqlite3", tmp_path / "backup"
    with Service(database.parent) as service, connect(service.url) as client:
        friend = Friend(client)
        async with playing(
            data_folder, service.url, screen=lambda s: RoomScreen(s, Host(None))
        ) as player:
            await friend.join(player)
            copy(database, backup)
            await player.press("5")
            await player.sees("Bo to move")
            await player.until(lambda: waits[-1] == friend.room["version"])
            await player.pause()
            service.stop()  # this blocks, so the player sleeps through the restart, as a laptop may
            copy(backup, database)
            with Service(database.parent, port=service.port):
                await player.sees("Your turn (X)")
                assert player.app.screen.game.moves == ()
                await player.press("1")
                await player.sees("Bo to move")
                assert friend.room["moves"] == [0]


async def test_a_room_restored_to_the_very_version_on_screen_is_read_again(enter, friend, relay):
    async with enter(Host(None)) as player:
        await friend.join(player)
        backup = player.app.screen.room_session.room
        await player.press("5")
        await player.sees("Bo to move")
        shown = player.app.screen.room_session.room
        last_words = [shown]  # a service that stops ends each wait, with no news

        async def restarted(request):
            room = msgspec.structs.replace(backup, version=shown.version)
            if "after" in request.url.params:
                room = last_words.pop() if last_words else await asyncio.Future()
            return httpx.Response(200, content=msgspec.json.encode(room))

        relay.forward = restarted
        await player.sees("Your turn (X)")
        assert player.app.screen.game.moves == ()


async def test_a_service_of_1_1_has_plain_rooms_and_says_that_the_rest_is_newer(
    enter, friend, relay
):
    relay.act_as_release("1.1")
    async with enter(Host("Ada", clock=Clock(60))) as player:
        await player.sees("too old for clocks")
    async with enter(Host("Ada")) as player:
        await friend.join(player)
        await player.press("d")
        await player.sees("too old for clocks, draw offers")
        friend.call("resign")
        await player.sees("You win", "Bo resigned")
