"""The second half of a double tap must not land on whatever has moved under the finger."""

import pytest
from playwright.async_api import expect

from tests.web.tab import PHONE, SMALL_PHONE, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def tap_twice(tab, name, between=None):
    await tab.pass_time(1_000)
    box = await tab.button(name).bounding_box()
    for is_first in True, False:
        await tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await tab.pass_time(150)
        if between and is_first:
            await between()


async def test_retry(visit):
    tab = await visit(SMALL_PHONE)
    await tab.page.route("**/v1/analysis", lambda call: call.abort(), times=1)
    await tab.tap(0)
    await tap_twice(tab, "Retry", between=expect(tab.alert).to_be_hidden)
    await tab.let_computer_move()
    assert sorted((await tab.board()).replace(".", "")) == ["O", "X"]
    await expect(tab.page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("size", [(820, 1180), (390, 844)])
async def test_reset_and_its_answer(visit, size):
    tab = await visit(PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    await tab.play_computer(WIN)
    await tab.press("n")
    await tap_twice(tab, "Reset the score")
    await expect(tab.page.get_by_role("dialog")).to_be_visible()
    assert await tab.page.evaluate("localStorage.length") == 1
    await tap_twice(tab, "Reset")
    await tab.scores()
    assert await tab.board() == "........."


async def test_new_game_with_alternate(visit):
    tab = await visit(PHONE)
    await tab.choice("Alternate").check()
    await tab.page.evaluate("scrollTo(0, 0)")
    await tap_twice(tab, "New game")
    await tab.says("Computer thinking")
