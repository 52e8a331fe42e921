"""The second half of a double tap must not land on whatever has moved under the finger."""

import pytest
from playwright.async_api import expect

from tests.web.tab import DOUBLE_TAP_MS, PAUSE_MS, PHONE, SMALL_PHONE, WIN, phone

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("milliseconds", [150, 500, 1_000])
async def test_retry(visit, milliseconds):
    tab = await visit(SMALL_PHONE)
    await tab.page.route("**/v1/move", lambda call: call.abort(), times=1)
    await tab.tap(0)
    await tab.tap_twice("Retry", milliseconds, between=expect(tab.alert).to_be_hidden)
    await tab.pass_time(PAUSE_MS)
    await tab.says("Your turn (X)")
    assert sorted((await tab.board()).replace(".", "")) == ["O", "X"]
    if milliseconds < DOUBLE_TAP_MS:
        await expect(tab.page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("moves", [WIN[:3], WIN], ids=["in play", "finished"])
async def test_undo_takes_back_a_move_for_each_tap(visit, moves):
    tab = await visit(PHONE)
    await tab.press("m")
    await tab.play_both_sides(moves)
    await tab.tap_twice("Undo", 200)
    assert len((await tab.board()).replace(".", "")) == len(moves) - 2


@pytest.mark.parametrize("size", [(820, 1180), (390, 844)])
async def test_reset_and_its_answer(visit, size):
    tab = await visit(phone(*size))
    await tab.play_computer(WIN)
    await tab.press("n")
    await tab.tap_twice("Reset the score")
    await expect(tab.page.get_by_role("dialog")).to_be_visible()
    assert any(key.startswith("ttt.score.") for key in await tab.stored())
    await tab.tap_twice("Reset")
    await tab.scores()
    assert await tab.board() == "........."


async def test_new_game_with_alternate(visit):
    tab = await visit(PHONE)
    await tab.choice("Alternate").check()
    await tab.page.evaluate("scrollTo(0, 0)")
    await tab.tap_twice("New game")
    await tab.says("Computer thinking")
