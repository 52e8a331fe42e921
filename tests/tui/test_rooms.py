"""Playing a friend, from two screens."""

from contextlib import asynccontextmanager

import httpx
import pytest
import respx

from tests.support.api import connect, ok
from tests.support.player import playing
from ttt_shared import Shape
from ttt_tui import room
from ttt_tui.service.entries import Host, Join
from ttt_tui.ui.screens import room as room_screen
from ttt_tui.ui.screens.room import RoomScreen

NAME = "[b]Bo[/] $x"


@pytest.fixture
def enter(data_folder, service_url):
    return lambda entry: playing(data_folder, service_url, screen=lambda s: RoomScreen(s, entry))


@asynccontextmanager
async def with_a_guest(player, service_url):
    """A friend who plays by the API. Yields a function that makes one of their calls."""
    await player.sees("Waiting for a friend")
    path = f"/v1/rooms/{player.app.screen.room_session.room.code}"
    with connect(service_url) as guest:
        ok(guest.post(f"{path}/join", json={"name": NAME}))
        await player.sees("Your turn (X)", f"{NAME} (O)")

        async def call(name, **fields):
            await player.until(lambda: ok(guest.get(path))["to_move"] != "X" or name != "moves")
            ok(
                guest.post(
                    f"{path}/{name}", json={"version": ok(guest.get(path))["version"], **fields}
                )
            )

        yield call


@pytest.mark.slow
async def test_a_host_invites_plays_resigns_reviews_and_has_a_rematch(data_folder, service_url):
    async with playing(data_folder, service_url) as player:
        await player.press("o")
        await player.click("optional")
        await player.press(*"Ada", "enter")
        await player.sees(f"{service_url}/#", "only on this machine")
        assert "█" not in player.text  # no phone could follow a QR code of that link
        async with with_a_guest(player, service_url) as friend:
            assert "Send the link" not in player.text
            for key in "ivue":
                await player.press(key)
                await player.sees("off in a game with a friend")
            await player.press("5", "1")
            await player.sees(f"{NAME} to move")
            await friend("moves", move=0)
            await player.sees("Your turn (X)", "played top left")
            await player.press("q")
            await player.sees("The game is still on")
            await player.press("n", "x", "y")
            await player.sees(f"{NAME} wins", "You resigned", "O won 1")
            await player.press("n", "r")
            await player.sees("Review", "no mistakes")
            await friend("rematch")
            await player.sees(f"{NAME} to move", "Ada (X)")
        assert not player.session.score.total()


@pytest.mark.slow
async def test_each_takes_back_their_own_seat_from_one_folder_and_a_third_may_watch(
    enter, tmp_path, service_url
):
    async with enter(Host("Ada")) as host:
        await host.sees("Waiting for a friend")
        link = host.app.screen.room_session.link
    for entry, says in (
        (Join.parse(link, "Bo"), "Ada to move"),
        (Host(None), "Your turn (X)"),
        (Join.parse(link[-6:].lower()), "Bo (O)"),
    ):
        async with enter(entry) as player:
            await player.sees(says)
            assert player.app.screen.room_session.room.you == (
                "X" if isinstance(entry, Host) else "O"
            )
    async with playing(tmp_path / "third", service_url) as third:
        await third.press("o")
        await third.click("their link")
        await third.paste(link)
        await third.press("enter")
        await third.click("Watch (y)")
        await third.sees("You are watching", "Ada to move")
        await third.press("n")
        await third.sees("The game is still on")


@pytest.mark.slow
async def test_a_game_resigned_before_any_move_has_nothing_to_review(enter, service_url):
    async with enter(Host(None)) as player, with_a_guest(player, service_url):
        await player.press("r")
        await player.sees("Finish the game first")
        await player.press("x", "y")
        await player.sees("You resigned")
        await player.press("r")
        await player.sees("no moves to review")
        assert "Press r to review" not in player.text


async def test_a_wrong_code_says_what_to_do(enter):
    async with enter(Join.parse("AAA-AAA")) as player:
        await player.sees("There is no room AAAAAA", "ask for the whole link")
        await player.press("escape", "o", "tab", "x", "enter")
        await player.sees("To join, give the whole link")


@pytest.mark.slow
async def test_it_reconnects_by_itself_and_rings_after_a_long_wait(
    data_folder, service_url, monkeypatch
):
    monkeypatch.setattr(room, "_RECONNECT_SECONDS", 0.01)
    monkeypatch.setattr(room, "_TRIES", 10_000)  # so that a slow machine outlasts the outage
    monkeypatch.setattr(room_screen, "_LONG_WAIT_SECONDS", 0)
    async with (
        playing(data_folder, service_url, screen=lambda s: RoomScreen(s, Host(None))) as player,
        with_a_guest(player, service_url) as friend,
    ):
        rings = []
        player.app.bell = lambda: rings.append(True)
        with respx.mock() as outage:
            outage.route().mock(side_effect=httpx.ConnectError("down"))
            await player.press("5")
            await player.sees("The connection is lost", "Sending centre")
            assert "□" in player.square(4)
            await player.press("i")  # its remark must not hide the outage
            await player.sees("The connection is lost")
        await friend("moves", move=0)
        await player.sees("Your turn (X)", "played top left")
        assert rings == [True]


@pytest.mark.slow
async def test_hosting_again_returns_to_a_game_that_is_on_whatever_the_board(enter, service_url):
    async with enter(Host(None, Shape(4, 4, 4))) as player, with_a_guest(player, service_url):
        await player.press("escape", "y", "o", "enter")
        await player.sees("Your turn (X)", f"{NAME} (O)", "4×4")
        await player.command("Quit (q)", by_mouse=True)
        await player.sees("The game is still on")
