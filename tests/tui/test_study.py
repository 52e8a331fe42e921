"""Study: lessons, the player's own mistakes, puzzles, the rating, and carrying the key."""

import io
import sqlite3
from contextlib import closing

import pytest

from tests.support.api import connect, ok
from tests.support.player import make_session, playing, save_game
from tests.support.tui import run_tui
from ttt_shared import Shape
from ttt_shared.game import square_named
from ttt_shared.terms import Result
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import First, Mode
from ttt_tui.plain import play_in_lines
from ttt_tui.service import lan
from ttt_tui.service.address import Address
from ttt_tui.service.history import Filters
from ttt_tui.service.key_link import KeyLink
from ttt_tui.ui.screens.study import StudyScreen

GOMOKU = Shape(15, 15, 5)
UNBLOCKED = (0, 4, 1, 2, 8, 6)  # X does not block the diagonal
PHONE_KEY = "a phone's key/with #odd% signs."


def squares(*names):
    return [square_named(GOMOKU, name) for name in names]


async def miss(player):
    await player.sees("to play")
    await player.until_settled()
    attempt = player.app.screen.attempt
    await player.click_square(min(set(attempt.game.position.legal_moves) - set(attempt.solutions)))
    await player.sees("Not that one")


async def test_a_beginner_is_led_through_a_day_from_their_own_mistake_to_a_rated_game(play):
    async with play() as player:
        save_game(player.session.store, await player.session.connection.choose(), UNBLOCKED)
        await player.session.send_games()  # Study itself waits only two seconds for that
        await player.press("s")
        await player.sees("No rating yet")
        await player.app.workers.wait_for_complete()  # games are examined when the machine is idle
        await player.sees("Start today's practice", "of your own", "1 mistake")
        await player.press("enter")
        await player.sees("From your own game", "1 of")
        await miss(player)
        await player.sees("It comes back tomorrow")
        await player.press("w")
        await player.sees("What follows: 1 of")
        await player.press("escape", "u")
        while True:
            await player.solve()
            if player.app.screen.attempt.is_last:
                break
            await player.press("n")
        await player.sees("Finish")
        await player.click("Finish")
        await player.sees("Today's practice is done", "✓")
        await player.press("enter")
        await player.sees("Your turn (X)", "15×15", "Level 2")


