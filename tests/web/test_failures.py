"""A service that is down, slow or wrong."""

import pytest
from playwright.async_api import expect

from tests.support.service import Service
from tests.web.tab import PHONE, reply_with

pytestmark = pytest.mark.asyncio(loop_scope="session")

UNREADABLE = "sent a reply that this page cannot read"


async def test_the_game_outlasts_a_service_that_is_down(visit, data_folder, service_url):
    with Service(data_folder) as service:
        tab = await visit(PHONE, url=service.url)
    await tab.press("d")
    await tab.tap(0)
    await expect(tab.alert).to_contain_text(f"127.0.0.1:{service.port} cannot be reached")
    await expect(tab.button("Retry")).to_be_in_viewport(ratio=1)
    await tab.tap(1)
    await tab.use("Retry")
    await tab.says("Game paused", "Your moves are kept")
    assert await tab.board() == "X........"

    # Another test may have taken the port by now, so the shared service answers in its place.
    async def relay(call):
        url = call.request.url.replace(service.url, service_url)
        await call.fulfill(response=await call.fetch(url=url))

    await tab.page.route("**/v1/*", relay)
    await tab.use("Retry")
    await tab.let_computer_move()
    assert await tab.board() == "X...O...."
    await expect(tab.alert).to_be_hidden()


async def test_a_slow_service_is_noticed_and_then_given_up_on(tab):
    await tab.hold_moves()
    await tab.click(0)
    await tab.held_move()
    await tab.pass_time(1_000)
    await tab.says("Computer thinking", "Waiting for the service")
    await tab.pass_time(9_000)
    await expect(tab.alert).to_contain_text("did not answer within 10 seconds")
    await tab.press("n")
    await tab.says("Your turn (X)")
    await expect(tab.alert).to_be_hidden()


async def test_a_bad_reply_is_explained_and_can_be_retried_by_keyboard(tab):
    good = reply_with("X........", 4)
    await tab.hold_moves()
    await tab.type(0)
    for reply, cause in (
        ({"status": 503, "json": {"detail": "<b>Busy</b>"}}, "error 503: <b>Busy</b>"),
        ({"status": 502, "body": "<h1>Bad Gateway</h1>"}, "error 502."),
        ({"body": "<h1>Sign in</h1>"}, UNREADABLE),
        ({"json": good | {"move": None}}, UNREADABLE),
        ({"json": good | {"board": "O...O...."}}, UNREADABLE),
        ({"json": good | {"to_move": "O"}}, UNREADABLE),
        ({"json": good | {"status": "won"}}, UNREADABLE),
        ({"json": good | {"move": good["move"] | {"index": 0}}}, "a square that is not free"),
        ({"json": good | {"move": good["move"] | {"index": -1}}}, "a square that is not free"),
    ):
        await (await tab.held_move()).fulfill(**reply)
        await expect(tab.alert).to_contain_text(cause)
        assert await tab.board() == "X........"
        await tab.press("Enter")
    await tab.answer(4)
    assert await tab.board() == "X...O...."
    await expect(tab.squares.first).to_be_focused()


async def test_a_bad_analysis_keeps_a_two_player_game(tab):
    await tab.page.route("**/v1/analysis", lambda call: call.fulfill(json=[]), times=1)
    await tab.press("m", "5")
    await expect(tab.alert).to_contain_text(UNREADABLE)
    await tab.button("Retry").click()
    await tab.says("O to move")
    assert await tab.board() == "....X...."


async def test_an_old_browser_plays(visit):
    tab = await visit(before_load="delete AbortSignal.timeout; delete AbortSignal.any;")
    await tab.play_computer((0, 4))
    await tab.says("Your turn (X)")
