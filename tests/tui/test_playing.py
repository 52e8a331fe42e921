import gc

import httpx
import pytest
from textual.events import Key

from tests.support.relay import problem
from ttt_shared import Shape
from ttt_shared.terms import Difficulty
from ttt_tui.match import First, Mode
from ttt_tui.service.history import Filters

EMPTY = "." * 9


async def test_garbage_is_collected_again_after_the_first_frame(play):
    gc.disable()  # as the command does
    try:
        async with play(mode=Mode.TWO_PLAYERS) as player:
            await player.until(gc.isenabled)
    finally:
        gc.enable()


async def test_keys_that_outrun_the_menus_closing_are_ignored(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("ctrl+p")
        await player.sees("Quit (q)")
        for key in "1", "enter", "enter", "2":
            player.app.post_message(Key(key, key if len(key) == 1 else None))
        await player.until(lambda: "Quit (q)" not in player.text)
        await player.press("escape")
        await player.sees("2 Players", "to move")
        await player.press("ctrl+p", *"Theme")
        await player.click("Theme: dark or light")
        await player.sees("Search for themes")


@pytest.mark.quick
async def test_it_opens_on_a_board_whose_digits_are_its_keys(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        for index in (0, 2, 1, 3, 5, 4, 6, 7, 8):
            assert str(index + 1) in player.square(index)
            await player.press(str(index + 1))
            assert player.board[index] != "."


@pytest.mark.parametrize(
    ("mine", "theirs", "ending", "counters"),
    [
        ([0, 1, 2], [3, 4], "You win", "Won 1 Lost 0 Draw 0"),
        ([0, 1, 8], [3, 4, 5], "Computer wins", "Won 0 Lost 1 Draw 0"),
        ([0, 2, 3, 7, 8], [1, 4, 5, 6], "It's a draw", "Won 0 Lost 0 Draw 1"),
        ([0, 3, 5, 7, 6], [1, 2, 4, 8], "You win", "Won 1 Lost 0 Draw 0"),
    ],
)
async def test_a_finished_game_is_counted_and_stored_once(
    play, relay, mine, theirs, ending, counters
):
    relay.script = list(theirs)
    async with play() as player:
        await player.sees("Your turn (X)", "Medium", "Won 0 Lost 0 Draw 0")
        await player.move(*mine)
        await player.press("enter", "7", "u")
        await player.sees(ending, counters, "undo is off")
    assert relay.paths.count("/v1/move") == len(theirs)
    async with play() as player:
        await player.sees("Your turn (X)", counters)
        (record,) = (await player.session.history.page(Filters())).games
        assert (record.moves[::2], record.assisted, player.board) == (mine, False, EMPTY)


@pytest.mark.quick
async def test_a_whole_game_by_mouse_alone(play):
    async with play() as player:
        await player.click("Hard")
        await player.click("You first")
        await player.sees("Computer first")
        await player.until_idle()
        while moves := player.session.match.position.legal_moves:
            await player.click_square(moves[0])
            await player.until_idle()
        assert player.session.match.setup.difficulty is Difficulty.HARD
        await player.sees("Won 0")
        await player.click("vs Computer")
        await player.sees("X to move")
        await player.click("Quit")
        await player.until(lambda: not player.app.is_running)


async def test_the_cursor_follows_arrows_and_hjkl_and_stops_at_the_edge(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("up", "up", "left", "enter", "j", "l", "l", "l", "space")
        assert player.board == "X....O..."
        await player.press("k", "h", "down", "right", "down")
        assert "┏" in player.square(8)


async def test_marks_hover_and_the_winning_line_have_their_colours(play):
    def inks(index):
        region = player.region_of(index)
        y = region.y + region.height // 2
        styles = [player.app.screen.get_style_at(x, y) for x in region.column_range]
        return {style.color.triplet.hex for style in styles}

    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.move(0, 3)
        assert "#22d3ee" in inks(0)
        assert "#fbbf24" in inks(3)
        for index in (8, 0):
            await player.hover_square(index)
            is_lit = player.style_in(index).bgcolor != player.style_in(7).bgcolor
            assert is_lit == (index == 8)
        await player.move(1, 4, 2)
        assert ["#4ade80" in inks(index) for index in range(4)] == [True, True, True, False]


@pytest.mark.quick
async def test_the_computers_move_is_paused_marked_and_told(play):
    async with play(difficulty=Difficulty.HARD, pause=60) as player:
        await player.press("1")
        await player.sees("Computer thinking")
        await player.pilot.pause(0.3)
        assert player.board == "X........"
    async with play() as player:
        await player.sees("Your turn (X)")
        await player.move(3)
        await player.sees("O takes the bottom left corner", "blocks your")
        assert [index for index in range(9) if "•" in player.square(index)] == [6]


@pytest.mark.quick
async def test_the_board_is_locked_while_the_computer_thinks(play, relay):
    relay.gate.clear()
    async with play() as player:
        await player.click_square(0, times=2)
        await player.click_square(1)
        await player.press("3")
        assert player.board == "X........"
        relay.gate.set()


@pytest.mark.parametrize("key", "ndmu")
async def test_a_late_reply_does_not_land_on_the_next_board(play, relay, key):
    relay.gate.clear()
    async with play() as player:
        await player.press("5")
        await player.until(lambda: relay.paths)
        await player.press(key)
        relay.gate.set()
        await player.until_settled()
        assert player.board == EMPTY


async def test_a_reply_that_comes_on_another_screen_is_there_on_return(play, relay):
    relay.gate.clear()
    async with play() as player:
        await player.press("5", "g")
        relay.gate.set()
        await player.until_idle()
        await player.press("escape")
        await player.sees("Your turn (X)", "O takes")


@pytest.mark.quick
async def test_hot_seat_uses_no_service_and_stores_nothing(play, relay):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("5", "5")
        await player.sees("O to move", "That square is taken")
        await player.press("d", "f")
        await player.move(0, 3, 1, 8, 2)
        await player.sees("O wins", "X won 0 O won 1 Drawn 0")
        await player.press("u")
        await player.sees("O to move", "O won 0")
    assert relay.paths == []
    async with play() as player:
        await player.sees("Won 0 Lost 0 Draw 0")
        assert player.board == EMPTY


async def test_only_choices_made_on_screen_are_saved_and_flags_beat_them(play):
    async with play() as player:
        await player.press("d")
    async with play(shape=Shape(4, 4, 4)) as player:
        await player.press("f", "f")
        player.app.theme = "ttt-light"
    async with play(difficulty=Difficulty.EASY) as player:
        assert player.session.setup.difficulty is Difficulty.EASY
    async with play() as player:
        await player.sees("Alternate", "3×3")
        assert (player.session.setup.difficulty, player.app.theme) == ("hard", "ttt-light")


@pytest.mark.quick
async def test_an_unfinished_game_returns_unless_a_flag_asks_for_another_kind(play, relay):
    relay.script = [0]
    async with play(difficulty=Difficulty.EASY) as player:
        await player.move(4)
    async with play(first=First.YOU, difficulty=Difficulty.HARD) as player:
        assert player.board == EMPTY
    async with play() as player:
        await player.sees("Your unfinished game is back")
        assert (player.board, player.session.setup.difficulty) == ("O...X....", "easy")
        await player.press("n")
    async with play() as player:
        assert player.board == EMPTY


async def test_the_counters_are_reset_only_after_a_yes(play, relay):
    relay.script = [3, 4]
    async with play(size=(80, 36)) as player:
        await player.move(0, 1, 2)
        await player.command("Reset the counters")
        await player.press("enter")
        await player.sees("You win", "Won 1")
        await player.command("Reset the counters", by_mouse=True)
        await player.click("Reset (y)", times=2)
        await player.sees("You win", "Won 0")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (httpx.ConnectError("no route"), "no route"),
        (problem(500, "[/bold][@click=app.quit]boom"), "[/bold][@click=app.quit]boom"),
    ],
)
@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_failure_keeps_the_game_and_offers_a_retry(play, relay, fault, cause, size):
    relay.faults["/v1/move"] = fault
    async with play(size=size) as player:
        await player.press("5")
        await player.sees(relay.url, cause, "Retry")
        await player.press("t")
        await player.until(lambda: relay.paths.count("/v1/move") == 2)
        await player.sees("Retry")
        relay.faults.clear()
        await player.click("Retry")
        await player.sees("Your turn (X)")
        assert (player.board[4], player.board.count("O")) == ("X", 1)


async def test_trouble_with_the_store_is_told(play, data_folder):
    data_folder.write_text("in the way")
    async with play() as player:
        await player.sees("You can still play", "Your turn (X)")
        await player.click("still play")
        await player.until(lambda: "still play" not in player.text)
        await player.move(4)
        assert "Cannot save" in player.lines[-1]


async def test_help_opens_and_closes_by_key_and_by_mouse(play):
    async with play(size=(100, 60)) as player:
        await player.press("?")
        await player.sees("Rules", "Keys", "Strategy", "The coach's words")
        await player.press("escape")
        await player.click("? Help")
        await player.click("Close")
        await player.sees("Your turn (X)")


@pytest.mark.quick
async def test_caps_lock_changes_nothing(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("K", "enter", "5", "U")
        assert player.board == ".X......."
        await player.press("N", "Q")
        assert player.board == EMPTY
        await player.until(lambda: not player.app.is_running)


async def test_a_request_that_is_no_longer_wanted_is_dropped(play, relay):
    relay.gate.clear()
    async with play(first=First.COMPUTER) as player:
        for asked in range(1, 4):
            await player.until(lambda asked=asked: len(relay.paths) == asked)
            await player.press("n")
        await player.until(lambda: len(relay.paths) == 4)
        assert relay.waiting == 1
        relay.gate.set()
        await player.sees("Your turn")


async def test_a_crash_in_any_thread_gives_a_failing_status(play):
    async with play() as player:
        player.app.panic("a bug")
    assert player.app.return_code == 1