async def test_a_reviews_theme_leads_to_its_lesson_and_back(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.move(*UNBLOCKED)
        await player.press("r")
        await player.click("i Lesson")
        await player.sees("Block a threat", "1 of 3")
        for _ in range(3):
            await player.solve()
            await player.press("n")
        await player.sees("Review", "Key moment")


async def test_puzzles_get_harder_mix_in_defences_and_get_easier_after_a_miss(play):
    async with play() as player:
        await player.press("p")
        for aim in "win in 2", "defend":
            await player.sees(f"to play and {aim}")
            await player.solve()
            await player.click("Next puzzle")
        await player.sees("win in 3", "Run 2")
        await miss(player)
        await player.sees("Run 0", "◀ played", "imagined")
        await player.press("s")
        await player.sees("wins in 3 moves", "★ wins")
        await player.press(*"sssss")
        await player.sees("The solution: 5 of 5", "completes")
    async with play() as player:
        await player.command("Puzzles")
        await player.sees("win in 2", "Best run 2")


@pytest.mark.quick
async def test_the_ladder_of_release_1_1_carries_over_and_a_hint_leaves_it_be(play, data_folder):
    async with play() as player:
        with closing(sqlite3.connect(data_folder / "player.sqlite3")) as db, db:
            db.execute("INSERT INTO puzzles VALUES ('3x3:3', 4, 2, 7)")
        await player.press("p")
        await player.sees("win in 3", "Run 2", "Best run 7")
        await player.press("i")
        assert "★" in player.square(player.app.screen.attempt.hinted)
        await player.solve()
        await player.sees("Solved, with a hint", "Run 2")
        await player.press("n")
        await player.sees("to play")
        await player.press("s")
        await player.sees("Run 0", "Best run 7")


async def test_the_puzzle_of_the_day_leads_back_to_the_players_board(play):
    async with play() as player:
        await player.press("p", "d")
        await player.sees("Puzzle of the day", "15×15", "win in 3")
        await player.press("n")
        await player.sees("Puzzles", "3×3", "win in 2")


async def test_a_service_of_1_1_still_sets_puzzles_and_says_that_study_is_newer(play, relay):
    relay.act_as_release("1.1")
    async with play() as player:
        await player.press("p")
        await player.solve()
        await player.press("n")
        await miss(player)
        await player.press("s")
        await player.sees("wins in 2 moves")
        await player.press("escape", "s")
        await player.sees("too old for Study", "Upgrade it to ttt 1.2")


async def test_a_hint_is_on_offer_only_while_there_is_something_to_find(play):
    async with play() as player:
        await player.press("p")
        await player.sees("to play", "i Hint")
        await player.solve()
        await player.until(lambda: "i Hint" not in player.text)
        await player.press("n")
        await player.sees("to play", "i Hint")


async def test_resigning_is_a_rated_loss(play):
    async with play(shape=GOMOKU, level=1) as player:
        await player.press("x")
        await player.sees("no game to resign yet")
        await player.name("h8")
        await player.press("x", "y")
        await player.sees("You resigned", "Lost 1", "r Review s Study")
        assert "\n".join(player.lines).count("s Study") == 1
        await player.click("s Study")
        await player.sees("A first guess", "from 1 game")
        await player.press("escape", "g")
        await player.sees("resigned")


@pytest.mark.parametrize(
    ("moves", "then", "lost", "comes_back"),
    [
        (5, "leave, move", 1, False),
        (5, "leave", 1, False),
        (5, "leave, undo", 0, True),
        (5, "", 0, True),
        (4, "leave, move", 0, False),
        (5, "help, leave, move", 0, False),
    ],
)
async def test_a_rated_game_that_is_left_is_resigned_once_it_cannot_be_brought_back(
    sit, relay, moves, then, lost, comes_back
):
    relay.script = squares("a1", "c1", "e1", "g1", "i1", "k1")
    session = sit(relay.url)
    session.resume(Choices(shape=GOMOKU))
    for square in squares("a8", "c8", "e8", "g8", "i8")[:moves]:
        session.play(square)
        await session.until_answered()
    game = session.match.game
    steps = {"leave": session.new_game, "undo": session.undo, "help": session.count_as_assisted}
    for step in filter(None, then.split(", ")):
        steps.get(step, lambda: session.play(112))()
    await session.close()

    later = sit(relay.url)
    later.resume(Choices(shape=GOMOKU))
    records = (await later.history.page(Filters())).games
    assert [each.resigned for each in records] == [True] * lost
    assert (later.score[Result.LOST], later.match.game == game) == (lost, comes_back)


@pytest.mark.parametrize(("then", "lost"), [("", 0), ("quit", 0), ("resign", 1)])
def test_a_script_that_leaves_a_rated_game_loses_it_only_by_resigning(
    data_folder, relay, monkeypatch, capsys, then, lost
):
    relay.script = squares("a1", "c1", "e1", "g1", "i1")
    typed = ["a8", "c8", "e8", "g8", "i8", then]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    play_in_lines(
        make_session(data_folder, relay.url), Choices(shape=GOMOKU, level=1, first=First.YOU)
    )
    assert ("resigned" in capsys.readouterr().out) == bool(lost)
    with closing(Store(data_folder, None)) as store:
        assert store.games.counters(GOMOKU)[Result.LOST] == lost


async def test_the_screen_says_what_leaving_costs_even_after_the_computer_has_opened(play, relay):
    relay.script = squares("a1", "c1", "e1", "g1", "i1", "k1")
    async with play(shape=GOMOKU) as player:
        for name in "a8", "c8", "e8", "g8", "i8":
            await player.name(name)
            await player.until_idle()
        await player.press("f")
        await player.until_idle()
        await player.until(
            lambda: "Leaving resigns that game. Press u to return." in player.lines[-3]
        )


@pytest.mark.slow
async def test_a_key_goes_to_a_phone_by_a_link_and_a_phones_is_taken_with_the_games(
    data_folder, service_url, monkeypatch
):
    monkeypatch.setattr(lan, "lan_addresses", lambda: ["192.0.2.7"])  # only ever shown
    outside = service_url.replace("127.0.0.1", "192.0.2.7")
    async with playing(data_folder, service_url, screen=StudyScreen) as player:
        account = await player.session.connection.choose()
        save_game(player.session.store, account)
        await player.press("c")
        await player.sees(f"{outside}/#/key/{account.key}", "█ ▄▄▄▄▄ █", "can read and delete")
        await player.press("p")
        await player.paste(f"http://elsewhere.invalid/#/key/{account.key}")
        await player.press("enter")
        await player.sees("for another service")
        await player.press("ctrl+u")
        await player.paste(f"{KeyLink(Address.parse(outside), PHONE_KEY)}.")
        await player.press("enter")
        await player.sees("You now use that key, and 1 game")
    with connect(service_url, PHONE_KEY) as phone:
        assert len(ok(phone.get("/v1/games"))["games"]) == 1
    assert run_tui(data_folder, "key", "--url", service_url)[1] == f"{PHONE_KEY}\n"


@pytest.mark.slow
def test_the_command_takes_a_link_and_refuses_one_that_was_cut_short(data_folder, service_url):
    key = "taken-by-the-command"
    status, said, _ = run_tui(data_folder, "key", f"{service_url}/#/key/{key}")
    assert (status, f"--url {service_url}" in said) == (0, True)
    status, _, errors = run_tui(data_folder, "key", f"{service_url}/#/key/short")
    assert (status, "not whole" in errors) == (2, True)
    assert run_tui(data_folder, "key", "--url", service_url)[1] == f"{key}\n"
