"""A game, a review and a room in WebKit, which is every browser on an iPhone."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.support.needs import skip_for_lack_of
from tests.support.service import wait_for

pytestmark = pytest.mark.slow


class WebKit:
    """The few WebDriver commands that the test needs. Playwright drives only its own WebKit."""

    def __init__(self, driver):
        self._driver = driver
        self._session = ""
        self._session = "/" + self.command("", capabilities={})["sessionId"]

    def command(self, path, **fields):
        reply = self._driver.post(f"/session{self._session}{path}", json=fields)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def evaluate(self, expression):
        return self.command("/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        [element] = self.command("/element", using="css selector", value=selector).values()
        self.command(f"/element/{element}/click")

    def place(self, index):
        self.click(f".square:nth-child({index + 1})")

    def says(self, words):
        status = "document.getElementById('status')?.textContent ?? ''"
        wait_for(lambda: words in self.evaluate(status))

    def reload(self):
        """The driver may answer before a page has loaded, so the old heading must not be seen."""
        self.evaluate("document.getElementById('status').remove()")
        self.command("/refresh")


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        skip_for_lack_of("WebKitWebDriver, with xvfb-run,")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    home = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    with (
        subprocess.Popen(command, env=os.environ | home, start_new_session=True) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as driver,
    ):

        def is_ready():
            with suppress(httpx.ConnectError):
                return driver.get("/status").is_success

        try:
            wait_for(is_ready)
            yield WebKit(driver)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_a_game_its_review_and_a_room(webkit, service_url):
    webkit.command("/url", url=service_url)
    webkit.says("Your turn")
    webkit.click("label:has([value=hard])")
    for index in 0, 3, 1:
        webkit.says("Your turn")
        webkit.place(index)
    webkit.says("Computer wins")

    webkit.click("[data-action=review]")
    webkit.says("lost the game")
    webkit.reload()
    webkit.says("lost the game")
    webkit.command("/back")
    webkit.says("Computer wins")

    webkit.command("/url", url=f"{service_url}/#/host")
    webkit.says("Waiting for a friend")
    room = f"{service_url}/v1/rooms/{webkit.evaluate('location.hash.slice(1)')}"
    with httpx.Client(headers={"Authorization": f"Bearer {'w' * 32}"}, trust_env=False) as friend:
        version = friend.post(f"{room}/join", json={"name": "Bo"}).json()["version"]
        for own, friends in (0, 3), (1, 4), (2, None):
            webkit.says("Your turn")
            webkit.place(own)
            seen = friend.get(room, params={"after": version}, timeout=30).json()
            if friends:
                move = {"move": friends, "version": seen["version"]}
                version = friend.post(f"{room}/moves", json=move).json()["version"]
    webkit.says("You win")
    assert (seen["board"], seen["winner"]) == ("XXXOO....", "X")
