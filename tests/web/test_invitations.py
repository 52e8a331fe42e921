"""The way into a room: hosting, a link as people send it, and a code as they type it."""

import httpx
import pytest
import segno
from playwright.async_api import expect

from tests.web.tab import phone
from tests.web.test_score import BLOCKED

pytestmark = pytest.mark.asyncio(loop_scope="session")


def room_at(link):
    return httpx.get(link.replace("/#", "/v1/rooms/"), trust_env=False).json()


async def test_a_link_names_the_host_and_the_terms_and_takes_no_seat(tab, visit):
    await tab.use("Play a friend")
    dialog = tab.page.get_by_role("dialog")
    await dialog.get_by_role("combobox", name="Clock").select_option("5 min + 3 s a move")
    await tab.use("Cancel")
    link = await tab.host("Ada", board="15x15:5", rules="Renju")
    room = room_at(link)
    assert (room["width"], room["rules"]) == (15, "renju")
    assert room["clock"] == {"seconds": 300, "increment": 3}
    await expect(tab.page.get_by_role("region", name="Invitation")).to_contain_text(room["terms"])

    guest = await visit(phone(360, 640), url=link)
    await expect(guest.page.get_by_text(room["invitation"])).to_be_visible()
    await guest.use("Just watch")
    await guest.says("Waiting for a player", "You are watching")
    assert room_at(link)["players"]["O"] is None
    await guest.use("Take the free seat")
    await guest.field("Your name").press_sequentially("Bo d?x")  # each is a key of the page too
    await guest.press("Enter")
    await expect(tab.players).to_contain_text("Bo d?x")
    for name, shown in ("Cy", "O Cy"), ("\u200b\u3164", "O Friend"):
        await guest.rename(name)
        await expect(tab.players).to_contain_text(shown)

    await tab.confirm("Leave")
    assert len(await tab.board()) == 9


async def test_a_link_leads_to_its_room_with_whatever_came_along(tab, visit, service_url):
    code = (await tab.host("Ada"))[-6:]
    guest = await visit(url="about:blank")
    paths = [f"#{code}{tail}" for tail in (".", ")", "/", "?utm=x", "%29.", "%E2%80%9D")]
    for path in (*paths, f"#{code.lower()}", code, f"{code}."):
        await guest.page.goto(f"{service_url}/health")
        await guest.page.goto(f"{service_url}/{path}")
        await expect(guest.page.get_by_text("Ada invites you"), path).to_be_visible()


@pytest.mark.parametrize(
    ("wrong", "fault"), [("aaa-aaa", "no room AAAAAA"), ("ABC", "six letters"), ("%", "six")]
)
async def test_a_wrong_link_says_why_and_can_be_mended(tab, service_url, wrong, fault):
    await tab.play_computer((0, 4))
    link = await tab.host()
    await tab.page.goto(f"{service_url}/#{wrong}")
    await expect(tab.alert).to_contain_text(fault)
    await tab.field("The room's code").fill(link[-6:])
    await tab.press("Enter")
    await tab.says("Waiting for a friend")
    await tab.use("Leave")
    await tab.says("Your turn (X)")
    assert await tab.board() == "X...O...."


async def test_host_hosts_and_enter_on_a_code_joins(tab, visit):
    link = await (await visit()).host("Ada")
    await tab.use("Play a friend")
    await tab.field("A room's code or link").fill(link[-6:])
    await tab.use("Host a room")
    await tab.says("Waiting for a friend")
    assert tab.page.url != link
    for text in f"{link[-6:]}.", f"Come and play ({link}), now!", link.replace("#", ""):
        await tab.use("Leave")
        await tab.use("Play a friend")
        await tab.field("A room's code or link").fill(text)
        await tab.press("Enter")
        await tab.says("You are invited")
        assert tab.page.url == link


async def test_a_player_whose_seat_cannot_be_saved_is_warned(visit):
    tab = await visit(before_load=BLOCKED)
    await tab.host()
    await expect(tab.alert).to_contain_text("will not save your seat")


MODULES = """(path, side) => Array.from({ length: side }, (_, y) =>
  Array.from({ length: side }, (_, x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))"""


async def test_only_a_link_that_works_elsewhere_has_a_qr_code(tab, visit, service_url):
    await tab.host()
    await expect(tab.page.get_by_role("region", name="Invitation")).to_contain_text("only on this")
    await expect(tab.page.get_by_role("img", name="QR code")).to_be_hidden()

    async def proxy(call):
        url = call.request.url.replace("http://ttt.test", service_url)
        if "after=" not in url:
            await call.fulfill(response=await call.fetch(url=url))

    far = await visit(url="about:blank")
    await far.page.route("**", proxy)
    await far.page.goto("http://ttt.test/")
    expected = [list(row) for row in segno.make(await far.host(), micro=False).matrix]
    code = far.page.get_by_role("img", name="QR code")
    assert await code.locator("path").evaluate(MODULES, len(expected)) == expected
    await far.page.unroute_all(behavior="ignoreErrors")
