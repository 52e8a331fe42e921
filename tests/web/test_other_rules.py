"""Exactly five, renju, swap2, and row 1 at the bottom."""

import json

import httpx
import pytest
from playwright.async_api import expect

from tests.web.reviews import squares
from tests.web.tab import PAUSE_MS, phone
from ttt_shared import Rules
from ttt_shared.rules import rules_meaning
from ttt_shared.swap2 import PROMPTS

pytestmark = pytest.mark.asyncio(loop_scope="session")

DOUBLE_THREE = "h8 a1 i8 c1 j6 e1 j7 g1"  # X may not take j8
OVERLINE = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"


async def start(tab, *choices):
    await tab.choose_board("15x15:5")
    for name in choices:
        await tab.choice(name).check()


async def marks(tab):
    board = await tab.board()
    return [{index for index, each in enumerate(board) if each == mark} for mark in "XO"]


async def test_the_first_screen_has_no_rules_and_a_large_board_explains_each(tab):
    for name in "Renju", "swap2", "At the bottom":
        await expect(tab.choice(name)).to_be_hidden()
    await start(tab)
    for rules in Rules:
        await tab.choice(rules.title()).check()
        await expect(tab.page.locator("#settings")).to_contain_text(rules_meaning(rules, 5))
    await expect(tab.choice("swap2")).to_be_hidden()
    await tab.page.reload()
    await tab.says("Your turn (X)", "Pick a square: 5 in a row (renju) wins")
    await tab.press("?")
    await expect(tab.page.get_by_role("dialog")).to_contain_text(rules_meaning(Rules.RENJU, 5))
    await tab.press("Escape")
    await tab.choose_board("5x5:4")
    await expect(tab.choice("Freestyle")).to_be_checked()


async def test_a_forbidden_square_is_marked_and_a_tap_says_why(visit, service_url):
    tab = await visit(phone(360, 640))
    await start(tab, "2 Players", "Renju")
    await tab.place(*DOUBLE_THREE.split())
    await tab.page.reload()
    await tab.settle()
    assert await tab.signs() == {"forbidden": {"j8"}}

    request = {"moves": squares(DOUBLE_THREE), "width": 15, "height": 15, "k": 5, "rules": "renju"}
    [foul] = httpx.post(f"{service_url}/v1/position", json=request, trust_env=False).json()["fouls"]
    await tab.page.evaluate("scrollTo(0, 0)")
    box, board = await tab.box(), await tab.board()
    for _ in range(2):
        await tab.tap(*squares("j8"))
        await expect(tab.words).to_have_text(foul["comment"])
    assert (await tab.signs())["its lines"] == {"h8", "i8", "j6", "j7"}
    assert (await tab.box(), await tab.board()) == (box, board)
    await tab.place("g8")
    await tab.settle()
    assert await tab.signs() == {}


async def test_six_wins_nothing_under_exact_and_the_review_keeps_the_rules(tab):
    await start(tab, "2 Players", "Exact")
    await tab.place(*OVERLINE.split(), "b1", "o15", "d1")
    await tab.says("O wins", "O completes a row")
    async with tab.page.expect_request("**/v1/review") as asked:
        await tab.use("Review")
    assert (await asked.value).post_data_json["rules"] == "exact"
    assert "/review/15x15:5-exact/X/a8-a1" in tab.page.url


async def test_a_win_that_waits_for_its_ruling_is_kept_and_counts_under_its_rules(tab):
    game = {"format": 2, "id": "a", "board": "15x15:5-renju", "strength": {"level": 1}}
    game |= {"first": "X", "moves": squares("h8 a1 i8 c1 j8 e1 k8 g1"), "saved_at_ms": 0}
    await tab.page.evaluate("sessionStorage.clear()")
    await tab.store({"ttt.game.a": json.dumps(game)})
    await tab.page.reload()
    await tab.settle()
    await tab.page.route("**/v1/position", lambda call: call.abort())
    await tab.place("l8")
    await tab.says("Game paused", "Your moves are kept")
    await tab.page.unroute("**/v1/position")
    for _ in range(2):
        await tab.page.reload()
        await tab.says("You win")
        await tab.scores(won=1)
    [tally] = [value for key, value in (await tab.stored()).items() if "score" in key]
    assert json.loads(tally) == {
        "format": 3,
        "board": "15x15:5-renju",
        "won": 1,
        "lost": 0,
        "draw": 0,
    }
    await tab.choice("Freestyle").check()
    await tab.scores()


