"""A game is pasted or opened for review, and saved from one."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

NAME = "<b>Zoë]</b>"
RENJU = (
    "(;GM[4]CA[UTF-8]SZ[15]RU[Renju]PB[<b>Zoë\\]</b>]PW[Bo]"
    ";B[hh];W[aa];B[ih];W[ca];B[jf];W[ea];B[jg];W[gb];B[])"
)


@pytest_asyncio.fixture(autouse=True, loop_scope="session")
async def quick_reviews(tab):
    async def quickly(call):
        await call.continue_(post_data=call.request.post_data_json | {"time_ms": 200})

    await tab.page.route("**/v1/review", quickly)


async def choose_file(tab, content):
    file = {"name": "game", "mimeType": "application/octet-stream", "buffer": content}
    await tab.page.get_by_label("Or choose a file").set_input_files(file)


async def saved(tab, name):
    await expect(tab.button(name)).to_be_enabled()
    async with tab.page.expect_download() as download:
        await tab.use(name)
    file = await download.value
    return file.suggested_filename, (await file.path()).read_bytes()


async def test_a_file_is_reviewed_under_its_rules_with_its_names_and_notes(tab):
    await tab.use("Open a game")
    await choose_file(tab, RENJU.encode())
    await tab.page.wait_for_url("**/15x15:5-renju/X/h8-a1-i8-c1-j6-e1-j7-g2?*")
    await tab.page.reload()
    await expect(tab.page.get_by_text(f"{NAME} (X) against Bo (O) · 15×15, renju")).to_be_visible()
    await expect(tab.page.locator("#file-notes")).to_contain_text("pass")
    await expect(tab.page.get_by_role("slider")).to_be_visible()
    await tab.press(*"........")
    await expect(tab.button("j8: empty, forbidden")).to_be_visible()


@pytest.mark.parametrize(("kind", "row_1"), [("SGF", "At the bottom"), ("PSQ", "At the top")])
async def test_what_is_saved_opens_as_the_same_game(tab, service_url, kind, row_1):
    link = f"{service_url}/#/review/9x9:5-exact/X/e5-a1-f5-c1?X=Ann&O=Bo"
    await tab.page.goto(link)
    await tab.choice(row_1).check()
    name, content = await saved(tab, f"Save as {kind}")
    assert name.endswith(f".{kind.lower()}")
    if kind == "SGF":
        assert b"W[ai]" in content  # a1, in the bottom left corner
        assert await tab.words.text_content() in content.decode()
    await tab.use("Back")
    await tab.use("Open a game")
    await choose_file(tab, content)
    await tab.page.wait_for_url(link)


async def test_what_cannot_be_read_is_explained_and_can_be_mended(tab):
    await tab.use("Open a game")
    await choose_file(tab, b"\xffRenLib\xff\x03\x00" + bytes(20))
    await expect(tab.alert).to_contain_text("SGF")
    await choose_file(tab, bytes(2**20 + 1))
    await expect(tab.alert).to_contain_text("over 1 MiB")
    text = tab.page.get_by_label("The game", exact=True)
    await text.fill("h8 h9 h8")
    await tab.use("Open")
    await expect(tab.alert).to_contain_text("h8")
    await expect(text).to_have_value("h8 h9 h8")
    await text.fill("h8 h9 i8")
    await tab.page.get_by_role("dialog").get_by_label("Rules").select_option("renju")
    await tab.use("Open")
    await tab.page.wait_for_url("**/15x15:5-renju/X/h8-h9-i8")
