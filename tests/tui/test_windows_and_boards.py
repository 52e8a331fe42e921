import pytest

from ttt_shared import Shape
from ttt_tui.match import Mode

BIGGEST = Shape(19, 19, 5)


async def test_everything_fits_as_the_window_changes(play):
    async with play() as player:
        heights = []
        for size in [(36, 12), (40, 16), (80, 24), (120, 40), (200, 60)]:
            await player.resize(*size)
            await player.sees("Your turn (X)", "Medium", "3 in a row", "Draw 0", "Help", "Menu")
            assert all(str(index + 1) in player.square(index) for index in range(9))
            heights.append(player.region_of(0).height)
        assert heights == sorted(set(heights))
        await player.resize(20, 8)
        await player.sees("needs a window of 36×12")
        await player.press("5")
        assert "X" not in player.board


async def test_the_size_that_a_large_board_asks_for_is_enough(play):
    async with play(size=(40, 16), shape=BIGGEST) as player:
        await player.sees("needs a window of 41×24")
        await player.press("enter")
        assert "X" not in player.board
        await player.resize(41, 24)
        await player.sees("A B C", "R S 1 ·", "19 ·", "Your turn (X)", "Draw 0")


@pytest.mark.parametrize("shape", [BIGGEST, Shape(15, 15, 5), Shape(19, 3, 4), Shape(3, 19, 4)])
async def test_large_boards_fit_80_by_24_and_take_the_mouse(play, shape):
    async with play(shape=shape, mode=Mode.TWO_PLAYERS) as player:
        await player.sees(f"{shape.k} in a row", "X to move")
        corners = [0, shape.width - 1, shape.size - shape.width, shape.size - 1]
        for index, mark in zip(corners, "XOXO", strict=True):
            await player.click_square(index)
            assert mark in player.square(index)
        await player.press("5")
        assert player.session.match.game.moves == tuple(corners)


@pytest.mark.parametrize("size", [(80, 24), (40, 16), (36, 12)])
async def test_without_colour_every_state_still_differs(play, monkeypatch, size):
    def look(index):
        return player.square(index), bool(player.style_in(index).reverse)

    monkeypatch.setenv("NO_COLOR", "1")
    async with play(mode=Mode.TWO_PLAYERS, size=size) as player:
        await player.move(0, 3, 1)
        looks = [look(0), look(3), look(1)]  # X, O, and X with the cursor
        await player.press("right")
        looks.append(look(1))  # X as the last move
        await player.move(4, 2)
        looks.append(look(0))  # X in the winning line
        assert len(set(looks)) == len(looks)


async def test_a_board_is_chosen_by_key_or_mouse_and_has_its_own_counters(play, relay):
    relay.script = [3, 4]
    async with play() as player:
        await player.move(0, 1, 2)
        await player.press("b", "down", "down", "enter")
        await player.sees("5×5, 4 in a row", "Won 0")
        await player.click("5×5")
        await player.click("3×3")
        await player.sees("Won 1")
        await player.press("b", "end", "enter", *"4x4:9", "enter")
        await player.sees("k must be from 3 to 4, not 9")
        await player.press("backspace", "3")
        await player.click("Play")
        await player.sees("4×4, 3 in a row")
    async with play() as player:
        await player.sees("4×4, 3 in a row")
