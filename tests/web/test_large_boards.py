"""Five in a row, its review and its puzzles, by finger and by mouse."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.tab import LAPTOP, SMALL_PHONE
from ttt_shared import Shape
from ttt_shared.game import square_name

pytestmark = pytest.mark.asyncio(loop_scope="session")
devices = pytest.mark.parametrize("device", [SMALL_PHONE, LAPTOP], ids=["touch", "mouse"])
GOMOKU = Shape(15, 15, 5)


@devices
async def test_a_game_is_lost_to_the_computer_and_reviewed(visit, device):
    async def with_a_seed(call):
        await call.continue_(post_data=call.request.post_data_json | {"seed": 1})

    tab = await visit(device)
    await tab.page.route("**/v1/move", with_a_seed)  # so that it is the same game every time
    await tab.choose_board("15x15:5")
    await tab.page.get_by_role("combobox", name="Level").select_option("5")
    for name in ("h8", *(f"{col}{row}" for col in "ao" for row in (1, 5, 9, 13))):
        if await tab.status.text_content() == "Computer wins":
            break
        await tab.place(name)
        await tab.let_computer_move()
        await expect(tab.page.locator(".square:has(.last)")).to_have_attribute("data-mark", "O")
    await tab.scores(lost=1)

    await tab.use("Review")
    await expect(tab.status).to_contain_text(", your ")
    assert "played" in await tab.signs()
    await tab.use("Show why ›")
    await expect(tab.page.get_by_role("button", name="at step 1")).to_be_visible()
    await tab.page.get_by_role("slider").click(position={"x": 1, "y": 10})
    await expect(tab.status).to_contain_text("Move 1, your h8")
    await tab.use("Back")
    await tab.says("Computer wins")


async def test_a_finger_can_change_its_aim_before_it_confirms(visit):
    tab = await visit(SMALL_PHONE)
    await tab.press("m")
    await tab.choose_board("15x15:5")
    for index in 112, 113:
        await tab.tap(index)
    assert set(await tab.board()) == {"."}
    await tab.tap(113)
    await tab.says("O to move")
    assert (await tab.board()).index("X") == 113


async def test_a_reply_leaves_the_aim_alone(visit):
    tab = await visit(SMALL_PHONE)
    await tab.choose_board("15x15:5")
    held = asyncio.Queue()
    await tab.page.route("**/v1/analysis", held.put)
    await tab.press("i")
    await tab.tap(0)
    await (await held.get()).continue_()
    await expect(tab.page.get_by_role("button", name=", hint")).to_be_visible()
    await tab.tap(0)
    assert (await tab.board())[0] == "X"


@devices
async def test_a_puzzle_is_solved_and_a_wrong_move_is_refuted(visit, device):
    async def solution_after(act, path):
        return [square_name(GOMOKU, each) for each in (await tab.reply_to(act, path))["solutions"]]

    tab = await visit(device)
    await tab.choose_board("15x15:5")
    solutions = await solution_after(tab.use("Puzzles"), "study/task")
    for _ in range(2):
        solutions = await solution_after(tab.place(solutions[0]), "study/try")
    await tab.says("Solved!")
    score = tab.page.get_by_role("region", name="Score")
    await expect(score).to_contain_text("Run 1 Best run 1")
    solutions = await solution_after(tab.use("Next"), "study/task")
    await expect(tab.status).to_contain_text("to defend")
    free = (square_name(GOMOKU, at) for at, mark in enumerate(await tab.board()) if mark == ".")
    await tab.place(next(name for name in free if name not in solutions))
    await tab.says("Not that one")
    await tab.use("Solution")
    await tab.use("Show why ›")
    await expect(tab.page.get_by_role("button", name="imagined")).to_have_count(1)
    await expect(score).to_contain_text("Run 0 Best run 1")


async def test_all_of_it_works_by_keyboard_and_a_comment_stays_text(tab):
    async def with_markup(call):
        review = await (await call.fetch()).json()
        for move in review["moves"]:
            move["comment"] = "<img src=x><b>bold</b>"
        await call.fulfill(json=review)

    await tab.page.route("**/v1/review", with_markup)
    await tab.press("m", "b", "ArrowDown", "j")
    for _ in range(3):
        await tab.press("Enter", "l", "Enter", "h", "k")
        await tab.settle()
    await tab.press("j", "j", "j", "j", "Enter")
    await tab.says("X wins")
    await tab.press("r")
    await expect(tab.words).to_have_text("<img src=x><b>bold</b>")
    await tab.press(*"......,")
    await expect(tab.status).to_contain_text("Move 6")
    await tab.press("Escape")
    await tab.says("X wins")
    await tab.press("p")
    await expect(tab.status).to_contain_text("to win in")
    await tab.press("i", "s")
    await expect(tab.status).to_contain_text("How")
    await tab.press("Escape")
    await tab.says("X wins")
    await tab.press("o", "Enter")
    await tab.says("Waiting for a friend")
