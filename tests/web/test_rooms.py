"""A match with a friend at another browser, or in a terminal."""

import asyncio
import secrets

import pytest
from playwright.async_api import expect

from tests.support.api import connect, ok, serve_in_thread
from tests.support.service import wait_for
from tests.support.tui import on_a_terminal
from tests.web.tab import LAPTOP, SMALL_PHONE, WIN, Tab
from ttt_service.rooms import referee

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLAIN_HTTP = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard;"
NAME = "<b>Ada</b> & co"
KEEP_NOTES = """note => {
  window.notes = "";
  new MutationObserver(() => { notes += note.textContent; }).observe(note, { childList: true });
}"""


class Friend:
    """Bo, who joins the room that a tab is hosting, and plays by the API."""

    def __init__(self, tab, link):
        self._calls, self._url = tab.page.request, link.replace("/#", "/v1/rooms/")
        self._headers = {"Authorization": f"Bearer {secrets.token_hex()}"}

    @classmethod
    async def of(cls, tab, **terms):
        friend = cls(tab, await tab.host("Ada", **terms))
        await friend.call("join", name="Bo", accepts_terms=True)
        await tab.says("Your turn (X)")
        return friend

    async def call(self, path, **body):
        reply = await self._calls.post(f"{self._url}/{path}", headers=self._headers, data=body)
        assert reply.ok, await reply.text()

    async def room(self):
        return await (await self._calls.get(self._url)).json()

    async def play(self, move):
        await self.call("moves", move=move, version=(await self.room())["version"])


async def test_two_browsers_play_a_match_and_keep_its_games(visit):
    ada = await visit(LAPTOP, before_load=PLAIN_HTTP)
    link = await ada.host(NAME, board="15x15:5")
    await ada.use("Copy link")
    await expect(ada.page.get_by_text("The link is copied")).to_be_visible()
    friend = await visit(SMALL_PHONE, url=link, before_load=PLAIN_HTTP)
    await friend.join()
    await friend.says(f"{NAME} to move")
    for column in "hijk":
        await ada.place(f"{column}8")
        if column == "i":
            await friend.page.reload()
        await friend.says("Your turn (O)", f"{NAME} played {column}8")
        await friend.place(f"{column}9")
    await ada.place("l8")
    await ada.says("You win")
    await friend.says(f"{NAME} wins")

    watcher = await visit(url=link)
    await expect(watcher.note).to_contain_text("You are watching")
    await friend.rename("Bo")
    await ada.use("Review")
    await friend.use("Rematch")
    await expect(ada.note).to_have_text("Bo wants a rematch")
    await ada.use("Back")
    await ada.use("Rematch")
    await friend.says("Your turn (O)")
    await ada.confirm("Resign")
    await friend.says("You win", f"{NAME} resigned.")
    await expect(watcher.players).to_contain_text(f"X {NAME} here 1–1 O Bo here")
    await friend.review_room_game(1)
    await expect(friend.page.get_by_text(f"{NAME} (X) against Bo (O)")).to_be_visible()
    assert "/X/h8-h9-i8-i9-j8-j9-k8-k9-l8?you=O" in friend.page.url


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


async def test_a_clock_is_drawn_from_its_deadline_and_only_the_service_ends_the_game(visit):
    tab = await visit()
    friend = await Friend.of(tab, clock=(600, 0))
    await tab.pass_time(5_000)
    await expect(tab.clock("X")).to_have_text("10:00")
    await tab.type(0)
    await tab.says("Bo to move")
    await friend.play(4)
    await tab.says("Your turn (X)")

    # As on a phone that was locked: time has passed, and no timer has fired.
    await tab.page.route("**/v1/rooms/**", lambda call: call.abort())
    await tab.page.clock.fast_forward(590_000)
    await expect(tab.clock("X")).to_have_text("0:10")
    await expect(tab.players).to_contain_text("Your time is low")
    await tab.page.clock.fast_forward(60_000)
    await expect(tab.clock("X")).to_have_text("0:00")
    await tab.says("Your turn (X)")


async def test_a_flag_falls(tab):
    await Friend.of(tab, clock=(1, 0))
    await tab.type(0)
    await tab.says("You win", "Bo ran out of time.")
    await expect(tab.clock("O")).to_have_text("0:00")


async def test_a_draw_is_offered_declined_and_accepted(tab):
    friend = await Friend.of(tab)
    await tab.use("Offer a draw")
    await tab.says("Your turn (X)", "You have offered a draw")
    await friend.call("decline")
    await tab.says("Your turn (X)", "Bo declined the draw")
    await expect(tab.button("Offer a draw")).to_be_disabled()
    await friend.call("draw")
    await tab.says("Your turn (X)", "Bo offers a draw")
    await tab.use("Decline")
    await expect(tab.button("Decline")).to_be_hidden()
    await tab.type(0)
    await tab.says("Bo to move")
    await friend.play(4)
    await friend.call("draw")
    await tab.use("Accept the draw")
    await expect(tab.players).to_contain_text("1 drawn")
    assert (await friend.room())["ended_by"] == "agreement"


async def test_leaving_is_told_and_the_first_screen_has_the_way_back(visit, service_url):
    ada = await visit()
    link = await ada.host("Ada")
    bo = await visit(url=link)
    await bo.join("Bo")

    async def close_the_tab():
        await bo.page.close(run_before_unload=True)
        return await Tab.open(bo.page.context, service_url)

    async def leave():
        await bo.confirm("Leave")
        return bo

    for go in leave, close_the_tab:
        bo = await go()
        await ada.says("Your turn (X)", "Bo has left, and can come back by the link")
        await expect(ada.players).to_contain_text("Bo away")
        await bo.use(f"Back to your room, {link[-6:]}")
        await bo.says("Ada to move")
        await ada.says("Your turn (X)", "Bo is back")


