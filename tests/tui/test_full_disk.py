"""Whatever screen is open when the disk fills up, the player is told."""

import sqlite3
from functools import partial

import pytest

from tests.support.api import connect, ok
from tests.support.player import playing
from ttt_tui.service.entries import Join
from ttt_tui.ui.screens.room import RoomScreen


@pytest.fixture
def fill_the_disk(monkeypatch):
    class OnAFullDisk(sqlite3.Connection):
        def execute(self, statement, *values):
            is_a_file = super().execute("PRAGMA database_list").fetchone()[2]
            if is_a_file and statement.startswith(("INSERT", "UPDATE", "CREATE")):
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            return super().execute(statement, *values)

    connect = partial(sqlite3.connect, factory=OnAFullDisk)
    return lambda: monkeypatch.setattr(sqlite3, "connect", connect)


async def is_told_why(player):
    """The notice names a folder, so its lines may break anywhere."""
    await player.until(lambda: "database or disk is full" in player.text.replace("▌ ", ""))


async def shows_the_sign(player):
    await player.until(lambda: "Cannot save" in player.lines[-1] and "Help" in player.lines[-1])


async def test_a_choice_on_another_screen_that_cannot_be_saved_says_so(play, fill_the_disk):
    async with play() as player:
        await player.press("p")
        await player.sees("to play")
        assert "Cannot save" not in player.text
        fill_the_disk()
        player.app.theme = "ttt-light"
        await is_told_why(player)
        await shows_the_sign(player)
        await player.press("escape")
        await shows_the_sign(player)


@pytest.mark.slow
@pytest.mark.parametrize("is_full", [False, True])
async def test_a_seat_is_said_to_be_kept_only_if_it_is(
    data_folder, service_url, fill_the_disk, is_full
):
    with connect(service_url) as host:
        code = ok(host.post("/v1/rooms", json={}), 201)["code"]
    async with playing(data_folder, service_url) as player:
        await player.until_settled()
        if is_full:
            fill_the_disk()
        await player.app.push_screen(RoomScreen(player.session, Join(None, code)))
        await player.sees("X to move")
        if is_full:
            await is_told_why(player)
            await shows_the_sign(player)
        await player.press("q")
        await player.sees("Your seat cannot be saved" if is_full else "Your seat is kept")
        assert ("seat is kept" in player.text) != is_full


@pytest.mark.parametrize("size", [(80, 24), (36, 12)])
async def test_every_screen_keeps_a_sign_up_after_the_warning(play, data_folder, size):
    data_folder.write_text("in the way")
    async with play(size=size) as player:
        await player.sees("Cannot save in")
        player.app.clear_notifications()
        for key in "gewp":
            await player.press(key)
            await shows_the_sign(player)
            assert "Menu" in player.lines[-1]
            await player.press("escape")