async def computer_opens(tab, *steps):
    """Each step is the moves that the computer lays, or the side that it takes."""
    replies = [
        {"moves": [], "takes": step, "comment": "Taken."}
        if step in ("first", "second")
        else {"moves": squares(step), "takes": None, "comment": "Laid."}
        for step in steps
    ]
    await tab.page.route("**/v1/swap2", lambda call: call.fulfill(json=replies.pop(0)))
    await tab.hold_moves()


@pytest.mark.parametrize(
    ("side", "yours", "status"),
    [("first", "h9", "Your turn (X)"), ("second", "h8 i9", "Computer thinking")],
)
async def test_the_player_opens_by_swap2_and_stays_x(tab, side, yours, status):
    await computer_opens(tab, side)
    await start(tab, "swap2")
    for prompt, name in zip(PROMPTS, ("h8", "h9", "i9"), strict=False):
        await expect(tab.words).to_have_text(prompt)
        await tab.place(name)
    await tab.pass_time(PAUSE_MS)
    await expect(tab.words).to_contain_text("Taken.")
    await tab.page.reload()
    await tab.says(status)
    assert (await marks(tab))[0] == set(squares(yours))
    await expect(tab.button("Undo")).to_be_disabled()


async def test_the_player_chooses_after_five_marks(tab):
    await computer_opens(tab, "a1 b1")
    await start(tab, "swap2")
    await tab.place("h8", "h9", "i9")
    await tab.let_computer_move()
    await tab.says("swap2: take a side")
    await expect(tab.words).to_have_text(PROMPTS[5])
    await tab.click(0)
    await tab.use("Take O")
    await tab.says("Your turn (X)")
    assert await marks(tab) == [set(squares("h9 a1")), set(squares("h8 i9 b1"))]


async def test_the_computer_opens_by_swap2_and_the_player_lays_two_more(visit):
    tab = await visit()
    await start(tab, "Exact", "Computer", "swap2")
    await tab.let_computer_move()
    await expect(tab.words).to_have_text(PROMPTS[3])
    board = await tab.board()
    await tab.place(
        *[name for name in ("a1", "o15", "a15", "o1", "h1") if board[squares(name)[0]] == "."][:2]
    )
    await tab.page.clock.resume()  # whether a second pause follows depends on the side it takes
    await expect(tab.words).to_contain_text("The computer takes")
    await tab.says("Your turn (X)")
    assert [len(each) for each in await marks(tab)] in ([2, 3], [3, 3])


async def test_who_moves_next_is_said_even_while_a_game_can_be_brought_back(tab):
    await tab.play_computer([4, 0])
    await computer_opens(tab, "h8 h9 i9")
    await start(tab, "Computer", "swap2")
    await tab.let_computer_move()
    await tab.says("swap2: take a side", "X moves next. Undo brings back your last game")


async def test_two_players_open_by_swap2_and_can_take_it_back(tab):
    await start(tab, "2 Players", "swap2")
    await tab.says("Player 1: lay X, 1 of 3")
    await tab.place("h8", "h9", "i9")
    await tab.says("Player 2: take a side")
    await tab.press("x")
    await tab.says("O to move")
    await expect(tab.words).to_have_text("Player 2 plays X, and Player 1 plays O.")
    await tab.press("u")
    await tab.place("a1", "b1")
    await tab.says("Player 1: take a side")


async def test_row_1_at_the_bottom_turns_the_picture_and_keeps_the_names(tab):
    await start(tab, "2 Players")
    await tab.place("h8")
    await tab.choice("At the bottom").check()
    await tab.page.reload()
    box = await tab.box()
    await tab.page.mouse.click(box["x"] + 3, box["y"] + box["height"] - 3)
    await tab.press("ArrowUp", "Enter")
    for label in "h8: X", "a1: O", "a2: X":
        await expect(tab.button(label)).to_be_visible()
    await expect(tab.page.locator("#numbers span").last).to_have_text("1")
    await tab.choose_board("3x3:3")
    await expect(tab.squares.first).to_have_accessible_name("Square 1, row 1, column 1: empty")
