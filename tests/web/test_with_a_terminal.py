"""A terminal and a browser play a match."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.tui import on_a_terminal

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_match_on_a_clock_from_names_to_a_review(visit, data_folder, service_url):
    flags = ["--name", "Ada", "--clock", "0.25+2", "--url", service_url]
    with on_a_terminal(data_folder, "host", *flags) as ada:

        async def ada_sees(*words):
            await asyncio.to_thread(ada.sees, *words)

        await ada_sees("Waiting for a friend")
        link = re.search(r"http://\S+#\w{6}", ada.read())[0]
        bo = await visit(url=f"{link}.")
        await bo.page.clock.resume()
        await expect(bo.page.get_by_text("Ada invites you")).to_be_visible()
        await bo.join("Bo")
        await ada_sees("Ada (X) vs Bo (O)", "Ada 0:15", "Bo 0:15")

        ada.child.send("d")  # before the clocks start, so that a slow machine does no harm
        await bo.use("Decline")
        await ada_sees("Bo declined the draw")
        ada.child.send("5")
        await bo.says("Your turn (O)")
        await ada_sees("You win", "Bo ran out of time", "Bo 0:00")
        await bo.says("Ada wins", "You ran out of time.")

        await bo.use("Rematch")
        await ada_sees("Bo wants a")
        ada.child.send("n")
        await bo.says("Your turn (O)")
        await ada_sees("Bo to move", "X won 1")

        await bo.review_room_game(1)
        ada.child.send("g")
        await ada_sees("Game 1: You win")
        ada.child.send("\r")
        await ada_sees("Review", "1/1", "no mistakes")
