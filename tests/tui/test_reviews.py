"""A review: where it opens, what its picture shows, and finding a better move in it."""

import asyncio

import httpx
import pytest

from tests.support import minimax
from tests.support.relay import changed
from ttt_shared import CLASSIC, Mark
from ttt_shared.game import square_named
from ttt_shared.game_files import load_game
from ttt_tui.match import Mode
from ttt_tui.service.history import Filters
from ttt_tui.ui.screens.review import ReviewScreen

both_ways = pytest.mark.parametrize("by_mouse", [False, pytest.param(True, marks=pytest.mark.slow)])

LEFT_A_THREE = "h8 h9 a1 i9 a3 j9 a5 k9 l9 g9"
IGNORED_A_THREE = "h8 h7 i9 g7 j10 i7 f8 f7 e8 j7"
WON_IN_THE_END = "h8 i9 i7 g9 h7 h9 j9 f9 e9 f7 i8 f8 f6 k10 j7 k7 j8 k8 j6 j10 j5"
WRONG_EDGE = "3x3:3 X a1 b1 b2 c3 a3 a2 c1"
BOTH_ERR = "3x3:3 X a1 b1 c1 a2 a3 c3 b2"


def review_of(moves, you=None):
    return lambda session: ReviewScreen(session, load_game(moves).game, you)


def recorded(relay):
    """The service's review, once it has come."""
    review = {}
    relay.faults["/v1/review"] = changed(review.update)
    return review


async def lose_on_move_two(player):
    await player.move(0, 1, 4, 8, 6, 3, 2)
    await player.press("r")
    await player.sees("2/7", "lost the game")


@pytest.mark.parametrize("no_colour", [False, True])
async def test_the_first_picture_shows_the_danger_the_move_and_the_blocks(
    play, monkeypatch, no_colour
):
    if no_colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with play(screen=review_of(IGNORED_A_THREE, Mark.X)) as player:
        await player.sees("7/10", "Key moment 1/", "● danger ✕◀ played ★! better")
        assert player.lit == {"g7", "h7", "i7"} == player.squares_with("●")
        assert player.squares_with("◀") == {"f8"}
        assert player.squares_with("★") == {"f7", "j7"}


@pytest.mark.parametrize("size", [(120, 40), (200, 60)])
async def test_larger_stones_show_the_same_without_colour(play, monkeypatch, size):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(screen=review_of(IGNORED_A_THREE, Mark.X), size=size) as player:
        await player.sees("7/10", "Key moment 1/")
        assert player.region_of(0).height > 1
        assert (player.lit, player.squares_with("◀")) == ({"g7", "h7", "i7"}, {"f8"})
        await player.press("s")
        assert player.squares_with("o1") in ({"f7"}, {"j7"})


async def test_a_long_line_puts_no_number_on_the_board_until_it_is_stepped_through(play, relay):
    def with_a_line_of_23(body):
        body["moves"][5].update(line=list(range(0, 46, 2)), steps=[], better=[0], grade="blunder")
        body["moves"][5].update(theme_cells=[2, 112])
        body["key_moments"] = [5]

    relay.faults["/v1/review"] = changed(with_a_line_of_23)
    game = "15x15:5 O h8 g9 f9 h7 g10 h9 e8 h11 e7 f7 e6 i11 e9 f5 e10"
    async with play(screen=review_of(game, Mark.X)) as player:
        await player.sees("6/15", "□ coming")
        assert [player.square(index) for index in (0, 2, 4)] == ["★!", "□", "·"]
        assert not player.squares_with("x") | player.squares_with("o")
        await player.press(*"s" * 10)
        await player.sees("10 of 23")
        assert [player.square(index) for index in (0, 2, 16, 18, 20)] == [
            "o1",
            "x2",
            "o9",
            "x+",
            "·",
        ]
        assert not player.squares_with("★")


async def test_a_game_that_was_won_opens_on_the_users_missed_win(play):
    async with play(screen=review_of(WON_IN_THE_END, Mark.X)) as player:
        await player.sees("13/21", "your f6", "missed win")
        assert (player.lit, player.squares_with("◀")) == ({"h7", "i8", "j9"}, {"f6"})
        assert "k10" in player.squares_with("★")
        await player.press("s")
        await player.sees("The win that was there: 1 of 3")
        assert (player.squares_with("x1"), player.square(80)) == ({"k10"}, "·")


@pytest.mark.parametrize(
    ("you", "key_moments", "turning_point", "step"),
    [
        (Mark.X, [3, 4, 2], 5, 5),
        (Mark.O, [2, 3, 1], 5, 4),
        (None, [3, 4, 2], 5, 4),
        (Mark.X, [3], 5, 6),
        (Mark.X, [], None, 7),
    ],
)
async def test_where_a_review_opens(play, relay, you, key_moments, turning_point, step):
    relay.faults["/v1/review"] = changed(
        lambda body: body.update(key_moments=key_moments, turning_point=turning_point)
    )
    async with play(screen=review_of(BOTH_ERR, you)) as player:
        await player.sees("How each side played", f" {step}/7")
        assert ("You: " in player.text) == (you is not None)