async def reload(tab):
    await tab.page.reload()
    return tab


async def close_one_of_two(tab):
    other = await tab.open_another()
    await other.says("Ada to move")
    await tab.page.close(run_before_unload=True)
    return other


@pytest.fixture
def patient_url(sqlite_url, monkeypatch):
    """A service at which a page may take any time to come back."""
    monkeypatch.setattr(referee, "RELOAD_MS", 3_600_000)
    with serve_in_thread(sqlite_url) as url:
        yield url


@pytest.mark.parametrize("go", [reload, close_one_of_two])
async def test_a_player_who_is_still_there_is_not_said_to_have_left(
    patient_url, visit, monkeypatch, go
):
    ada = await visit(url=patient_url)
    link = await ada.host("Ada")
    bo = await visit(url=link)
    await bo.join("Bo")
    await ada.says("Your turn (X)")
    await ada.note.evaluate(KEEP_NOTES)
    with connect(patient_url) as watcher:

        def version():
            return ok(watcher.get(f"/v1/rooms/{link[-6:]}"))["version"]

        before = version()
        bo = await go(bo)
        # A leaving is one version, and taking it back is another.
        await asyncio.to_thread(wait_for, lambda: version() - before in (2, 4))
    await bo.says("Ada to move")
    assert "Bo" not in await ada.page.evaluate("notes")
    monkeypatch.setattr(referee, "RELOAD_MS", 0)  # a leaving that stood would show now
    await ada.confirm("Leave")
    await expect(bo.players).to_contain_text("Ada away")
    await expect(bo.players).to_contain_text("Bo here")


async def test_a_room_that_is_gone_is_not_offered(tab):
    seat = f'{{"format": 1, "key": "{"a" * 32}"}}'
    await tab.store({"ttt.seat.AAAAAA": seat, "ttt.last_room": '{"format": 1, "code": "AAAAAA"}'})
    async with tab.page.expect_response("**/v1/rooms/AAAAAA") as answer:
        await tab.page.reload()
    assert "authorization" not in (await answer.value).request.headers
    await expect(tab.page.get_by_role("button", name="Back to your room")).to_be_hidden()


async def outage(tab):
    await tab.page.route("**/v1/rooms/**", lambda call: call.abort())


async def pass_seconds_until(tab, words):
    for _ in range(200):
        if words in await tab.note.text_content():
            return
        await tab.pass_time(1_000)
    pytest.fail(f"It never said {words!r}")


async def test_a_move_in_an_outage_is_not_shown_as_played_until_it_is_sent(visit):
    tab = await visit()
    await Friend.of(tab)
    await outage(tab)
    await tab.type(4)
    await expect(tab.note).to_contain_text("your move is not sent yet")
    assert (await tab.board(), await tab.signs()) == (".........", {"being sent": {4}})
    await tab.page.unroute("**/v1/rooms/**")
    await tab.pass_time(1_000)
    await tab.says("Bo to move")
    assert await tab.board() == "....X...."


async def test_what_a_long_outage_kept_from_being_sent_is_told(visit):
    tab = await visit()
    await Friend.of(tab)
    await outage(tab)
    await tab.type(4)
    await pass_seconds_until(tab, "Your move was not sent")
    assert (await tab.board(), await tab.signs()) == (".........", {})
    await tab.confirm("Resign")
    await pass_seconds_until(tab, "Your resignation was not sent")
    await tab.page.unroute("**/v1/rooms/**")
    async with tab.page.expect_request("**/v1/rooms/*?after=*"):
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await tab.says("Your turn (X)", "Your resignation was not sent. Try again.")


async def test_resigning_just_after_the_friend_has_won_shows_the_result(visit):
    tab = await visit()
    friend = await Friend.of(tab)
    for own, friends in (0, 3), (1, 4), (8, None):
        await tab.says("Your turn (X)")
        await tab.type(own)
        await tab.says("Bo to move")
        if friends:
            await friend.play(friends)
    async with tab.page.expect_request("**/v1/rooms/*?after=*"):
        await tab.page.route("**/v1/rooms/*?after=*", lambda call: None)  # it hears no more
        await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await friend.play(5)
    await tab.confirm("Resign")
    await tab.says("Bo wins", (await friend.room())["ending"]["reason"])


async def test_after_a_restored_backup_the_room_is_shown_as_it_is(visit):
    tab = await visit()
    friend = await Friend.of(tab)
    await tab.type(0)
    await tab.says("Bo to move")

    # What the service said before it lost the last two moves.
    later = await friend.room() | {"board": "XO..X....", "moves": [0, 1, 4], "you": "X"}
    later["version"] += 2
    await tab.page.route("**/v1/rooms/*", lambda call: call.fulfill(json=later))
    await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(tab.squares.nth(4)).to_have_attribute("data-mark", "X")
    await tab.page.unroute_all(behavior="wait")
    await friend.play(8)
    await tab.page.evaluate("dispatchEvent(new Event('online'))")
    await tab.says("Your turn (X)")
    assert await tab.board() == "X.......O"


async def test_a_forbidden_square_in_a_room_says_why_and_leaves_the_clocks_in_view(tab):
    friend = await Friend.of(tab, board="15x15:5", rules="Renju", clock=(600, 5))
    for own, friends in zip(("h8", "i8", "j6", "j7"), ("a1", "c1", "e1", "g1"), strict=True):
        await tab.place(own)
        await friend.play(friends)
    await tab.button("j8: empty, forbidden").click()
    await expect(tab.note).to_contain_text("double three")
    await expect(tab.clock("X")).to_be_visible()
    assert len((await friend.room())["moves"]) == 8
