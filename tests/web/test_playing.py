"""Games against the computer and between two players."""

import pytest
from playwright.async_api import expect

from tests.web.tab import DESKTOP, DRAW, LOSS, PAUSE_MS, PHONE, WIN, Tab, reply_with

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize(
    ("device", "place"),
    [(DESKTOP, Tab.click), (DESKTOP, Tab.type), (PHONE, Tab.tap)],
    ids=["mouse", "keyboard", "touch"],
)
async def test_all_three_results_are_told_counted_and_kept(visit, device, place):
    tab = await visit(device)
    await tab.says("Your turn (X)")
    for moves, status, note, score in (
        (WIN, "You win", "X completes a row", (1, 0, 0)),
        (LOSS, "Computer wins", "O completes a row", (1, 1, 0)),
        (DRAW, "It's a draw", "The board is full", (1, 1, 1)),
    ):
        await tab.play_computer(moves, place)
        await tab.says(status, note)
        finished = await tab.board()
        await place(tab, 7)
        assert await tab.board() == finished
        await tab.scores(*score)
        await tab.press("n")
    await tab.page.reload()
    await tab.scores(1, 1, 1)


async def test_a_whole_game_against_the_real_computer(tab):
    await tab.choice("Hard").check()
    for index, note in ((0, "O takes the centre"), (3, "blocks your threat")):
        await tab.click(index)
        await tab.let_computer_move()
        await expect(tab.note).to_contain_text(note)
    await tab.click(1)
    await tab.let_computer_move()
    await tab.says("Computer wins", "O completes a diagonal")
    assert await tab.board() == "XXOXO.O.."


async def test_the_computer_pauses_and_its_move_is_marked(tab):
    await tab.press("d")
    async with tab.page.expect_request_finished(lambda call: call.url.endswith("/v1/move")):
        await tab.click(0)
    await tab.pass_time(PAUSE_MS - 1)
    await tab.says("Computer thinking")
    assert await tab.board() == "X........"
    await expect(tab.page.locator("#board").get_by_role("button", disabled=True)).to_have_count(9)

    await tab.pass_time(1)
    last = tab.page.locator(".square:has(.last)")
    await expect(last).to_have_accessible_name("Square 5, row 2, column 2: O")
    await expect(tab.page.get_by_role("status")).to_contain_text("Last move: row 2, column 2")


async def test_a_double_tap_places_only_the_first_mark(visit):
    tab = await visit(PHONE)
    await tab.hold_moves()
    for index in (0, 0, 8):
        await tab.tap(index)
    await tab.answer(4)
    await tab.says("Your turn (X)")
    assert await tab.board() == "X...O...."


async def test_two_players_need_no_service_and_see_the_end_at_once(tab):
    calls = []
    await tab.page.route("**/v1/**", lambda call: calls.append(call))
    await tab.press("m")
    for index in WIN:
        await tab.click(index)
    assert await tab.status.text_content() == "X wins"
    await tab.click(8)
    assert (await tab.board(), calls) == ("XXXOO....", [])


async def test_a_win_over_the_computer_is_told_and_counted_without_the_service(tab):
    await tab.play_computer(WIN[:-1])
    await tab.page.route("**/v1/**", lambda call: call.abort())
    await tab.type(WIN[-1])
    assert await tab.status.text_content() == "You win"
    await tab.page.reload()
    await tab.says("You win")
    await tab.scores(won=1)


async def test_a_late_reply_neither_lands_in_the_next_game_nor_counts(tab):
    await tab.play_computer(LOSS[:-2])
    await tab.click(LOSS[-2])
    call = await tab.held_move()
    async with tab.page.expect_event("requestfailed", lambda each: each == call.request):
        await tab.button("New game").click()
    await call.fulfill(json=reply_with("XX.OO...X", LOSS[-1]))
    await tab.pass_time(PAUSE_MS)
    await tab.says("Your turn (X)")
    assert await tab.board() == "........."

    await tab.play_computer((8, 0))
    assert await tab.board() == "O.......X"
    await tab.scores()


async def test_the_computer_is_not_asked_to_move_on_a_full_board(tab):
    await tab.play_computer((0, 1, 2, 4, 3, 5, 7, 6))
    await tab.click(8)
    # A call for a move would be held, and the draw never told.
    await tab.says("It's a draw")
    assert not tab.is_holding_a_move


async def test_a_ninth_move_that_makes_two_lines_is_one_win(tab):
    await tab.play_computer((0, 3, 1, 4, 5, 6, 8, 7, 2))
    await tab.says("You win", "X completes two lines")
    await expect(tab.page.get_by_role("button", name="winning line")).to_have_count(5)
    await tab.scores(won=1)


async def test_two_players_take_turns_and_are_not_counted(tab):
    await tab.choice("2 Players").check()
    await expect(tab.choice("Hard")).to_be_disabled()
    for moves, status in ((WIN, "X wins"), (LOSS, "O wins"), (DRAW, "It's a draw")):
        await tab.says("X to move")
        await tab.play_both_sides(moves)
        await tab.says(status)
        await tab.press("n")
    await tab.page.reload()
    await tab.scores()


async def test_a_filled_square_does_not_cost_the_turn(tab):
    await tab.press("m")
    await tab.play_both_sides((4, 4))
    await tab.says("O to move", "That square is taken")
    await tab.play_both_sides((0,))
    await tab.says("X to move", "")
    assert await tab.board() == "O...X...."


async def test_a_reload_brings_back_the_game_even_while_the_computer_thinks(tab):
    await tab.play_computer((0, 4))
    await tab.type(8)
    await tab.held_move()
    await tab.page.reload()
    await tab.answer(1)
    assert await tab.board() == "XO..O...X"


async def test_a_hint_has_its_comment_and_undo_takes_back_a_move_and_its_reply(tab):
    await tab.play_computer((0, 4, 8, 1))
    await tab.use("Hint")
    await expect(tab.words).to_contain_text("blocks O's threat on the middle column")
    await expect(tab.squares.nth(7)).to_have_accessible_name(
        "Square 8, row 3, column 2: empty, hint"
    )
    await tab.use("Undo")
    await tab.says("Your turn (X)")
    assert (await tab.board(), await tab.words.text_content()) == ("X...O....", "")
