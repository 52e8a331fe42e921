"""What the pages of earlier releases left in a real browser opens whole."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.web.tab import WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


def stored_by(release):
    fixture = Path(__file__).parents[1] / "fixtures" / release / "page_storage.json"
    return json.loads(fixture.read_bytes())


async def test_the_score_and_settings_of_1_0(tab):
    await tab.store(stored_by("release_1_0"))
    await tab.page.reload()
    await tab.scores(won=1, lost=1, draw=1)
    for choice in ("2 Players", "Hard", "Alternate"):
        await expect(tab.page.get_by_label(choice, exact=True)).to_be_checked()


async def test_the_game_scores_run_and_settings_of_1_1(tab):
    await tab.store(stored_by("release_1_1"))
    for _ in range(2):
        await tab.page.reload()
        await tab.says("Your turn (X)")
        await tab.scores(won=1, lost=1)  # 1.1 had not judged the win
        marks = {index: mark for index, mark in enumerate(await tab.board()) if mark != "."}
        assert marks == {40: "X", 48: "O", 30: "X", 31: "O"}
    await expect(tab.page.get_by_role("combobox", name="Level")).to_have_value("2")

    await tab.press("p")
    await expect(tab.status).to_contain_text("to win in 2")
    await expect(tab.page.get_by_role("region", name="Score")).to_contain_text("Run 1 Best run 3")
    await tab.press("Escape")
    await tab.says("Your turn (X)")
    await tab.choose_board("3x3:3")
    await tab.scores(lost=1)
    await expect(tab.choice("Hard")).to_be_checked()
    await tab.press("o")
    await expect(tab.page.get_by_role("textbox", name="Your name")).to_have_value("Ada")


async def test_a_seat_of_1_1_is_taken_back_by_its_link(tab, service_url):
    async def call(path, key, **body):
        headers = {"Authorization": f"Bearer {key}"}
        url = f"{service_url}/v1/rooms{path}"
        return await (await tab.page.request.post(url, headers=headers, data=body)).json()

    # Its room is made again with the same key. Only the code differs, which the service draws.
    seat = stored_by("release_1_1")["ttt.seat.JGJENK"]
    ada, friend = json.loads(seat)["key"], "f" * 32
    code = (await call("", ada, width=9, height=9, k=5, name="Ada"))["code"]
    room = await call(f"/{code}/join", friend, name="Bo")
    for key, move in (ada, 40), (friend, 41):
        room = await call(f"/{code}/moves", key, move=move, version=room["version"])

    await tab.store({f"ttt.seat.{code}": seat})
    await tab.page.goto(f"{service_url}/#{code}")
    await tab.says("Your turn (X)", "Bo played f5")
    await tab.place("e4")
    await tab.says("Bo to move")


@pytest.mark.parametrize(
    ("strength", "moves", "status", "won"),
    [({"difficulty": "easy"}, [*WIN], "You win", 1), (None, [*WIN, 8], "X wins", 0)],
    ids=["a win", "a move after the end"],
)
async def test_a_game_of_1_1_whose_end_was_not_yet_judged(tab, strength, moves, status, won):
    game = json.loads(stored_by("release_1_1")["ttt.game"])
    game |= {"board": "3x3:3", "strength": strength, "moves": moves, "judged": 4}
    await tab.store({"ttt.game": json.dumps(game)})
    for _ in range(2):
        await tab.page.reload()
        await tab.says(status)
        await tab.scores(won=won)
        assert await tab.board() == "XXXOO...."


async def test_the_game_scores_key_and_unsent_game_of_1_2(tab, service_url):
    stored = stored_by("release_1_2")
    await tab.page.goto(f"{service_url}/health")  # or this tab's own game would come back
    await tab.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    await tab.store(stored)
    async with tab.page.expect_response("**/v1/games") as sent:
        await tab.page.goto(service_url)
    reply = await sent.value
    record, key = await reply.json(), json.loads(stored["ttt.key"])["key"]
    assert (record["rules"], record["moves"], record["resigned"]) == ("renju", [112, 96], True)
    assert reply.request.headers["authorization"] == f"Bearer {key}"

    await tab.says("Your turn (X)")
    marks = {index: mark for index, mark in enumerate(await tab.board()) if mark != "."}
    assert marks == {112: "X", 97: "O", 182: "X", 96: "O"}  # as drawn, with row 1 at the bottom
    for choice in "Exact", "swap2", "At the bottom":
        await expect(tab.choice(choice)).to_be_checked()
    await tab.choice("Renju").check()
    await tab.scores(lost=1)
    await tab.choose_board("3x3:3")
    await tab.scores(lost=1)

    async with tab.page.expect_request("**/v1/rooms/KXEM37*") as asked:
        await tab.page.goto(f"{service_url}/#KXEM37")
    seat = json.loads(stored["ttt.seat.KXEM37"])["key"]
    assert (await asked.value).headers["authorization"] == f"Bearer {seat}"
