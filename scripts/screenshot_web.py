"""Draw docs/images/web.png: a review on the real page. Needs Chromium on PATH.

Run it from the project's folder: .venv/bin/python -m scripts.screenshot_web
"""

import shutil
import sys

from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import fresh_service
from scripts.screenshots import GAME, IMAGES
from ttt_shared.game import square_name

chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on PATH.")
with fresh_service() as service, sync_playwright() as playwright:
    browser = playwright.chromium.launch(
        executable_path=chromium, args=["--disable-background-networking"]
    )
    page = browser.new_page(viewport={"width": 960, "height": 560}, color_scheme="dark")
    moves = "-".join(square_name(GAME.shape, move) for move in GAME.moves)
    page.goto(f"{service.url}/#/review/{GAME.shape}/{GAME.first}/{moves}?you=X")
    expect(page.get_by_role("slider")).to_be_visible(timeout=30_000)
    page.screenshot(path=IMAGES / "web.png", animations="disabled")
