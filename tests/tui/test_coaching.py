import asyncio

import httpx
import pytest

from ttt_shared import Position, Shape
from ttt_shared.game_files import read_game
from ttt_tui.match import First, Mode
from ttt_tui.service.history import Filters
from ttt_tui.ui.labels import line_labels
from ttt_tui.ui.screens.review import ReviewScreen

both_ways = pytest.mark.parametrize("by_mouse", [False, pytest.param(True, marks=pytest.mark.slow)])


GOMOKU = Shape(15, 15, 5)
LEFT_A_THREE = "h8 h9 a1 i9 a3 j9 a5 k9 l9 g9"


def review_of(moves):
    return lambda session: ReviewScreen(session, read_game(moves)[0])


async def use(player, key, words, by_mouse):
    await (player.click(words) if by_mouse else player.press(key))


async def lose_on_move_two(player):
    await player.move(0, 1, 4, 8, 6, 3, 2)
    await player.press("r")
    await player.sees("Move 2 lost the game: O top??", "The draw is held by the centre.")


@both_ways
@pytest.mark.quick
async def test_a_hint_marks_a_square_and_says_why(play, relay, by_mouse):
    relay.script = [4, 1]
    async with play() as player:
        await player.move(0, 8)
        assert "/v1/analysis" not in relay.paths
        await use(player, "i", "Hint", by_mouse)
        await player.sees("blocks O's threat on the middle column")
        assert "★" in player.square(7)
        await player.press("enter")
        await player.until_idle()
        assert (player.board[7], "★" in player.text) == ("X", False)


