"""Each view has an address, so Back, Forward and a reload do what they do on any site."""

import pytest
from playwright.async_api import expect

from tests.web.tab import LOSS, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_review_and_its_game_outlast_a_reload_back_and_forward(tab, service_url):
    await tab.play_computer(LOSS)
    await tab.use("Review")
    await expect(tab.status).to_contain_text("Move 5, your")
    assert tab.page.url == f"{service_url}/#/review/3x3:3/X/a1-a2-b1-b2-c3-c2?you=X"
    await tab.press(",", ",", ",", ",")
    await tab.page.reload()
    await expect(tab.status).to_contain_text("Move 1, your")

    for back in tab.page.go_back, lambda: tab.use("Back"):
        await back()
        await tab.says("Computer wins")
        await tab.scores(lost=1)
        await tab.page.go_forward()
        await expect(tab.status).to_contain_text("Move 1, your")


async def test_a_reviews_link_opens_in_another_browser(visit, service_url):
    tab = await visit(url=f"{service_url}/#/review/4x3%3A3/O/a1-a2-b1-b2-c1?utm=x")
    await expect(tab.page.get_by_role("slider")).to_be_visible()
    await tab.press(*"....")
    await expect(tab.status).to_contain_text("Move 5, O's")
    assert await tab.board() == "OOO.XX......"
    await tab.use("Back")
    await tab.says("Your turn (X)")


@pytest.mark.parametrize(
    "address",
    ["review/3x3:3/X/a1-a1", "review/3x3:3/X/a1-d1", "review/3x3:3/X", "puzzles/99x99:5", "what"],
)
async def test_an_address_that_cannot_be_read_says_so_and_keeps_the_game(tab, service_url, address):
    await tab.press("m", "5")
    await tab.page.goto(f"{service_url}/#/{address}")
    await tab.says("O to move", "That link is cut short or mistyped")


async def test_puzzles_keep_their_board_and_their_puzzle(visit):
    tab = await visit()
    await tab.press("m", "5", "p")
    await tab.choose_board("9x9:5")
    await expect(tab.status).to_contain_text("to win in")
    puzzle = await tab.board()
    assert len(puzzle) == 81

    await tab.page.reload()
    assert await tab.board() == puzzle
    await tab.page.go_back()
    await tab.says("O to move")
    await tab.page.go_forward()
    await expect(tab.status).to_contain_text("to win in")
    assert await tab.board() == puzzle


async def test_escape_twice_does_not_leave_the_site(tab, service_url):
    await tab.press("p")
    # Both at once, before the browser has gone back.
    escape = 'document.body.dispatchEvent(new KeyboardEvent("keydown", init))'
    await tab.page.evaluate(f"init => [{escape}, {escape}]", {"key": "Escape", "bubbles": True})
    await tab.says("Your turn (X)")
    await tab.page.go_forward()
    assert tab.page.url == f"{service_url}/#/puzzles/3x3:3"


async def test_back_goes_from_a_rooms_review_to_the_room_and_then_home(visit):
    ada = await visit()
    link = await ada.host("Ada")
    bo = await visit(url=link)
    await bo.join()
    for place, index in enumerate(WIN):
        player = (ada, bo)[place % 2]
        await expect(player.status).to_contain_text("Your turn")
        await player.type(index)
    await ada.use("Review")
    await ada.page.reload()
    await expect(ada.page.get_by_text("Your chances:")).to_be_visible()
    await ada.page.go_back()
    await ada.says("You win")
    assert ada.page.url == link

    await ada.use("Rematch")
    await ada.page.go_forward()
    await ada.page.reload()
    await expect(ada.status).to_contain_text("lost the game")
    await bo.use("Rematch")
    await ada.says("O to move")

    await ada.use("Resign")
    await ada.page.go_back()
    await ada.says("Your turn (X)", "Pick a square: 3 in a row wins")
    await expect(ada.page.get_by_role("dialog")).to_be_hidden()
    await ada.page.go_forward()
    await ada.says("O to move")