async def test_the_user_is_the_side_that_played_the_computer(play, relay):
    relay.script = [3, 4]
    async with play() as player:
        await player.move(0, 1, 2)
        await player.press("r")
        await player.sees("You: ", "Your chances")
        await player.press("escape", "g")
        await player.sees("Won Medium")
        await player.press("r")
        await player.sees("You: ", "Your chances")


@both_ways
async def test_key_moments_go_round_and_the_turning_point_is_at_hand(play, relay, by_mouse):
    relay.faults["/v1/review"] = changed(
        lambda body: body.update(key_moments=[4, 1, 2], turning_point=5)
    )
    async with play(screen=review_of(BOTH_ERR, Mark.X)) as player:
        await player.sees("5/7", "Key moment 1/2")
        for key, words, step in [
            ("n", "Next moment", "3/7"),
            ("n", "›", "5/7"),
            ("b", "‹", "3/7"),
            ("g", "Turning point", "6/7"),
            ("n", "›", "5/7"),
        ]:
            await player.use(key, words, by_mouse)
            await player.sees(step)
        await player.press("home", "]")
        await player.sees("2/7")


async def test_the_words_and_the_graph_are_the_services_own_for_every_move(play, relay):
    review = recorded(relay)
    game = (
        "h8 g9 g7 h7 i9 f6 j10 k11 i8 j8 i10 i11 h10 g10 h9 i6 k10 l10 h11 h12 j9 g12 k9 l9 k7 "
        "g11 g8 g13"
    )
    async with play(screen=review_of(game, Mark.X), size=(140, 40)) as player:
        await player.sees("Key moment")
        await player.sees(*review["summary"].values())
        await player.press("home")
        for move in review["moves"]:
            await player.press(".")
            await player.sees(move["heading"], move["comment"])
            if None not in (move["best_chance"], move["chance"]):
                await player.sees(f"{move['best_chance']:.0%} → {move['chance']:.0%}")


@pytest.mark.parametrize(("you", "bar"), [(Mark.X, "█"), (Mark.O, " ")])
async def test_the_graph_is_of_the_users_chances(play, you, bar):
    async with play(screen=review_of(WRONG_EDGE, you)) as player:
        await player.sees("Your chances")
        await player.until_settled()
        graph = player.app.screen.query_one("ChanceGraph").content_region
        assert player.lines[graph.y][graph.right - 1] == bar


async def test_an_earlier_search_does_not_change_what_a_review_says(play, relay):
    def unproven(body):
        body["moves"][6].update(outcome="unknown", grade="mistake", heading="As it was sent")
        body["key_moments"] = [6]

    relay.faults["/v1/review"] = changed(unproven)
    async with play() as player:
        await player.session.analyse(load_game(LEFT_A_THREE).game.positions[7])
        player.app.push_screen(review_of(LEFT_A_THREE)(player.session))
        await player.sees("As it was sent", "7 X a5? ")


async def test_a_starred_square_does_not_lose(play):
    game = load_game("3x3:3 O c1 a2 b3 b1").game
    async with play(screen=lambda session: ReviewScreen(session, game)) as player:
        await player.sees("Key moment")
        starred = []
        for step, before in enumerate(game.positions[:-1], 1):
            await player.press("home", *"." * step)
            values = minimax.move_values(before.cells, before.to_move)
            starred += [values[square_named(CLASSIC, at)][0] for at in player.squares_with("★")]
        assert starred
        assert "loss" not in starred


@both_ways
@pytest.mark.quick
async def test_the_punishing_line_is_stepped_through_with_its_words(play, relay, by_mouse):
    review = recorded(relay)
    async with play(screen=review_of(WRONG_EDGE, Mark.O)) as player:
        await player.sees("2/7")
        steps = review["moves"][1]["steps"]
        for count, step in enumerate(steps, 1):
            await player.use("s", "Next stone" if count > 1 else "Show why", by_mouse)
            await player.sees(f"{count} of {len(steps)}", step["comment"], "x1 imagined")
            assert player.squares_with(f"{step['player'].lower()}{count}") == {step["square"]}
            assert {square_named(CLASSIC, at) for at in player.lit} == set(step["theme_cells"])
            assert (player.squares_with("◀"), player.squares_with("★")) == ({"b1"}, set())
        await player.use("left", "Previous", by_mouse)
        await player.sees(f"{len(steps) - 1} of")
        await player.use("escape", "Back", by_mouse)
        await player.sees("2/7", "★ better")


