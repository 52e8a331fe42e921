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


@pytest.mark.quick
async def test_the_size_that_a_large_board_asks_for_is_enough(play):
    async with play(size=(40, 16), shape=BIGGEST) as player:
        await player.sees("needs a window of 41×24")
        await player.press("enter")
        assert "X" not in player.board
        await player.resize(41, 24)
        await player.sees("a b c", "r s 1 · · ·", "19 · · ·", "Your turn (X)", "Draw 0")


@pytest.mark.parametrize("shape", [BIGGEST, Shape(15, 15, 5), Shape(19, 3, 4), Shape(3, 19, 4)])
async def test_large_boards_fit_80_by_24_and_take_the_mouse(play, shape):
    async with play(shape=shape, mode=Mode.TWO_PLAYERS) as player:
        await player.sees(f"{shape.k} in a row", "X to move")
        corners = [0, shape.width - 1, shape.size - shape.width, shape.size - 1]
        for index, mark in zip(corners, "✕●✕●", strict=True):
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


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)])
async def test_stones_are_square_and_differ_without_colour(play, monkeypatch, size):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(shape=Shape(15, 15, 5), mode=Mode.TWO_PLAYERS, size=size) as player:
        await player.name("a1", "c1", "e1")
        await player.press("down")
        looks = [player.square(index) for index in (0, 2, 4, 6)]  # X, O, the last move, empty
        assert len(set(looks)) == len(looks)
        cell = player.region_of(0)
        assert cell.width == 2 * cell.height == size[1] // 10 // 2 * 2


@pytest.mark.quick
async def test_the_panel_shows_the_players_and_a_move_can_be_looked_back_at(play, relay):
    relay.script = [4, 1]
    async with play() as player:
        await player.move(0, 8)
        assert "Moves" not in player.text
        await player.resize(120, 40)
        await player.sees("Computer, Medium", "3 X bottom right")
        assert "\n".join(player.lines).count("Won 0") == 1
        await player.click("O centre")
        await player.sees("Looking back at move 2")
        assert "9" in player.square(8)
        await player.click_square(2)
        await player.sees("Your turn (X)")
        assert player.board == "XO..O...X"


async def test_a_win_lights_its_line_in_turn_and_its_next_steps_can_be_clicked(play, relay):
    relay.script = [3, 4]
    async with play() as player:
        player.app.animation_level, lit = "full", []
        board = player.app.screen.board
        player.app.watch(board, "lighting", lambda share: lit.append(share), init=False)
        await player.move(0, 1, 2)
        await player.until(lambda: lit[-1:] == [1])
        assert lit == sorted(lit)
        await player.click("Try Hard")
        assert (player.board, player.session.setup.difficulty) == ("." * 9, "hard")
