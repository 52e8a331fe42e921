"""A friend at another browser, or in a terminal."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.tui import on_a_terminal
from tests.web.tab import LAPTOP, SMALL_PHONE, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLAIN_HTTP = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;"
NAME = "<b>Ada</b> & co"


async def test_two_browsers_play_a_match_through_a_reload_and_an_outage(visit):
    ada = await visit(LAPTOP, before_load=PLAIN_HTTP)
    await ada.choose_board("15x15:5")
    link = await ada.host(NAME)
    await ada.use("Copy link")
    await ada.says("Waiting for a friend", "The link is copied")
    friend = await visit(SMALL_PHONE, url=link, before_load=PLAIN_HTTP)
    await friend.says(f"{NAME} to move")
    for column in "hijk":
        await ada.place(f"{column}8")
        if column == "i":
            await friend.page.reload()
        await friend.says("Your turn (O)", f"{NAME} played {column}8")
        await friend.place(f"{column}9")
    await ada.says("Your turn (X)")

    await ada.page.route("**/v1/rooms/**", lambda call: call.abort())
    await ada.place("l8")
    await ada.says("You win", "The connection is lost. Reconnecting…")
    await ada.page.unroute("**/v1/rooms/**")
    await ada.pass_time(1_000)
    await ada.says("You win", "X completes a row")
    await friend.says(f"{NAME} wins")

    watcher = await visit(url=link)
    await watcher.says(f"{NAME} wins", "You are watching")
    await friend.use("Rematch")
    await ada.says("You win", "O wants a rematch")
    await friend.use("Review")
    await ada.use("Rematch")
    await friend.says("Your turn (O)")
    await ada.press("x")
    await ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await friend.says("You win", f"{NAME} resigned")
    score = watcher.page.get_by_role("region", name="Score")
    await expect(score).to_contain_text(f"{NAME} (X) 1 Friend (O) 1 Drawn 0")


async def test_a_browser_plays_the_terminal(visit, data_folder):
    tab = await visit(SMALL_PHONE)
    with on_a_terminal(data_folder, "join", await tab.host(NAME), "--name", "Bo") as terminal:
        for place, index in enumerate(WIN):
            if place % 2:
                await asyncio.to_thread(terminal.sees, "Your turn (O)")
                terminal.child.send(str(index + 1))
                await expect(tab.squares.nth(index)).to_have_attribute("data-mark", "O")
                await asyncio.to_thread(terminal.sees, f"{NAME} to move")
            else:
                await tab.says("Your turn (X)")
                await tab.pass_time(1_000)
                await tab.tap(index)
        await tab.says("You win")
        await asyncio.to_thread(terminal.sees, f"{NAME} wins")


async def test_a_wrong_link_says_what_to_do_and_leaving_returns_to_the_game(tab, service_url):
    await tab.play_computer((0, 4))
    await tab.page.goto(f"{service_url}/#aaa-aaa")
    await expect(tab.alert).to_contain_text("has no room AAAAAA. Check the link")
    await tab.use("Leave")
    await tab.says("Your turn (X)")
    assert await tab.board() == "X...O...."