@both_ways
@pytest.mark.quick
async def test_values_follow_the_game_until_they_are_turned_off(play, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await use(player, "v", "Values", by_mouse)
        await player.move(0)
        await player.until(lambda: "draw" in player.square(4) and "loses in 3" in player.square(1))
        await player.move(1)
        await player.until(lambda: "win in 3" in player.square(4))
        await use(player, "v", "Values", by_mouse)
        await player.until(lambda: player.square(4) == "5")


@both_ways
async def test_undo_takes_back_a_move_and_its_reply(play, relay, by_mouse):
    relay.script = [4, 1]
    async with play() as player:
        await player.move(0, 8)
        await use(player, "u", "Undo", by_mouse)
        await player.until(lambda: player.board == "X...O....")


@pytest.mark.parametrize("stray", ["n", "dd", "f", "m"])
async def test_undo_brings_back_a_game_that_a_stray_key_left(play, relay, stray):
    relay.script = [0]
    async with play() as player:
        await player.move(4)
        left = player.session.match
        await player.press(*stray)
        await player.until_idle()
        await player.press("u")
    async with play() as player:
        back = player.session.match
        assert (back.id, back.game, back.setup) == (left.id, left.game, left.setup)
        assert not back.assisted
        assert not any(vars(player.session.store.preferences.choices()).values())


@pytest.mark.parametrize("help", ["i", "v", "u", "Explore"])
async def test_a_helped_game_is_shown_as_assisted(play, relay, help):
    relay.script = [3, 3, 4] if help == "u" else [3, 4]
    async with play() as player:
        await player.move(0)
        if help == "Explore":
            await player.command(help)
            await player.press("escape")
        else:
            await player.press(help)
        await player.until_settled()
        await player.move(*([0, 1, 2] if help == "u" else [1, 2]))
        await player.press("g")
        await player.sees("Won Medium 3×3:3 You 5 assisted")


@pytest.mark.parametrize("then", ["u", "n", "5"])
async def test_a_late_hint_is_not_shown_on_another_position(play, relay, then):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        relay.gate.clear()
        await player.press("1", "i")
        await player.until(lambda: relay.paths)
        await player.press(then)
        relay.gate.set()
        await player.until_settled()
        assert "★" not in player.text
        assert "Analysing" not in player.text


@pytest.mark.parametrize("key", "iv")
async def test_without_a_service_hot_seat_says_why_and_goes_on(play, relay, key):
    relay.faults["/v1/analysis"] = httpx.ConnectError("no route")
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press(key)
        await player.sees("unavailable", "no route", "X to move")
        await player.move(4)
        await player.until_settled()
        assert relay.paths == ["/v1/analysis"]


async def test_on_a_large_board_a_few_squares_show_values_and_an_estimate_says_so(play):
    async with play(shape=GOMOKU, mode=Mode.TWO_PLAYERS) as player:
        await player.name("h8", "i9")
        await player.press("v")
        await player.sees("chances are an estimated")
        assert 1 <= sum(player.square(index).isdigit() for index in range(225)) <= 5
        await player.name("i8", "a1", "j8")
        await player.sees("blocks X's open three, h8–j8", "Every move but ")


async def test_what_a_review_has_proven_the_values_show_and_a_retry_says_if_it_holds(play):
    async with play(opening=review_of(LEFT_A_THREE)) as player:
        await player.sees("Move 7 lost the game: X a5??", "open three, h9–j9", "Block at")
        assert {player.square(126), player.square(130)} == {"●1", "●3"}
        await player.sees("Better: ")
        await player.sees("X: 1 blunder")
        await player.press("]")
        await player.sees("no later mistake")
        await player.press("p", "v")
        await player.until(lambda: player.square(60).startswith("L"))
        await player.name("a7")
        await player.sees("That move loses too")
        await player.until_idle()
        await player.press("u")
        await player.name("g9")
        await player.sees("That move holds")


def test_each_stone_of_a_long_line_shows_its_side_and_one_digit():
    labels = line_labels(Position.empty(GOMOKU), range(15))
    assert " ".join(each.short for each in labels.values()) == "✕1 ●2 ✕3 ●4 ✕5 ●6 ✕7 ●8 ✕9"


async def test_a_20x20_game_is_reviewed_in_80x24_by_mouse(play):
    async with play(opening=review_of(LEFT_A_THREE.replace("h8", "t20"))) as player:
        await player.sees("20×20", "lost the game", "X's chances")
        await player.until_settled()
        graph = player.app.screen.query_one("ChanceGraph").content_region
        await player.click_at(*graph.offset)
        await player.sees("Move 1, X t20")
        await player.click("Next mistake")
        await player.sees("?")
        await player.click("O h9")
        await player.sees("Move 2, O h9")


async def test_words_that_do_not_fit_can_be_read(play):
    async with play(size=(40, 19), opening=review_of(LEFT_A_THREE)) as player:
        await player.click("a: more")
        await player.sees("cannot be stopped")


async def test_a_game_is_copied_and_pasted_into_explore(play):
    async with play(shape=Shape(9, 9, 5), mode=Mode.TWO_PLAYERS) as player:
        await player.name("e5", "E6", "j1")
        await player.sees("j1 is off the board")
        await player.press("y")
        await player.sees("Copied 9x9:5 X e5 e6")
        await player.press("e", "n", "p", "enter")
        await player.sees("2/2", "Likeliest line", "It looked")
        await player.paste("Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n")
        await player.press("enter")
        await player.sees("1/1", "15×15")


async def test_a_proven_draw_is_not_called_a_look_to_the_last_move(play):
    async with play(shape=Shape(4, 4, 4), mode=Mode.TWO_PLAYERS) as player:
        await player.press("e")
        await player.sees("It proved the draw")


@both_ways
@pytest.mark.quick
async def test_a_review_opens_on_the_turning_point_and_steps(play, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await lose_on_move_two(player)
        assert [index for index in range(9) if "★" in player.square(index)] == [4]
        await player.sees("2 O top??", "O: 1 blunder")
        await use(player, "right", "▶  ", by_mouse)
        await player.sees("3/7", "X can force a win")
        await use(player, "end", "▶|", by_mouse)
        await player.sees("7/7", "completes the diagonal")
        await use(player, "left", "◀", by_mouse)
        await player.sees("6/7")
        await use(player, "home", "|◀", by_mouse)
        await player.sees("0/7", "The start")
        await use(player, "down", "X top left", by_mouse)
        await player.sees("1/7")
        await use(player, "escape", "Back", by_mouse)
        await player.sees("X wins", "2 Players")


@both_ways
async def test_retrying_a_mistake_is_practice_that_leaves_no_trace(play, relay, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await lose_on_move_two(player)
        await use(player, "p", "Retry from here", by_mouse)
        await player.sees("Practice against Hard", "Your turn (O)")
        assert player.board == "X........"
        while moves := player.session.match.position.legal_moves:
            await player.move(moves[0])
        await player.sees("Computer wins", "Lost 0")
        await use(player, "escape", "Back", by_mouse)
        await player.sees("X wins", "2 Players")
        await player.session.send_games()
        assert (await player.session.history.page(Filters())).games == []


async def test_values_that_were_on_in_practice_do_not_reach_the_next_game(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await lose_on_move_two(player)
        await player.press("p", "v")
        await player.sees("loses in")
        await player.press("escape", "m")
        await player.until_settled()
        assert (player.square(0), player.session.match.assisted) == ("1", False)


async def test_a_reply_may_land_at_any_moment_of_leaving_a_screen(play, relay):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.move(0, 3, 1, 4, 2)
        relay.faults["/v1/review"] = httpx.ConnectError("no route")
        for ticks in range(0, 20, 3):
            relay.gate.clear()
            await player.press("r")
            player.app.screen.action_back()
            for _ in range(ticks):
                await asyncio.sleep(0)
            relay.gate.set()
            await player.sees("X wins")


async def test_a_review_can_fail_be_retried_and_be_left_before_it_comes(play, relay):
    relay.faults["/v1/review"] = httpx.ConnectError("no route")
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.move(0, 3, 1, 4, 2)
        await player.click("Review")
        await player.sees("The review is unavailable", "no route")
        relay.faults.clear()
        relay.gate.clear()
        await player.press("t")
        await player.sees("Reviewing")
        await player.press("escape")
        relay.gate.set()
        await player.until_settled()
        await player.sees("X wins")


@both_ways
@pytest.mark.quick
async def test_explore_plays_both_sides_and_counts_what_pruning_saves(play, by_mouse):
    async with play() as player:
        await player.command("Explore", by_mouse=by_mouse)
        await player.sees("549,946 in the whole tree", "Alpha-beta visits")
        for index in (0, 1):
            await (player.click_square(index) if by_mouse else player.press(str(index + 1)))
        await player.sees("2/2", "X can force a win in 3")
        await use(player, ",", "◀", by_mouse)
        await player.sees("1/2", "Best line: centre")
        await use(player, "c", "Copy", by_mouse)
        await player.until(lambda: player.app.clipboard == "X../.../...")
        await use(player, "n", "Clear", by_mouse)
        await player.sees("0/0", "X to move")
        await use(player, "p", "Paste", by_mouse)
        await use(player, "enter", "Explore", by_mouse)
        await player.sees("0/0", "O to move")
        await player.press("escape")
        assert player.board == "." * 9


async def test_a_copied_position_keeps_its_turn(play):
    async with play(first=First.COMPUTER) as player:
        await player.until_idle()
        await player.command("Explore")
        await player.press("home", "c", "p", "enter")
        await player.sees("0/0", "O to move")


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        (" xxo  o  ", "X can force a win in 1"),
        ("XX.\r\nOO.\r\n...\r\n", "X can force a win in 1"),
        ("XXXOOO...", "cannot both have won"),
        ("[/bold]\x1b", "cell 0 is '['"),
        ("." * 16, "in a row that wins, is required"),
    ],
)
async def test_a_pasted_position_is_read_or_refused_with_the_cause(play, pasted, shown):
    async with play() as player:
        await player.command("Explore")
        await player.paste(pasted)
        await player.sees("Paste a position or a game")
        await player.press("enter")
        await player.sees(shown)
