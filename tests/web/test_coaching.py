"""The coach outside a review: remarks, hints, puzzles and the help."""

import httpx
import pytest
from playwright.async_api import expect

from tests.web.reviews import squares
from tests.web.tab import phone

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_computers_remark_is_the_services_and_fits_a_small_phone(visit):
    remark = (
        "O takes the bottom left corner, which makes a threat on the diagonal from the top right, "
        "and blocks your threat on the left column."
    )
    tab = await visit(phone(320, 568))
    await tab.set_text_size("130%")
    await tab.hold_moves()
    await tab.type(0)
    await tab.answer(6, comment=remark, reason="block_fork")
    await tab.says("Your turn (X)", remark)
    assert await tab.note.evaluate("it => it.scrollHeight <= it.clientHeight + 2")


async def test_a_hint_lights_its_theme_and_speaks_to_the_player(tab):
    await tab.play_computer((0, 4, 1, 3))
    await tab.use("Hint")
    await expect(tab.words).to_contain_text("You could")
    assert await tab.signs() == {"the idea": {0, 1}, "hint": {2}}
    await expect(tab.legend).to_have_count(2)


async def test_a_hint_in_a_lost_position_says_so_first(tab):
    await tab.press("m", "1", "2", "5", "i")
    await expect(tab.words).to_contain_text("Every move loses. O could")


async def test_a_hint_gives_a_distance_with_its_unit(tab):
    await tab.press("m", "1", "2", "i")
    await expect(tab.words).to_contain_text("in 3 moves")


async def open_puzzle(tab, service_url, board):
    opening = tab.page.goto(f"{service_url}/#/puzzles/{board}")
    puzzle = await tab.reply_to(opening, "study/task")
    await expect(tab.status).to_contain_text("to win in 2 moves")
    return puzzle


def a_wrong_square(puzzle):
    free = {index for index, mark in enumerate(puzzle["board"]) if mark == "."}
    return min(free - set(puzzle["solutions"]))


async def test_a_wrong_try_at_a_puzzle_is_marked_with_its_reason_and_its_reply(tab, service_url):
    wrong = a_wrong_square(await open_puzzle(tab, service_url, "15x15:5"))
    before = await tab.board()
    refutation = await tab.reply_to(tab.click(wrong), "study/try")
    await tab.says("Not that one")
    await expect(tab.words).to_have_text(refutation["comment"])
    signs = {name: sorted(squares(" ".join(each))) for name, each in (await tab.signs()).items()}
    assert (signs["tried"], signs["imagined"]) == ([wrong], [refutation["reply"]["index"]])
    lit = [index for name in ("danger", "the idea", "to come") for index in signs.get(name, [])]
    assert sorted(lit) == sorted(refutation["theme_cells"])
    await tab.use("Try again")
    assert (await tab.board(), await tab.signs()) == (before, {})


@pytest.mark.parametrize("lesson", ["four", "fork"])
async def test_after_a_wrong_try_in_a_lesson_another_square_is_another_try(
    visit, service_url, lesson
):
    tab = await visit(phone(360, 640))
    opening = tab.page.goto(f"{service_url}/#/practice?lesson={lesson}")
    task = await tab.reply_to(opening, "study/task")
    taps = 1 if task["width"] == 3 else 2  # a finger must confirm a small square
    wrong = a_wrong_square(task)
    for _ in range(taps):
        await tab.tap(wrong)
    await tab.says("Not that one")
    await tab.tap(wrong)  # as the second half of a double tap would
    await tab.says("Not that one")
    for _ in range(taps):
        await tab.tap(task["solutions"][0])
    await tab.says("Solved, at another try")
    assert (await tab.board())[wrong] == "."


async def test_a_second_try_does_not_count(tab, service_url):
    await tab.store({"ttt.puzzles.3x3:3": '{"format": 1, "step": 2, "run": 3, "best_run": 3}'})
    puzzle = await open_puzzle(tab, service_url, "3x3:3")
    await tab.type(a_wrong_square(puzzle))
    await tab.says("Not that one")
    await tab.press("u")
    for status in "to win in 1 move", "Solved, at another try":
        puzzle = await tab.reply_to(tab.type(puzzle["solutions"][0]), "study/try")
        await expect(tab.status).to_contain_text(status)
    await expect(tab.page.get_by_role("region", name="Score")).to_contain_text("Run 0 Best run 3")


async def test_a_puzzles_hint_is_lit_and_its_solution_comes_a_step_at_a_time(tab, service_url):
    puzzle = await open_puzzle(tab, service_url, "3x3:3")
    marks = {index for index in puzzle["theme_cells"] if puzzle["board"][index] != "."}
    await tab.press("i")
    assert (await tab.signs())["the idea"] == marks
    await tab.press("s")
    assert await tab.signs() == {"the idea": marks, "solution": {puzzle["line"][0]}}
    for count, step in enumerate(puzzle["steps"], 1):
        await tab.press("s")
        await expect(tab.words).to_have_text(step["comment"])
        assert (await tab.signs())["imagined"] == set(puzzle["line"][:count])


@pytest.mark.parametrize(
    ("address", "k", "has", "lacks"),
    [
        ("", 3, "a corner", "key moment"),
        ("15x15:5", 5, "eight levels", "corner"),
        ("#/puzzles/3x3:3", 3, "Next puzzle", "corner"),
        ("#/review/5x5:4/X/a1", 4, "turning point", "New game"),
    ],
)
async def test_the_help_fits_the_board_and_the_view(tab, service_url, address, k, has, lacks):
    if address.startswith("#"):
        await tab.page.goto(f"{service_url}/{address}")
        await expect(tab.button("Back")).to_be_visible()
    elif address:
        await tab.choose_board(address)
    await tab.press("?")
    help_ = tab.page.get_by_role("dialog")
    terms = httpx.get(f"{service_url}/v1/vocabulary?k={k}", trust_env=False).json()["terms"]
    entries = help_.get_by_role("listitem")
    await expect(entries).to_have_text([f"{term['name']} {term['meaning']}" for term in terms])
    cells = "all => all.map(it => it.querySelector('.starred') ? '*' : it.dataset.mark).join('')"
    for entry, term in zip(await entries.all(), terms, strict=True):
        assert await entry.locator(".sample").evaluate_all(cells) == "".join(term["diagram"])
    text = await help_.inner_text()
    assert has in text
    assert lacks not in text


async def test_the_help_opens_without_the_service_and_leaves_the_game_alone(tab):
    await tab.hold_moves()
    await tab.page.route("**/v1/vocabulary*", lambda call: call.abort())
    await tab.press("1", "?")
    await expect(tab.page.get_by_role("dialog")).to_contain_text("cannot be reached")
    await tab.press("Escape")
    await tab.answer(4)
    assert await tab.board() == "X...O...."