@both_ways
@pytest.mark.quick
async def test_a_better_move_is_found_in_place(play, relay, by_mouse):
    async def try_square(index):
        await (player.click_square(index) if by_mouse else player.press(str(index + 1)))

    async with play(screen=review_of(WRONG_EDGE, Mark.O)) as player:
        await player.sees("2/7")
        await player.until_settled()
        place = player.region_of(8)
        await player.use("f", "Find a better move", by_mouse)
        await player.sees("Find a better move for O")
        assert (player.region_of(8), "★" in player.text) == (place, False)
        assert player.squares_with("2") == {"b1"}

        await try_square(1)
        await player.sees("That is the move that was played")
        assert "/v1/review/move" not in relay.paths
        await try_square(0)
        await player.sees("That square is taken")
        await try_square(8)
        await player.sees("No, bottom right is not the answer", "fork")
        assert (player.squares_with("◀"), "★" in player.text) == ({"c3"}, False)
        assert "a1" in player.lit
        await player.use("s", "Show why", by_mouse)
        await player.sees("What follows: 1 of")
        await player.press("escape")
        await player.use("u", "Try again", by_mouse)
        await player.sees("Try another square")
        await try_square(4)
        await player.sees("Yes, centre is better", "holds the draw")
        await player.use("i", "Answer", by_mouse)
        await player.sees("2/7", "★ better")


async def test_a_try_on_a_large_board_is_refuted_or_holds(play):
    async with play(screen=review_of(IGNORED_A_THREE, Mark.X)) as player:
        await player.sees("7/10")
        await player.press("f")
        await player.name("a1")
        await player.sees("No, a1 is not the answer", "open three")
        assert (player.lit, player.squares_with("◀")) == ({"g7", "h7", "i7"}, {"a1"})
        await player.name("j7")
        await player.sees("Yes, j7 is better")
        await player.press("n")
        await player.sees("How each side played")


async def test_a_try_that_fails_or_is_taken_back_leaves_the_board_as_it_was(play, relay):
    relay.faults["/v1/review/move"] = httpx.ConnectError("no route")
    async with play(screen=review_of(WRONG_EDGE)) as player:
        await player.sees("2/7")
        await player.press("f", "5")
        await player.sees("is taken back", "no route")
        assert player.square(4) == "┏ ┓ 5 ┗ ┛"
        relay.faults.clear()
        relay.gate.clear()
        await player.press("5")
        await player.sees("Checking")
        await player.press("u")
        relay.gate.set()
        await player.until_settled()
        await player.sees("Try another square")


@pytest.mark.parametrize("release", ["1.0", "1.1"])
async def test_an_older_service_plays_hints_and_reviews(play, relay, release):
    relay.act_as_release(release)
    relay.script = [1, 8, 3]
    async with play() as player:
        await player.move(0)
        await player.press("i")
        await player.sees("★ ")
        await player.move(4, 6, 2)
        await player.press("r")
        await player.sees("Move 2, O's top: blunder", "50% → 0%" if release == "1.1" else "2/7")
        assert (player.squares_with("◀"), player.squares_with("★")) == ({"b1"}, {"b2"})
        await player.press("f", "5")
        await player.sees("too old for judging a try", "Upgrade it to ttt 1.2")


async def test_a_20x20_game_is_reviewed_in_80x24_by_mouse(play):
    async with play(screen=review_of(LEFT_A_THREE.replace("h8", "t20"))) as player:
        await player.sees("Key moment", "Coach", "X's chances")
        await player.until_settled()
        graph = player.app.screen.query_one("ChanceGraph").content_region
        await player.click_at(*graph.offset)
        await player.sees("Move 1, X's t20")
        await player.click("O h9")
        await player.sees("Move 2, O's h9")
        await player.click("Next moment")
        await player.sees("Key moment 1/", "◀ played")


async def test_words_that_do_not_fit_can_be_read(play):
    async with play(size=(40, 19), screen=review_of(IGNORED_A_THREE, Mark.X)) as player:
        await player.click("a: more")
        await player.sees("g7–i7")


@both_ways
@pytest.mark.quick
async def test_a_review_opens_on_the_turning_point_and_steps(play, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await lose_on_move_two(player)
        assert [index for index in range(9) if "★" in player.square(index)] == [4]
        await player.sees("2 O top??", "O: 1 blunder")
        await player.use("right", "▶  ", by_mouse)
        await player.sees("3/7", "can force a win")
        await player.use("end", "▶|", by_mouse)
        await player.sees("7/7", "completes the diagonal")
        await player.use("left", "◀", by_mouse)
        await player.sees("6/7")
        await player.use("home", "|◀", by_mouse)
        await player.sees("0/7", "The start")
        await player.use("down", "X top left", by_mouse)
        await player.sees("1/7")
        await player.use("escape", "Back", by_mouse)
        await player.sees("X wins", "2 Players")


@both_ways
async def test_retrying_a_mistake_is_practice_that_leaves_no_trace(play, relay, by_mouse):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await lose_on_move_two(player)
        await player.use("p", "Play on", by_mouse)
        await player.sees("Practice against Hard", "Your turn (O)")
        assert player.board == "X........"
        while moves := player.session.match.position.legal_moves:
            await player.move(moves[0])
        await player.sees("Computer wins", "Lost 0")
        await player.use("escape", "Back", by_mouse)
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
