"""What fits on the screen, and what can be told apart."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.needs import skip_for_lack_of
from tests.web.tab import PHONE, WIN, phone

pytestmark = pytest.mark.asyncio(loop_scope="session")

AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"


async def style(locator, name):
    return await locator.evaluate("(node, name) => getComputedStyle(node)[name]", name)


def contrast(*colours):
    """The WCAG contrast ratio of two `rgb()` colours."""

    def luminance(colour):
        channels = [int(channel) / 255 for channel in re.findall(r"\d+", colour)[:3]]
        red, green, blue = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in channels
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


async def test_the_game_fits_every_screen(visit):
    tab = await visit(PHONE)
    for width, height in ((320, 568), (390, 844), (667, 375), (844, 390), (820, 1180), (1280, 600)):
        await tab.page.set_viewport_size({"width": width, "height": height})
        score = tab.page.get_by_role("region", name="Score")
        for part in (tab.status, tab.page.locator("#board"), score, tab.button("New game")):
            await expect(part).to_be_in_viewport(ratio=0.99)
        assert await tab.page.evaluate("document.documentElement.scrollWidth") <= width
        assert (await tab.squares.first.bounding_box())["width"] >= 44


async def test_marks_cursor_and_winning_line_do_not_rely_on_hue(visit):
    tab = await visit()
    await tab.press("m")
    await tab.play_both_sides(WIN)
    winning, losing = (tab.page.locator(".face").nth(index) for index in (2, 3))
    backgrounds = set()
    for theme in ({"color_scheme": "light"}, {"color_scheme": "dark"}, {"forced_colors": "active"}):
        await tab.page.emulate_media(**theme)
        filled, plain = [await style(square, "backgroundColor") for square in (winning, losing)]
        backgrounds.add(plain)
        assert contrast(filled, plain) >= 3
        assert contrast(await style(winning.locator("path").first, "stroke"), filled) >= 3
        assert contrast(await style(losing.locator("circle"), "stroke"), plain) >= 3
        assert await style(winning.locator("circle"), "stroke") == "none"
        assert await style(losing.locator("path").first, "stroke") == "none"
        assert await style(winning, "outlineStyle") == "solid"
    assert len(backgrounds) == 3


async def each_view(tab):
    yield "play"
    await tab.press("m")
    await tab.play_both_sides(WIN)
    await tab.press("r")
    await expect(tab.status).to_contain_text("Move")
    yield "review"
    await tab.press("s")
    yield "a line"
    await tab.press("Escape", "f", "9")
    await tab.says("Not that one")
    yield "a wrong try"
    await tab.press("Escape")
    await tab.press("Escape")
    await tab.says("X wins")
    await tab.press("?")
    await expect(tab.page.get_by_role("img", name="fork")).to_be_visible()
    yield "the help"
    await tab.press("Escape")
    await tab.choose_board("15x15:5")
    yield "a large board"
    await tab.use("Open a game")
    yield "a game to open"
    await tab.press("Escape")
    await tab.press("p")
    await expect(tab.status).to_contain_text("to win in")
    await tab.press("s")
    yield "a puzzle"
    await tab.press("Escape")
    await tab.says("X to move")
    await tab.press("s")
    await expect(tab.button("Your games")).to_be_visible()
    yield "Study"
    await tab.use("Another device")
    yield "the key"
    await tab.press("Escape", "n")
    await expect(tab.button("Solution")).to_be_enabled()
    await tab.press("9")
    await tab.says("Not that one")
    yield "a lesson"
    await tab.press("Escape")
    await tab.use("Your games")
    await expect(tab.button("Play a game")).to_be_visible()
    yield "the history"
    await tab.use("Play a game")
    await tab.press("o")
    yield "a dialog"
    await tab.press("Enter")
    await tab.says("Waiting for a friend")
    yield "an invitation"
    home, _, code = tab.page.url.partition("#")
    headers, rooms = {"Authorization": f"Bearer {code * 4}"}, f"{home}v1/rooms"
    await tab.page.request.post(f"{rooms}/{code}/join", headers=headers, data={"name": "W" * 20})
    await tab.says("Your turn (X)")
    await tab.page.request.post(f"{rooms}/{code}/draw", headers=headers, data={})
    await expect(tab.button("Decline")).to_be_visible()
    yield "a room"
    terms = {"name": "W" * 20, "clock": {"seconds": 300}}
    made = await (await tab.page.request.post(rooms, headers=headers, data=terms)).json()
    await tab.page.goto(f"{home}#{made['code']}")
    await tab.says("You are invited")
    yield "a guest's invitation"
    await tab.page.goto(f"{home}#AAAAAA")
    await tab.says("No such room")
    yield "a wrong code"
    await tab.page.route("**/v1/review", lambda call: call.abort())
    await tab.page.goto(f"{home}#/review/3x3:3/X/b2")
    await expect(tab.button("Retry")).to_be_visible()
    yield "a failure"


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_axe_finds_nothing_serious_in_any_view(visit, scheme):
    if not AXE.exists():
        skip_for_lack_of("axe-core (run `npm install` in clients/web)")
    tab = await visit({"color_scheme": scheme, "reduced_motion": "reduce"})
    await tab.page.clock.resume()
    await tab.page.evaluate(AXE.read_text("utf-8"))
    async for view in each_view(tab):
        found = await tab.page.evaluate("axe.run({ resultTypes: ['violations'] })")
        serious = [
            each for each in found["violations"] if each["impact"] in ("serious", "critical")
        ]
        assert found["passes"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], view


@pytest.mark.parametrize(
    ("width", "height", "text"), [(390, 844, "200%"), (320, 568, "100%"), (844, 390, "100%")]
)
async def test_no_view_overflows(visit, width, height, text):
    tab = await visit({"viewport": {"width": width, "height": height}})
    await tab.set_text_size(text)
    async for view in each_view(tab):
        assert await tab.page.evaluate("document.documentElement.scrollWidth") <= width, view
        cut = "all => all.filter(it => it.scrollWidth > it.clientWidth + 1).map(it => it.innerText)"
        assert await tab.page.locator(".button:visible, label:visible").evaluate_all(cut) == [], (
            view
        )
    for part in tab.alert, tab.button("Retry"):
        await expect(part).to_be_in_viewport(ratio=0.99)


async def test_no_field_is_small_enough_for_ios_to_zoom_to_it(visit):
    tab = await visit(phone(320, 568))
    fields = tab.page.locator("select, [type=text], [type=number]")
    sizes = await fields.evaluate_all("all => all.map(it => getComputedStyle(it).fontSize)")
    assert min(float(size.removesuffix("px")) for size in sizes) >= 16
