"""How the service hands out the page."""

from importlib.resources import files

import httpx
import pytest


def test_the_page_has_a_strict_content_security_policy(service_url):
    reply = httpx.get(service_url, trust_env=False)
    assert reply.headers["Content-Type"] == "text/html; charset=utf-8"
    rules = [rule.split() for rule in reply.headers["Content-Security-Policy"].split(";")]
    assert ["default-src", "'none'"] in rules
    assert {source for _, *sources in rules for source in sources} == {"'none'", "'self'"}


def test_the_page_is_small_and_no_file_is_used_again_unchecked(service_url):
    paths = ["", *(f"assets/{each.name}" for each in (files("ttt_web") / "assets").iterdir())]
    with httpx.Client(base_url=service_url, trust_env=False) as client:
        replies = [client.get(path).raise_for_status() for path in paths]
    assert sum(len(reply.content) for reply in replies) < 205_000
    assert {reply.headers["Cache-Control"] for reply in replies} == {"no-cache"}


@pytest.mark.parametrize("name", ["missing.js", "__init__.py", "..%2F__init__.py"])
def test_only_the_pages_own_files_are_served(service_url, name):
    reply = httpx.get(f"{service_url}/assets/{name}", trust_env=False)
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


@pytest.mark.asyncio(loop_scope="session")
async def test_it_plays_under_a_path_prefix_and_asks_for_nothing_outside(visit, service_url):
    prefix = f"{service_url}/games/ttt/"
    calls = {}

    async def proxy(call):
        url = call.request.url
        if not url.startswith(prefix):
            calls[url] = "outside the prefix"
            await call.abort()
            return
        reply = await call.fetch(url=f"{service_url}/{url.removeprefix(prefix)}")
        calls[url] = reply.status
        await call.fulfill(response=reply)

    tab = await visit(url="about:blank")
    await tab.page.route("**", proxy)
    await tab.page.goto(prefix)
    await tab.click(0)
    await tab.let_computer_move()
    await tab.says("Your turn (X)")
    assert set(calls.values()) == {200}, calls
    await tab.page.unroute_all(behavior="ignoreErrors")
