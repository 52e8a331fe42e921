"""Study, as a beginner goes through it: lessons, a mistake met again, and a rated game."""

import json
from datetime import datetime

import pytest
from playwright.async_api import expect

from tests.web.reviews import squares
from tests.web.tab import DESKTOP, LOSS, phone

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_beginner_follows_the_main_button_through_a_day(visit):
    tab = await visit(phone(360, 640))
    solutions = await tab.note_solutions()
    main = tab.page.locator(".primary:visible")

    async def go_on(label):
        await expect(main).to_have_text([label])
        await tab.use(label)

    progress = await tab.reply_to(tab.use("Study"), "progress")
    await go_on(progress["next"]["label"])
    total = progress["left_today"]
    for number in range(1, total + 1):
        await expect(tab.page.get_by_role("region", name="Score")).to_contain_text(
            f"Today {number} of {total}"
        )
        await expect(tab.button("Skip")).to_be_visible()
        await tab.solve_puzzle(solutions)
        await go_on("Finish" if number == total else "Next")
    today = tab.page.get_by_role("region", name="Today")
    await expect(today).to_contain_text(f"{total} of {total}")
    await expect(tab.page.get_by_role("button", name="done")).to_have_count(1)
    await go_on(f"Play level {progress['next_level']}")
    await tab.says("Your turn (X)")
    assert len(await tab.board()) == 225
    level = tab.page.get_by_role("combobox", name="Level")
    await expect(level).to_have_value(str(progress["next_level"]))


async def test_a_lost_game_leads_to_its_lesson_and_comes_back_as_an_exercise(visit):
    tab = await visit()
    await tab.play_computer(LOSS)
    await tab.use("Review")
    await expect(tab.page.get_by_role("slider")).to_be_visible()
    heading = await tab.status.text_content()
    lesson = await tab.reply_to(tab.press("t"), "study/task")
    assert lesson["source"] == "lesson"
    await tab.says(lesson["title"], lesson["prompt"])
    await expect(tab.words).to_have_text(lesson["text"])
    await tab.use("Back")
    await tab.says(heading)

    await tab.page.clock.resume()  # Study asks again until the game has been searched
    await tab.use("Back")
    await tab.use("Study")
    await expect(tab.page.get_by_role("region", name="Today")).to_contain_text("of your own")
    await expect(tab.page.get_by_role("region", name="What costs you most")).to_be_visible()
    task = await tab.reply_to(tab.press("n"), "study/task")
    assert task["source"] == "mistake"
    await tab.press("s")
    await expect(tab.words).to_contain_text("It comes back tomorrow.")


async def test_a_defence_is_mixed_in_with_the_puzzles(visit):
    tab = await visit()
    solutions = await tab.note_solutions()
    await tab.page.goto(f"{tab.page.url}#/puzzles/5x5:4")
    await tab.solve_puzzle(solutions)
    puzzle = await tab.reply_to(tab.press("n"), "study/task")
    await tab.says(f"{puzzle['to_move']} to defend")
    await expect(tab.words).to_have_text(puzzle["prompt"])
    await tab.solve_puzzle(solutions)
    await expect(tab.page.get_by_role("region", name="Score")).to_contain_text("Run 2")


async def test_the_day_is_the_players_own(visit):
    tab = await visit(DESKTOP | {"timezone_id": "Pacific/Auckland"})
    await tab.page.clock.set_fixed_time(datetime.fromisoformat("2026-03-01T20:00:00Z"))
    async with tab.page.expect_request("**/v1/progress*") as asked:
        await tab.press("s")
    assert "today=2026-03-02" in (await asked.value).url


async def resume(tab, moves, **fields):
    """A game against level 2 on 15×15, in which it is the player's turn."""
    names = " ".join(["h8", "a1", "h10", "c1", "h12", "e1", "j8", "g1", "j11", "i1"][: 2 * moves])
    game = {"format": 2, "id": "a" * 32, "board": "15x15:5", "strength": {"level": 2}}
    game |= {"first": "X", "moves": squares(names), "assisted": False} | fields
    await tab.page.evaluate("game => sessionStorage['ttt.tab.game'] = game", json.dumps(game))
    await tab.store({f"ttt.game.{game['id']}": json.dumps(game)})
    await tab.page.reload()
    await tab.hold_moves()


async def test_resigning_is_a_rated_loss(tab):
    await resume(tab, 2)
    await tab.confirm("Resign")
    await tab.page.reload()
    await tab.says("Computer wins", "You resigned")
    await tab.scores(lost=1)
    progress = await tab.reply_to(tab.use("Study"), "progress")
    assert progress["rated_games"] == 1
    rating = tab.page.get_by_role("region", name="Your rating")
    await expect(rating).to_contain_text(f"{progress['rating']} ± {progress['deviation']}")


@pytest.mark.parametrize("way_out", ["resigning", "a new game"])
async def test_a_game_that_is_open_in_two_tabs_is_rated_once(visit, way_out):
    tab = await visit()
    await resume(tab, 5)
    copy = await tab.open_another()
    await copy.says("Your turn (X)")
    async with tab.page.expect_response("**/v1/games"):
        await tab.confirm("Resign")
    if way_out == "resigning":
        async with copy.page.expect_response("**/v1/games"):
            await copy.confirm("Resign")
    else:
        await copy.press("n")
        await copy.says("Your turn (X)", "Undo brings back your last game")
        await copy.place("h8")
    assert (await copy.reply_to(copy.use("Study"), "progress"))["rated_games"] == 1


async def test_a_rated_game_that_is_left_is_resigned_once_it_cannot_come_back(tab):
    await resume(tab, 5)
    board = await tab.board()
    await tab.press("n")
    await expect(tab.note).to_contain_text("If you play on, it counts as resigned")
    await tab.press("u")
    assert await tab.board() == board
    await tab.press("n", "n")
    await tab.page.reload()
    await tab.scores()
    async with tab.page.expect_response("**/v1/games") as answer:
        await tab.place("h8")
    record = await (await answer.value).json()
    assert (record["resigned"], record["result"], len(record["moves"])) == (True, "lost", 10)
    await tab.scores(lost=1)
    await tab.press("u")
    await expect(tab.button("Undo")).to_be_disabled()


@pytest.mark.parametrize(
    ("moves", "fields"),
    [
        (4, {}),
        (5, {"assisted": True}),
        (5, {"board": "15x12:5"}),
        (5, {"format": 1, "assisted": None}),
    ],
)
async def test_any_other_game_can_be_left_for_nothing(tab, moves, fields):
    await resume(tab, moves, **fields)
    await tab.press("n")
    await tab.says("Your turn (X)", "Undo brings back your last game")
    await tab.place("h8")
    await tab.press("n")
    await tab.scores()
