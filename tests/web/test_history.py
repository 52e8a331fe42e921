"""The page's games reach the service, and its key reaches another device."""

import json
import secrets
from urllib.parse import quote

import httpx
import pytest
from playwright.async_api import expect

from tests.web.tab import LOSS, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


def records(service_url, key):
    headers = {"Authorization": f"Bearer {key}"}
    return httpx.Client(base_url=f"{service_url}/v1", headers=headers, trust_env=False)


async def key_of(tab):
    return json.loads((await tab.stored())["ttt.key"])["key"]


async def lists(tab, *titles):
    games = tab.page.get_by_role("region", name="Your games").get_by_role("button")
    await expect(games).to_contain_text(titles)
    await expect(games).to_have_count(len(titles))
    return games


async def test_games_are_kept_until_they_are_sent_and_are_listed_for_review(tab, service_url):
    await tab.page.route("**/v1/games*", lambda call: call.abort())
    await tab.play_computer(LOSS)
    await tab.pass_time(1_000)
    await tab.press("n")
    await tab.play_computer((8, 7))
    await tab.press("u")
    await tab.play_computer(WIN)
    await tab.page.goto(f"{service_url}/#/history")
    await tab.page.reload()
    await lists(tab, "not sent yet", "not sent yet")

    await tab.page.unroute("**/v1/games*")
    await tab.use("Retry")
    await tab.settle()
    games = await lists(tab, "Won against medium", "Lost against medium")
    with records(service_url, await key_of(tab)) as service:
        sent = [(each["moves"], each["assisted"]) for each in service.get("/games").json()["games"]]
    assert sent == [([*WIN], True), ([*LOSS], False)]
    assert not [key for key in await tab.stored() if "unsent" in key]

    await tab.pass_time(1_000)
    await games.last.click()
    await expect(tab.status).to_contain_text("Move 5, your")
    await tab.use("Back")
    await tab.says("Your games")


async def test_a_key_from_a_link_leaves_the_address_and_brings_its_games(visit, service_url):
    key = f"{secrets.token_hex(8)}/?# %<b>&"
    with records(service_url, key) as service:
        for _ in range(21):
            service.post("/games", json={"moves": WIN, "difficulty": "easy"}).raise_for_status()
    tab, asked = await visit(url="about:blank"), []
    tab.page.on("request", lambda call: asked.append(call.url.partition("#")[0]))
    await tab.page.goto(f"{service_url}/#/key/{quote(key, safe='')}.")
    await tab.says("Study", "This browser now shares that link's games and progress")
    assert tab.page.url == f"{service_url}/#/study"
    await tab.use("Your games")
    await tab.use("Older games")
    await lists(tab, *["Won against easy"] * 21)
    assert not [url for url in asked if key[:16] in url]

    await tab.use("Back")
    await tab.use("Another device")
    other = await visit(url=await tab.field("Open this link there").input_value())
    await other.says("Study")
    assert await key_of(other) == key


async def test_a_key_that_has_games_is_replaced_only_on_a_yes_and_is_kept(tab, service_url):
    await tab.play_computer(WIN)
    await tab.page.goto(f"{service_url}/#/key/short")
    await tab.says("Study", "That link's key is cut short or mistyped")
    own, offered = await key_of(tab), secrets.token_hex()
    for answer, key in ("Cancel", own), ("Change", offered):
        await tab.page.goto(f"{service_url}/#/key/{offered}")
        await tab.use(answer)
        assert await key_of(tab) == key
    await tab.use("Another device")
    await tab.use("Use my earlier key")
    await tab.use("Your games")
    await lists(tab, "Won against medium")
