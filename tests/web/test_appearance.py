"""What fits on the screen, and what can be told apart."""

import re

import pytest
from playwright.async_api import expect

from tests.web.tab import PHONE, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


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
    winning, losing = tab.squares.nth(2), tab.squares.nth(3)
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
