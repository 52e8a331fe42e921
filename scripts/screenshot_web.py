"""Draw docs/images/web.png: a game on the real page. Needs Chromium on PATH."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "web.png"


@contextmanager
def running_service() -> Iterator[str]:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("TTT_")}
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [Path(sys.executable).with_name("ttt-service"), "--port", "0"],
            env=variables | {"TTT_DATA_DIR": folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as service,
    ):
        try:
            first_line = service.stdout.readline()
            address = re.search(r"listening on (\S+)", first_line)
            if not address:
                sys.exit(f"The service did not start: {first_line}")
            yield address[1]
        finally:
            service.terminate()


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on PATH.")
    with running_service() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 880, "height": 560}, color_scheme="dark")
        page.goto(url)
        page.get_by_label("Hard").check()
        # Hard has only one good answer to each of these, so the picture is always the same.
        for key, answer in (("1", "O takes the centre"), ("4", "O blocks your column")):
            page.keyboard.press(key)
            expect(page.get_by_role("status")).to_contain_text(answer)
        page.locator(":focus").blur()
        page.screenshot(path=PICTURE, animations="disabled")
    print(PICTURE)


if __name__ == "__main__":
    main()
