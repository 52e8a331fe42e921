"""The settings and the keyboard."""

import pytest
from playwright.async_api import expect

from tests.web.tab import DESKTOP, WIN

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_new_difficulty_starts_a_fresh_board_and_is_sent(tab):
    await tab.hold_moves()
    await expect(tab.choice("Medium")).to_be_checked()
    for level in ("Easy", "Hard", "Medium"):
        await tab.choice(level).check()
        assert await tab.board() == "........."
        await tab.click(0)
        call = await tab.held_move()
        assert call.request.post_data_json["difficulty"] == level.lower()


async def test_the_computer_can_move_first_always_or_in_turn(tab):
    await tab.choice("Computer").check()
    await tab.let_computer_move()
    assert (await tab.board()).replace(".", "") == "O"
    await tab.type((await tab.board()).index("."))
    await tab.let_computer_move()
    assert sorted((await tab.board()).replace(".", "")) == ["O", "O", "X"]

    await tab.choice("Alternate").check()
    for status in ("Your turn (X)", "Computer thinking", "Your turn (X)", "Computer thinking"):
        await tab.says(status)
        await tab.press("n")


async def test_keys_change_the_settings_and_a_reload_keeps_them(tab):
    await tab.press("d", "F", "m", "d")  # Two players have no difficulty to change.
    await tab.page.reload()
    for name in ("2 Players", "Hard", "Computer"):
        await expect(tab.choice(name)).to_be_checked()
    await tab.says("X to move")


async def test_tab_arrows_enter_and_space_play(tab):
    await tab.press("m")
    for keys, board in (
        (("Tab", "Tab", "Enter"), "....X...."),
        (("ArrowUp", "ArrowUp", "ArrowLeft", "Space"), "O...X...."),
        (("j", "ArrowDown", "l", "ArrowRight", "Enter"), "O...X...X"),
        (("h", "h", "k", "Enter"), "O..OX...X"),
    ):
        await tab.press(*keys)
        await tab.settle()
        assert await tab.board() == board
    await tab.press("Tab")
    await expect(tab.button("Reset the score")).to_be_focused()


async def test_an_arrow_after_a_number_moves_the_cursor_and_not_a_setting(tab):
    await tab.choice("2 Players").check()
    await tab.play_both_sides((0,))
    await tab.press("ArrowRight", "Enter")
    assert await tab.board() == "XO......."


async def test_a_number_key_marks_the_square_that_shows_it(tab):
    await tab.press("m")
    for number in "1379":
        square = tab.squares.filter(has_text=number)
        await expect(square.get_by_text(number)).to_be_visible()
        await tab.press("n", number)
        await expect(square).to_have_attribute("data-mark", "X")


async def test_the_browsers_shortcuts_are_left_alone(tab):
    await tab.press("Control+1", "Alt+2", "Meta+3")
    assert await tab.board() == "........."


@pytest.mark.parametrize("key", ["Escape", "Enter"])
async def test_the_keys_return_from_the_list_of_sizes_to_the_board(tab, key):
    await tab.press("m", "1", "b", key, "ArrowRight", "Enter")
    assert await tab.board() == "XO......."


async def test_a_number_after_choosing_a_size_marks_its_square(tab):
    await tab.press("m", "b", "ArrowDown", "ArrowUp", "5")
    assert await tab.board() == "....X...."
    await expect(tab.squares.nth(4)).to_be_focused()


async def test_the_help_scrolls_and_closes_by_keyboard(visit):
    tab = await visit(DESKTOP | {"viewport": {"width": 800, "height": 400}})
    rules, last_key = tab.page.get_by_text("Take turns"), tab.page.get_by_text("This help")
    await tab.press("m", "1")
    for key in "Escape", "?":
        await tab.press("?")
        await expect(rules).to_be_visible()
        await tab.press(key)
        await expect(rules).to_be_hidden()
        await expect(tab.squares.first).to_be_focused()

    await tab.use("How to play")
    await expect(tab.page.get_by_role("img", name="fork")).to_be_visible()
    await expect(last_key).not_to_be_in_viewport()
    await tab.press(*["ArrowDown"] * 40)
    await expect(last_key).to_be_in_viewport()
    await tab.use("Close")
    await expect(rules).to_be_hidden()


async def test_alternate_goes_on_after_a_reload_and_at_the_next_visit(visit):
    tab = await visit()
    await tab.choice("Alternate").check()
    await tab.play_computer(WIN)
    later = await tab.open_another()
    await later.says("Computer thinking")

    await tab.page.reload()
    await tab.says("You win")
    await tab.press("n")
    await tab.says("Computer thinking")
