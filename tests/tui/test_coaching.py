"""Hints, values, undo, Explore, and the computer's remarks."""

import httpx
import msgspec
import pytest

from tests.support.relay import changed
from ttt_service import answers
from ttt_shared import Shape
from ttt_shared.game_files import load_game
from ttt_tui.match import First, Mode

both_ways = pytest.mark.parametrize("by_mouse", [False, pytest.param(True, marks=pytest.mark.slow)])


GOMOKU = Shape(15, 15, 5)


@both_ways
@pytest.mark.quick
async def test_a_hint_marks_a_square_and_says_why(play, relay, by_mouse):
    relay.script = [4, 1]
    async with play() as player:
        await player.move(0, 8)
        assert "/v1/analysis" not in relay.paths
        await player.use("i", "Hint", by_mouse)
        await player.sees("blocks O's threat on the middle column")
        assert "★" in player.square(7)
        await player.press("enter")
        await player.until_idle()
        assert (player.board[7], "★" in player.text) == ("X", False)


async def test_a_hint_lights_its_theme(play):
    async with play(shape=GOMOKU, mode=Mode.TWO_PLAYERS) as player:
        await player.name("h8", "a1", "i8", "o1", "j8", "a15")
        await player.press("i")
        await player.sees("★ ")
        star = player.squares_with("★")  # it has the cursor, which is a block too
        assert star in ({"g8"}, {"k8"})
        assert player.lit - star == {"h8", "i8", "j8"}


async def test_a_hint_in_a_lost_position_says_first_that_every_move_loses(play, relay):
    relay.script = [4, 0]
    async with play(first=First.COMPUTER) as player:
        await player.move(1)
        await player.press("i")
        await player.sees("★ Every move loses.")
        assert b'"you":"X"' in relay.last_request.content


async def test_a_distance_on_a_large_board_has_its_unit(play, relay):
    relay.faults["/v1/analysis"] = changed(lambda body: body.update(outcome="win", plies=21))
    async with play(shape=GOMOKU) as player:
        await player.press("e")
        await player.sees("X can force a win within 11 moves.")


async def test_the_computers_remark_is_the_services_and_names_the_threat_first(play, relay):
    game = load_game("h8 g9 h7 h10 h6 h5 i7 g7 j8 g5 i8 g8").game
    reply = answers.move_reply(game.positions[-2], game.last_move)
    relay.faults["/v1/move"] = httpx.Response(200, content=msgspec.json.encode(reply))
    async with play() as player:
        player.session.practise(game.until(10))
        await player.pause()
        await player.name("i8")
        await player.sees(reply.move.comment, "g8, which makes a four")
        assert "fork" not in player.text


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
async def test_a_long_remark_does_not_move_the_board(play, relay, size):
    remark = "O says [b]a lot[/b]. " * 12 + "The end."
    relay.faults["/v1/move"] = changed(lambda body: body["move"].update(comment=remark))
    async with play(size=size) as player:
        before = player.region_of(8)
        await player.move(0)
        assert player.region_of(8) == before
        await player.sees("Your turn (X). O says")
        await player.click("a: more")
        await player.sees("[b]a lot[/b].", "The end.")


@both_ways
@pytest.mark.quick
async def test_values_follow_the_game_until_they_are_turned_off(play, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.use("v", "Values", by_mouse)
        await player.move(0)
        await player.until(lambda: "draw" in player.square(4) and "loses in 3" in player.square(1))
        await player.move(1)
        await player.until(lambda: "win in 3" in player.square(4))
        await player.use("v", "Values", by_mouse)
        await player.until(lambda: player.square(4) == "5")


@both_ways
async def test_undo_takes_back_a_move_and_its_reply(play, relay, by_mouse):
    relay.script = [4, 1]
    async with play() as player:
        await player.move(0, 8)
        await player.use("u", "Undo", by_mouse)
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
        assert not any(player.session.store.preferences.choices())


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
        await player.sees("A number is an estimated chance")
        assert 1 <= sum(player.square(index).isdigit() for index in range(225)) <= 5
        await player.name("i8", "a1", "j8")
        await player.sees("open three, h8–j8", "Every move but ")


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
        await player.paste("h8".ljust(10 * 2**20) + "h9")
        await player.press("enter")
        await player.sees("over 1,048,576 bytes")


async def test_a_proven_draw_is_not_called_a_look_to_the_last_move(play):
    async with play(shape=Shape(4, 4, 4), mode=Mode.TWO_PLAYERS) as player:
        await player.press("e")
        await player.sees("It proved the draw")


@both_ways
@pytest.mark.quick
async def test_explore_plays_both_sides_and_counts_what_pruning_saves(play, by_mouse):
    async with play() as player:
        await player.command("Explore", by_mouse=by_mouse)
        await player.sees("549,946 in the whole tree", "Alpha-beta visits")
        for index in (0, 1):
            await (player.click_square(index) if by_mouse else player.press(str(index + 1)))
        await player.sees("2/2", "X can force a win in 3 moves")
        await player.use(",", "◀", by_mouse)
        await player.sees("1/2", "Best line: centre")
        await player.use("c", "Copy", by_mouse)
        await player.until(lambda: player.app.clipboard == "X../.../...")
        await player.use("n", "Clear", by_mouse)
        await player.sees("0/0", "X to move")
        await player.use("p", "Paste", by_mouse)
        await player.use("enter", "Explore", by_mouse)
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
        (" xxo  o  ", "X can force a win in 1 move."),
        ("XX.\r\nOO.\r\n...\r\n", "X can force a win in 1 move."),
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
