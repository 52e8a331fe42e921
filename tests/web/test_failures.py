"""A service that is down, slow or wrong."""

import re

import pytest
from playwright.async_api import expect

from tests.support.service import Service
from tests.web.tab import PHONE, phone, reply_with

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
    await tab.pass_time(2_000)
    await tab.says("Computer thinking", "Waiting for the service")
    await tab.pass_time(8_000)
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


async def test_a_bad_hint_keeps_the_game_going(tab):
    await tab.page.route("**/v1/analysis", lambda call: call.fulfill(json=[]))
    await tab.press("m", "5", "i")
    await expect(tab.alert).to_contain_text(UNREADABLE)
    await tab.press("1")
    await expect(tab.alert).to_be_hidden()
    assert await tab.board() == "O...X...."


COVERED = """() => {
  const failure = document.getElementById("failure").getBoundingClientRect();
  const overlaps = ({ left, right, top, bottom }) =>
    left < failure.right && right > failure.left && top < failure.bottom && bottom > failure.top;
  return [...document.querySelectorAll("button:not(#retry), select, input")]
    .filter((it) => it.checkVisibility({ visibilityProperty: true }))
    .filter((it) => overlaps(it.getBoundingClientRect()))
    .map((it) => it.outerHTML);
}"""


@pytest.mark.parametrize("size", [(320, 568), (667, 375)])
async def test_a_failed_call_has_a_true_heading_and_covers_nothing(visit, service_url, size):
    async def fails_and_recovers(act, heading, then):
        await tab.page.route("**/v1/**", lambda call: call.abort())
        await act()
        await tab.says(heading)
        await expect(tab.button("Retry")).to_be_in_viewport(ratio=1)
        assert await tab.page.evaluate(COVERED) == []
        await tab.page.unroute("**/v1/**")
        await tab.use("Retry")
        await expect(tab.status).to_contain_text(then)

    async def try_a_move():
        await tab.type((await tab.board()).index("."))

    def opening(address):
        return lambda: tab.page.goto(f"{service_url}/#/{address}")

    tab = await visit(phone(*size))
    await fails_and_recovers(opening("review/3x3:3/X/a1-a2-b1-b2-c1"), "No review yet", "Move")
    await fails_and_recovers(opening("puzzles/3x3:3"), "No puzzle yet", "to win in")
    await fails_and_recovers(try_a_move, "Not checked yet", re.compile("win in 1|Not that one"))
    await fails_and_recovers(opening("host"), "Not connected", "Waiting for a friend")


async def test_an_old_browser_plays(visit):
    tab = await visit(before_load="delete AbortSignal.timeout; delete AbortSignal.any;")
    await tab.play_computer((0, 4))
    await tab.says("Your turn (X)")
