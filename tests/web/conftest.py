import shutil

import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.needs import skip_for_lack_of
from tests.support.player import PATIENCE
from tests.web.tab import DESKTOP, Tab

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]

# The limit only keeps a failure from hanging.
expect.set_options(timeout=1_000 * PATIENCE)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        skip_for_lack_of("Chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        await browser.close()


async def new_profile(browser, faults, device):
    """A fresh browser profile, which adds script errors and breaches of the CSP to `faults`."""

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    profile = await browser.new_context(**device)
    profile.set_default_timeout(1_000 * PATIENCE)
    profile.on("weberror", lambda fault: faults.append(fault.error))
    profile.on("console", note_breach)
    # Time stands still until a test moves it, so the machine's speed cannot matter.
    await profile.clock.pause_at(0)
    # Chromium starts to intercept a moment after a first route is set, and a busy page's next call
    # can slip past it. This route matches nothing, and keeps interception on from the start.
    await profile.route("**/no-such-path", lambda call: call.abort())
    return profile


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, service_url):
    """Opens the page in a profile of its own, for a test that alters the browser."""
    profiles, faults = [], []

    async def open_tab(device=DESKTOP, *, url=service_url, before_load=None):
        profile = await new_profile(browser, faults, device)
        profiles.append(profile)
        if before_load:
            await profile.add_init_script(before_load)
        return await Tab.open(profile, url)

    yield open_tab
    for profile in profiles:
        await profile.close()
    assert faults == []


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_window(browser):
    """Opening a window costs more than most tests do, so they take turns in this one."""
    faults = []
    profile = await new_profile(browser, faults, DESKTOP)
    return await profile.new_page(), faults


@pytest_asyncio.fixture(loop_scope="session")
async def tab(shared_window, service_url):
    """The page on a desktop, newly loaded, with nothing stored."""
    page, faults = shared_window
    faults.clear()
    await page.goto(service_url)
    tab = Tab(page)
    await tab.says("Your turn (X)", "Pick a square: 3 in a row wins")
    yield tab
    await page.unroute_all(behavior="ignoreErrors")
    await page.goto(f"{service_url}/health")  # or a late reply could store its game again
    await page.evaluate("localStorage.clear(); sessionStorage.clear()")
    assert faults == []
