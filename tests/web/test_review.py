"""A review shows what it means, and lets the player find the better move."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.web.reviews import lesson, line, open_review, squares
from tests.web.tab import LOSS, phone
from tests.web.test_thumbs import WATCH_BOARD, screens

pytestmark = pytest.mark.asyncio(loop_scope="session")

IGNORED_THREE = "h8 h7 i9 g7 j10 i7 f8 f7 e8 j7"
PUNISHMENT = line("O", "f7 e7 j7", f7="f7 g7 h7 i7")
BLUNDER = lesson("blunder", "g7 h7 i7", "j7 f7", PUNISHMENT, chance=0, best_chance=0.63)
WON = "h8 i9 i7 g9 h7 h9 j9 f9 e9 f7 i8 f8 f6 k10 j7 k7 j8 k8 j6 j10 j5"
MISSED_WIN = lesson("missed_win", "h7 i8 j9 k10", "k10", line("X", "k10 l11 g6"))
ERROR = lesson("mistake", "", "a1")


async def test_an_ignored_three_is_lit_with_the_move_and_its_blocks(tab):
    await open_review(tab, IGNORED_THREE, {7: BLUNDER})
    await tab.says("Heading 7")
    await expect(tab.words).to_have_text("Comment 7.")
    assert await tab.signs() == {
        "danger": {"g7", "h7", "i7"},
        "played": {"f8"},
        "better": {"f7", "j7"},
    }
    await expect(tab.legend).to_have_text(["Danger: g7, h7, i7", "Played: f8", "Better: j7, f7"])


async def test_the_filled_button_leads_through_the_punishment(tab):
    await open_review(tab, IGNORED_THREE, {7: BLUNDER})
    main = tab.page.locator(".primary:visible")
    for label in "Show why", "Next step", "Next step", "Back to the move":
        await expect(main).to_have_count(1)
        await expect(main).to_contain_text(label)
        await tab.use(await main.text_content())
    await tab.says("Heading 7")


async def test_each_sign_has_a_shape_of_its_own(tab):
    shape = """face => [null, "::before", "::after"].map((part) => {
      const style = getComputedStyle(face, part);
      return [style.content, style.borderStyle, style.boxShadow === "none", style.rotate].join();
    }).join()"""

    async def shapes(names):
        faces = tab.page.locator("#board .face")
        return [await faces.nth(index).evaluate(shape) for index in squares(names)]

    await open_review(tab, IGNORED_THREE, {7: BLUNDER | {"theme_cells": squares("g7 k7")}})
    seen = await shapes("h8 g7 f8 j7 k7")  # real, lit, played, better, to come
    await tab.press("s", "s", "s")
    assert len({*seen, *await shapes("e7")}) == 6


async def test_a_long_line_comes_a_stone_at_a_time_with_its_words(tab):
    steps = line("O", " ".join(["e8", *(f"{col}{row}" for col in "ab" for row in range(1, 12))]))
    steps[0]["theme_cells"] = squares("e8 f9 g10")
    blunder = lesson("blunder", "e8 f9 g10 h11", "h11", steps)
    game = "h8 g9 f9 h7 g10 h9 e8 h11 e7 f7 e6 i11 e9 f5 e10"
    await open_review(tab, game, {6: blunder}, first="O")
    opening = {"danger": {"f9", "g10"}, "to come": {"e8"}, "played": {"h9"}, "better": {"h11"}}
    assert await tab.signs() == opening
    board = await tab.board()
    assert len(board.replace(".", "")) == 6

    await tab.use("Show why ›")
    await tab.says("What follows: step 1 of 23")
    await expect(tab.words).to_have_text("The words for e8.")
    first = {"imagined": {"e8"}, "O at step 1": {"e8"}, "played": {"h9"}}
    assert await tab.signs() == first | {"danger": {"e8", "f9", "g10"}}
    await tab.use("Next step ›")
    assert await tab.signs() == first | {"imagined": {"e8", "a1"}, "X at step 2": {"a1"}}
    await tab.press(*"." * 25, ",")
    await tab.says("What follows: step 22 of 23")
    await expect(tab.page.locator("#board [data-badge]")).to_have_count(2)
    assert await tab.board() == board
    await tab.press("Escape")
    assert await tab.signs() == opening


async def test_the_winner_sees_their_own_missed_win_with_the_move_marked(tab):
    await open_review(tab, WON, {12: ERROR, 13: MISSED_WIN}, turning_point=13)
    await tab.says("Heading 13")
    assert await tab.signs() == {
        "the idea": {"h7", "i8", "j9"},
        "played": {"f6"},
        "better": {"k10"},
    }
    await tab.press("s")
    await tab.says("The missed win: step 1 of 3")
    assert (await tab.board())[squares("f6")[0]] == "."


@pytest.mark.parametrize(
    ("you", "moments", "turning_point", "opening"),
    [("O", (13, 12), 13, 12), ("", (12, 13), 13, 12), ("X", (12,), 13, 14), ("X", (), None, 21)],
)
async def test_where_a_review_opens(tab, you, moments, turning_point, opening):
    await open_review(tab, WON, dict.fromkeys(moments, ERROR), you=you, turning_point=turning_point)
    await tab.says(f"Heading {opening}")


async def test_buttons_and_keys_go_round_the_key_moments_and_to_the_turning_point(tab):
    await open_review(tab, WON, dict.fromkeys((13, 12, 5, 11), ERROR), turning_point=13)
    for key, number in ("n", 5), ("n", 11), ("n", 13), ("b", 11), ("g", 14), ("[", 13), ("]", 14):
        await tab.press(key)
        await tab.says(f"Heading {number}")
    for name, number in ("Key moment ›", 13), ("Key moment 1 of 3 ›", 5), ("Turning point", 14):
        await tab.use(name)
        await tab.says(f"Heading {number}")


@pytest.mark.parametrize(
    ("you", "caption", "heights"),
    [
        ("X", "Your chances: 99% → 13%", [99, 13]),
        ("O", "Your chances: 1% → 87% (X: 99% → 13%)", [1, 87]),
    ],
)
async def test_the_graph_has_the_numbers_of_the_words(tab, you, caption, heights):
    fall = ERROR | {"best_chance": 0.99, "chance": 0.13}
    changes = {4: {"chance": 0.01}, 5: fall, 8: {"chance": None}}
    await open_review(tab, IGNORED_THREE, changes, you=you, key_moments=[], turning_point=4)
    await expect(tab.page.get_by_text(caption, exact=True)).to_be_visible()
    await expect(tab.page.get_by_text("All of X.")).to_contain_text("All of O.")
    points = (await tab.page.locator("#chances").get_attribute("points")).split()
    drawn = {int(x): 100 - int(y) for x, y in (point.split(",") for point in points)}
    assert [drawn[40], drawn[50]] == heights
    assert 80 not in drawn  # an unknown chance is not drawn as an even one


async def test_a_block_in_a_lost_game_is_not_called_better(tab):
    await open_review(tab, IGNORED_THREE, {7: BLUNDER | {"grade": "hopeless"}})
    assert (await tab.signs())["holds longer"] == {"f7", "j7"}


async def test_a_four_whose_block_is_forbidden_is_a_trap_though_most_of_its_marks_are_yours(tab):
    trap = BLUNDER | {"theme": "forbidden_block", "theme_cells": squares("h8 i9 j10 g7 h7")}
    await open_review(tab, IGNORED_THREE, {7: trap})
    assert (await tab.signs())["the trap"] == {"h8", "i9", "j10", "g7", "h7"}


async def test_on_3x3_no_corner_that_also_loses_is_starred(tab, service_url):
    await tab.page.goto(f"{service_url}/#/review/3x3:3/O/c1-a2-b3-b1?you=X")
    await expect(tab.status).to_contain_text("Move")
    await tab.press(*",,,.")
    assert (await tab.signs())["better"] == {4}  # only the centre holds against a corner
    await tab.press(".", ".")
    stars = (await tab.signs())["better"]
    await tab.press("f")
    for index in stars:
        await tab.type(index)
        await tab.says("Yes, that is better")
        await tab.press("u")


async def test_a_better_move_is_found_in_place(tab):
    await tab.play_computer(LOSS)
    await tab.use("Review")
    await expect(tab.status).to_contain_text("Move 5, your")
    opening = await tab.signs()
    assert opening == {"danger": {3, 4}, "played": {8}, "better": {2}, "to come": {5}}
    await tab.use("Find a better move")
    await tab.page.reload()
    await tab.says("Find a better move")
    assert (await tab.board(), await tab.signs()) == ("XX.OO....", {"played": {8}})

    await tab.type(6)
    await tab.says("Not that one")
    await expect(tab.words).to_contain_text("middle row")
    assert await tab.signs() == {"danger": {3, 4}, "tried": {6}}
    await tab.use("Show why ›")
    assert (await tab.signs())["O at step 1"] == {5}
    await tab.type(7)  # another square is another try
    await tab.settle()
    assert (await tab.board(), (await tab.signs())["tried"]) == ("XX.OO..X.", {7})
    await tab.use("Try again")
    await tab.type(2)
    await tab.says("Yes, that is better")
    await tab.use("Try again")
    await tab.use("Show the answer")
    assert await tab.signs() == opening


@pytest.mark.parametrize(
    ("game", "lessons", "played", "has_line"),
    [(IGNORED_THREE, {7: BLUNDER}, "f8", True), (WON, {13: MISSED_WIN}, "f6", False)],
)
async def test_the_same_move_again_needs_no_call_and_gives_nothing_away(
    tab, game, lessons, played, has_line
):
    await open_review(tab, game, lessons)
    await tab.page.route("**/v1/review/move", lambda call: call.abort())
    await tab.press("f")
    await tab.place(played)
    await tab.says("Not that one")
    await expect(tab.words).not_to_contain_text("Comment")
    assert await tab.signs() == {"tried": {played}}
    assert await tab.button("Show why ›").is_enabled() == has_line


async def test_a_try_outlasts_a_failure_and_a_late_answer_lands_nowhere(tab):
    held = asyncio.Queue()
    await open_review(tab, IGNORED_THREE, {7: BLUNDER})
    await tab.page.route("**/v1/review/move", held.put)
    await tab.press("f")
    await tab.place("a1")
    call = await held.get()
    assert call.request.post_data_json.items() >= {"chance": 0, "best_chance": 0.63}.items()
    await call.abort()
    await tab.says("Not checked yet")
    await tab.use("Retry")
    call = await held.get()
    async with tab.page.expect_event("requestfailed", lambda each: each == call.request):
        await tab.press("Escape")
    await tab.settle()
    await tab.says("Heading 7")


@screens
async def test_on_a_phone_the_longest_words_fit_and_the_board_stays_put(visit, size, text):
    words = ("This lets O make a four-three at g14, and force a win. " * 5)[:250]
    blunder = BLUNDER | {"comment": words, "theme_cells": squares("g7 h7 i7 k7")}
    blunder["heading"] = "Heading 7, your f8: probably the losing move"
    tab = await visit(phone(*size))
    await tab.set_text_size(text)
    await open_review(tab, IGNORED_THREE, {7: blunder})
    await tab.page.evaluate(WATCH_BOARD)
    cut = """all => all
      .filter(it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 4)
      .map(it => it.innerText)"""
    parts = tab.page.locator("#status, #legend, #coach, #caption, #actions .button:visible")
    for key in "s", "s", "Escape", ",", ".", "f", "Escape":
        await tab.press(key)
        assert await parts.evaluate_all(cut) == []
    assert await tab.page.evaluate("boxes.size") == 1
