"""Taps land off centre, so every point of a square is that square, and the board stays put."""

from itertools import product

import pytest
from playwright.async_api import expect

from tests.web.tab import LAPTOP, phone
from ttt_shared import Shape
from ttt_shared.game import square_name

pytestmark = pytest.mark.asyncio(loop_scope="session")
screens = pytest.mark.parametrize(
    ("size", "text"), list(product([(320, 568), (360, 640), (412, 915)], ["100%", "130%"]))
)

GOMOKU = Shape(15, 15, 5)
AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
EDGE = 1.5  # pixels


def point_in(box, side, index, down=0, right=0):
    """The centre of a square, or just inside one of its edges or corners. By geometry alone."""
    cell = box["width"] / side
    row, column = divmod(index, side)
    reach = cell / 2 - EDGE
    x, y = box["x"] + (column + 0.5) * cell, box["y"] + (row + 0.5) * cell
    return x + right * reach, y + down * reach


async def two_players(visit, device, board, text="100%"):
    tab = await visit(device)
    await tab.set_text_size(text)
    await tab.press("m")
    await tab.choose_board(board)
    await tab.page.evaluate("scrollTo(0, 0)")
    return tab


async def marked(tab, mark):
    return [index for index, each in enumerate(await tab.board()) if each == mark]


@screens
async def test_a_tap_beside_an_aimed_or_a_placed_stone_is_on_its_own_square(visit, size, text):
    tab = await two_players(visit, phone(*size), "15x15:5", text)
    box, centre = await tab.box(), 112

    async def tap(index, *towards):
        await tab.page.touchscreen.tap(*point_in(box, 15, index, *towards))

    for down, right in AROUND:
        neighbour = centre + 15 * down + right
        await tap(neighbour)
        await tap(centre, down, right)
        assert await tab.note.text_content() == "h8: tap again to place"
        await tap(centre, down, right)
        assert await marked(tab, "X") == [centre]

        await tap(neighbour, -down, -right)
        assert (
            await tab.note.text_content() == f"{square_name(GOMOKU, neighbour)}: tap again to place"
        )
        await tap(neighbour, -down, -right)
        assert await marked(tab, "O") == [neighbour]
        await tab.press("u", "u")
    assert await tab.box() == box


@pytest.mark.parametrize(
    ("device", "side", "k"),
    [(phone(412, 915), 9, 5), (phone(320, 568), 3, 3), (phone(360, 640), 5, 4), (LAPTOP, 15, 5)],
)
async def test_where_one_tap_or_click_places_it_reaches_every_edge(visit, device, side, k):
    tab = await two_players(visit, device, f"{side}x{side}:{k}")
    box, centre = await tab.box(), side * side // 2
    press = tab.page.touchscreen.tap if device.get("has_touch") else tab.page.mouse.click
    for down, right in AROUND:
        neighbour = centre + side * down + right
        await press(*point_in(box, side, centre, down, right))
        await press(*point_in(box, side, neighbour, -down, -right))
        assert (await marked(tab, "X"), await marked(tab, "O")) == ([centre], [neighbour])
        await tab.press("u", "u")


# Looks after every change to the page, and so between the test's own steps too. The page's height
# counts as well: for a player who has scrolled to its foot, a shorter page moves the board.
WATCH_BOARD = """() => {
  window.boxes = new Set();
  const look = () =>
    boxes.add(JSON.stringify([board.getBoundingClientRect(), document.body.scrollHeight]));
  const everything = { subtree: true, childList: true, attributes: true };
  new MutationObserver(look).observe(document.body, everything);
  look();
}"""


@screens
async def test_the_board_keeps_its_box_from_the_first_move_to_the_last(visit, size, text):
    tab = await visit(phone(*size))
    await tab.set_text_size(text)
    await tab.choose_board("15x15:5")
    await tab.page.evaluate(WATCH_BOARD)

    async def place(index):
        await tab.squares.nth(index).dispatch_event("click")

    hint = {"moves": [{"index": 0, "comment": "A hint that runs on and on. " * 20}]}
    await tab.page.route("**/v1/analysis", lambda call: call.fulfill(json=hint))
    await tab.hold_moves()
    for index in range(112, 116):
        await tab.press("i")
        await expect(tab.words).to_contain_text("runs on")
        await place(index)
        await (await tab.held_move()).fulfill(status=503, json={"detail": "Busy. " * 30})
        await tab.says("Game paused")
        await tab.press("Enter")
        await tab.answer(index + 30, comment="A remark that runs on and on. " * 9)
        await place(index)
        await tab.says("Your turn (X)", "That square is taken")
    await place(116)
    await tab.says("You win")
    assert await tab.page.evaluate("boxes.size") == 1


@pytest.mark.parametrize(("size", "text"), [((320, 568), "130%"), ((360, 640), "100%")])
async def test_a_long_name_neither_moves_the_board_nor_is_cut(visit, size, text):
    name = "Wilhelmina Wolfgang!"
    host = await visit()
    tab = await visit(phone(*size), url=await host.host(name))
    await tab.join()
    await tab.set_text_size(text)
    await tab.says(f"{name} to move")
    await tab.page.evaluate(WATCH_BOARD)
    for own, friends in (0, 3), (1, 4), (2, None):
        await host.says("Your turn (X)")
        await host.type(own)
        if friends:
            await tab.says("Your turn (O)")
            await tab.tap(friends)
    await tab.says(f"{name} wins")
    reason = await tab.note.text_content()
    await host.press("n")
    await tab.says(f"{name} wins", f"{reason} {name} wants a rematch")
    assert await tab.page.evaluate("boxes.size") == 1
    for part in tab.status, tab.note:
        assert await part.evaluate(
            "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2"
        )
