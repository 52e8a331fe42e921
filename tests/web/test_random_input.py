"""Random taps, keys and Back from every screen, with the real service behind it."""

import re
import secrets
from random import Random

import pytest
from playwright.async_api import expect

from tests.web.tab import DOUBLE_TAP_MS, Tab, phone

pytestmark = pytest.mark.asyncio(loop_scope="session")

STEPS = 8  # from each screen
KEYS = [*"nbgtfiursdcxomp,.[]?159", "Escape", "Enter", "Tab", "ArrowLeft", "ArrowDown"]
LOST_GAME = "#/review/3x3:3/X/a1-a2-b1-b2-c3-c2?you=X"
DIALOGS = {
    **dict.fromkeys(("How to play", "Reset the score", "Play a friend", "Open a game"), ""),
    "Another device": "#/study",
    "Change your name": "#/host",
}
WHAT_IS_SHOWN = """[
  document.getElementById("status").textContent,
  document.body.innerText,
  document.documentElement.scrollWidth,
]"""
SCREEN = "document.querySelector('dialog[open]')?.id ?? document.body.dataset.view"
ALL_SCREENS = """[
  ...[...document.querySelectorAll("dialog")].map((each) => each.id),
  ...[...document.querySelectorAll("[data-in]")].flatMap((each) => each.dataset.in.split(" ")),
]"""
AIM_AT_A_CONTROL = """(share) => {
  const controls = [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("button:not(.square), input")].filter((each) => each.checkVisibility());
  const control = controls[Math.floor(share * controls.length)];
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


async def each_screen(profile, home):
    """Each in a new tab of one browser, which keeps what the input before has stored."""

    async def go(address):
        tab = await Tab.open(profile, home + address)
        await tab.pass_time(DOUBLE_TAP_MS)
        return tab

    async def invited():
        terms = {"width": 9, "height": 9, "k": 5, "rules": "renju", "clock": {"seconds": 600}}
        headers = {"Authorization": f"Bearer {secrets.token_hex()}"}
        made = await profile.request.post(f"{home}v1/rooms", headers=headers, data=terms)
        tab = await go(f"#{(await made.json())['code']}")
        await tab.says("You are invited")
        return tab

    for address in "#/study", "#/history", "#/practice", "#/puzzles/3x3:3", "#/host", "#AAAAAA":
        tab = await go(address)
        await tab.settle()
        yield tab
    for keys in "", "s", "f7":  # a review, its line, and a wrong try
        tab = await go(LOST_GAME)
        await expect(tab.status).to_contain_text("Move 5")
        await tab.press(*keys)
        yield tab
    for button, address in DIALOGS.items():
        tab = await go(address)
        await tab.use(button)
        yield tab
    yield await invited()
    tab = await invited()
    await tab.join()
    yield tab
    for board, *choices in ("custom",), ("9x9:5", "Exact", "swap2"), ("9x9:5", "Renju"):
        tab = await go("")
        await tab.choose_board(board)
        for name in choices:
            await tab.choice(name).check()
        yield tab


async def tap_a_control(page, rng):
    await page.touchscreen.tap(*await page.evaluate(AIM_AT_A_CONTROL, rng.random()))


async def tap_anywhere(page, rng):
    spot = rng.uniform(0, 360), rng.uniform(100, 480)
    await page.evaluate("scrollTo(0, 0)")
    for _ in range(2):  # the second places a stone
        await page.touchscreen.tap(*spot)


async def press_a_key(page, rng):
    await page.keyboard.press(rng.choice(KEYS))


async def go_back(page, _):
    await page.evaluate("navigation.canGoBack && history.back()")


async def test_no_input_breaks_any_screen(visit, service_url):
    """A script's error fails it too, as it does any test."""
    home, rng, reached, errors = (await visit(phone(360, 640))).page, Random(1), set(), []
    home.context.on("response", lambda reply: reply.status >= 500 and errors.append(reply.url))
    steps = tap_a_control, tap_anywhere, press_a_key, go_back
    async for tab in each_screen(home.context, f"{service_url}/"):
        reached.add(await tab.page.evaluate(SCREEN))
        for step in rng.choices(steps, (6, 4, 5, 1), k=STEPS):
            await tab.pass_time(DOUBLE_TAP_MS)
            await step(tab.page, rng)
            status, text, width = await tab.page.evaluate(WHAT_IS_SHOWN)
            assert status
            assert not re.search(r"\b(undefined|null|NaN)\b|\[object|cannot read", text), text
            assert width <= 360
        await tab.page.close()
    assert reached == set(await home.evaluate(ALL_SCREENS))
    assert errors == []
