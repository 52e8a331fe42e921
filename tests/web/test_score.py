"""The counters, and the storage that keeps them."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.web.tab import LOSS, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")

BLOCKED = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
FULL = """Storage.prototype.setItem = () => {
  throw new DOMException("No room", "QuotaExceededError");
}"""
DAMAGED = (
    '{"format": 1, "won"',
    "null",
    '{"won": 1, "lost": 0, "draw": 0}',
    '{"format": 1, "won": -1, "lost": 0, "draw": 0}',
    '{"format": 1, "won": "1", "lost": 0, "draw": 0}',
)


async def test_two_tabs_that_finish_together_both_count(visit):
    tab = await visit()
    other = await tab.open_another()
    for each in (tab, other):
        await each.play_computer(WIN[:-1])
    await asyncio.gather(tab.type(WIN[-1]), other.type(WIN[-1]))
    for each in (tab, other):
        await each.scores(won=2)

    await other.use("Reset the score")
    await other.use("Reset")
    await tab.scores()
    await tab.press("n")
    await tab.play_computer(LOSS)
    await other.scores(lost=1)


async def test_reset_asks_first_and_deletes_only_the_score(tab):
    tally = '{"format": 1, "won": 3, "lost": 2, "draw": 1}'
    await tab.store({"ttt.score.a": tally, "ttt.score.b": "damaged", "other": "kept"})
    await tab.page.reload()
    await tab.use("Reset the score")
    await tab.press("5")
    await tab.use("Cancel")
    await tab.scores(3, 2, 1)
    assert await tab.board() == "........."

    await tab.use("Reset the score")
    await tab.use("Reset")
    await tab.scores()
    await expect(tab.alert).to_be_hidden()
    assert await tab.stored() == {"other": "kept"}


@pytest.mark.parametrize(
    ("values", "warning"),
    [(DAMAGED, "damaged"), (['{"format": 4, "won": 9, "lost": 9, "draw": 9}'], "newer version")],
    ids=["damaged", "newer"],
)
async def test_an_unreadable_score_is_reported_and_kept(tab, values, warning):
    unreadable = {f"ttt.score.{number}": value for number, value in enumerate(values)}
    await tab.store(unreadable)
    await tab.page.reload()
    await expect(tab.alert).to_contain_text(warning)
    await tab.play_computer(WIN)
    await tab.scores(won=1)
    assert unreadable.items() < (await tab.stored()).items()


async def test_a_tally_damaged_during_the_visit_is_not_overwritten(tab):
    await tab.play_computer(WIN)
    [(key, value)] = [each for each in (await tab.stored()).items() if "score" in each[0]]
    assert json.loads(value) == {"format": 1, "won": 1, "lost": 0, "draw": 0}
    await tab.store({key: "damaged"})
    await tab.press("n")
    await tab.play_computer(LOSS)
    await tab.scores(lost=1)
    assert (await tab.stored())[key] == "damaged"


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
async def test_without_storage_it_plays_and_says_that_it_cannot_save(visit, fault):
    tab = await visit(before_load=fault)
    await tab.press("d")
    await tab.play_computer(WIN)
    await tab.scores(won=1)
    await expect(tab.alert).to_contain_text("will not save the score")
    await tab.use("Reset the score")
    await tab.use("Reset")
    await tab.scores()


async def test_each_board_has_its_own_score(tab):
    await tab.play_computer(WIN)
    await tab.page.unroute("**/v1/move")
    await tab.page.get_by_label("Board size").select_option("custom")
    for name, size in ("Width", "4"), ("Height", "3"), ("In a row", "3"):
        await tab.page.get_by_role("spinbutton", name=name).fill(size)
    await tab.use("Play")
    await tab.scores()
    await tab.page.get_by_label("Level", exact=True).last.select_option("8")
    await tab.page.get_by_role("radio", name="Computer", exact=True).check()
    await tab.let_computer_move()
    while await tab.status.text_content() != "Computer wins":
        await tab.click((await tab.board()).index("."))
        await tab.let_computer_move()
    await tab.page.reload()
    await tab.scores(lost=1)
    await tab.choose_board("3x3:3")
    await tab.scores(won=1)
