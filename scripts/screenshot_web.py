"""Draw docs/images/web.png: a review on the real page. Needs Chromium on PATH.

Run it from the project's folder: .venv/bin/python -m scripts.screenshot_web
"""

import shutil
import sys

from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import fresh_service
from scripts.screenshots import GAME, IMAGES

chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on PATH.")
with fresh_service() as service, sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=chromium, args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 960, "height": 560}, color_scheme="dark")
    page.goto(service.url)
    page.get_by_label("2 Players").check()
    page.get_by_label("Board size").select_option(str(GAME.shape))
    for move in GAME.moves:
        page.locator(".square").nth(move).click()
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("status")).to_contain_text("lost the game", timeout=30_000)
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=IMAGES / "web.png", animations="disabled")
