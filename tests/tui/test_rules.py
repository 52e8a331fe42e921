"""Exactly five, renju, swap2, and games as files."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sgfmill import sgf_grammar

from tests.support.player import save_game
from tests.support.tui import run_tui
from ttt_shared import Mark, Rules, Shape
from ttt_shared.game import Game, square_named
from ttt_shared.game_files import RowOne, load_game
from ttt_shared.terms import Result
from ttt_shared.wire.play import Swap2Reply
from ttt_tui.choices import Choices
from ttt_tui.local.keys import Account
from ttt_tui.local.store import Store
from ttt_tui.match import First, Match, Mode, OpeningRule, Phase, Setup
from ttt_tui.ui.screens.review import ReviewScreen

GOMOKU = Shape(15, 15, 5)
SWAP2 = {"shape": GOMOKU, "rules": Rules.EXACT, "opening": OpeningRule.SWAP2}
# X to move, and j8 would make a three across and a three down.
DOUBLE_THREE = ["h8", "a1", "i8", "c1", "j6", "e1", "j7", "g1"]
NAME = "[b]A\\nn]"


def squares(*names):
    return [square_named(GOMOKU, name) for name in names]


def step(match, *names, takes=None):
    blank = dict.fromkeys(("board", "width", "height", "k", "to_move", "status", "winner"))
    reply = Swap2Reply(**blank, winning_cells=[], moves=squares(*names), takes=takes, comment="")
    return match.stepped(match.revision, reply)


def laid(match, *names):
    for square in squares(*names):
        match = match.play(square)
    return match


@pytest.mark.parametrize(("takes", "first"), [("first", "O"), ("second", "X")])
@pytest.mark.parametrize("more", [(), ("a1", "o15")], ids=["at three", "at five"])
def test_in_swap2_the_computer_gets_the_side_that_it_takes(takes, first, more):
    if more:  # it opened, and the human handed the choice back
        match = step(Match.new(Setup(first=First.COMPUTER, **SWAP2)), "h8", "h9", "i8")
        match = laid(match, *more)
    else:
        match = laid(Match.new(Setup(**SWAP2)), "h8", "h9", "i8")
    assert match.phase is Phase.THINKING
    match = step(match, takes=takes)
    assert (match.game.first, match.human, match.is_in_opening) == (first, "X", False)
    assert match.phase is (Phase.HUMAN if takes == "first" else Phase.THINKING)
    assert not match.can_undo


def test_a_swap2_game_comes_back_and_cannot_be_undone_into_its_opening(data_folder):
    match = step(laid(Match.new(Setup(**SWAP2)), "h8", "h9", "i8"), takes="first")
    store = Store(data_folder)
    store.games.save(laid(match, "g8"), None)
    back = store.games.take_unfinished(Setup(), Choices(rules=Rules.EXACT).allow)
    assert back.setup == match.setup
    assert back.undone().undone().game == match.game
    store.close()


def test_a_file_of_format_3_gains_rules_and_keeps_its_games(data_folder):
    store = Store(data_folder)
    save_game(store, None)
    unfinished = save_game(store, None, squares("h8", "h9"), shape=GOMOKU)
    store.close()
    with closing(sqlite3.connect(data_folder / "player.sqlite3")) as db:
        for column in "rules", "laid", "resigned":
            db.execute(f"ALTER TABLE games DROP {column}")
        db.execute("PRAGMA user_version = 3")
    store = Store(data_folder)
    assert store.games.counters(Shape(3, 3, 3))[Result.WON] == 1
    assert store.games.take_unfinished(Setup(), lambda _: True) == unfinished
    assert store.take_notices() == []
    store.close()


def test_a_file_of_format_4_opens_whole(data_folder):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "player_format_4", data_folder)
    store = Store(data_folder)
    assert (store.preferences.choices(), store.preferences.get("row_1")) == (
        Choices(**SWAP2),
        "bottom",
    )
    waiting = store.outbox.next_waiting(Account("built-in", "k" * 16).id)
    assert (waiting.rules, waiting.resigned, waiting.moves) == ("renju", True, squares("h8"))
    match = store.games.take_unfinished(Setup(), lambda _: True)
    assert (match.game.first, match.game.rules, match.human_moves) == ("O", "exact", [3])
    assert store.take_notices() == []
    store.close()


async def test_renju_is_chosen_with_the_board_and_a_forbidden_square_says_why(play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("b")
        await player.sees("A longer run wins nothing", "may not make a double three")
        await player.click("15×15, renju")
        await player.name(*DOUBLE_THREE)
        assert player.squares_with("#") == {"j8"}
        corner = player.region_of(0)
        await player.name("j8")
        await player.sees("j8 is forbidden: it makes a double three")
        assert player.region_of(0) == corner  # or the next click would miss its square
        assert player.lit >= {"h8", "i8", "j6", "j7"}
        assert len(player.session.match.game.moves) == len(DOUBLE_THREE)
        await player.press("y")
        assert player.app.clipboard.startswith("15x15:5 renju X h8")
        await player.name("o15")
        assert not player.squares_with("#")
    async with play() as player:
        await player.sees("renju")


async def test_a_game_under_other_rules_is_counted_listed_and_replayed_apart(play, relay):
    relay.script = squares("a1", "c1", "e1", "g1", "i1", "k1", "m1", "o1", "a3", "c3")
    async with play(shape=GOMOKU, rules=Rules.EXACT) as player:
        for name in ["a8", "b8", "c8", "e8", "f8", "d8", "a12", "b12", "c12", "d12", "e12"]:
            await player.until_idle()
            await player.name(name)
        await player.sees("You win", "Won 1")
        assert player.session.store.games.counters(GOMOKU)[Result.WON] == 0
        await player.press("g")
        await player.sees("Won Level 3 15×15:5 exact", "All 1 0 0")
        await player.press("enter")
        await player.sees("21/21", "exactly five")


async def test_two_at_one_screen_are_told_each_step_of_swap2(play):
    async with play(mode=Mode.TWO_PLAYERS, **SWAP2) as player:
        await player.sees("Player 1: lay mark 1 of 3", "Lay three marks")
        await player.name("h8", "a1")
        await player.press("u")
        await player.name("h9", "i8")
        await player.sees("Player 2: choose a side")
        await player.name("g7")
        await player.sees("Player 2: lay mark 5 of 5")
        await player.name("c3", "d4")
        await player.sees("Player 1: choose a side", "Take a side first")
        await player.click("Take ●")
        await player.sees("X to move", "Player 1 takes the second side", "changed places")
        assert player.squares_with("●") == {"h8", "i8", "c3"}


@pytest.mark.parametrize("first", [First.YOU, First.COMPUTER])
async def test_swap2_against_the_computer_leads_to_a_game(play, first):
    async with play(first=first, **SWAP2) as player:
        await player.sees("b 15×15, exactly five, swap2")
        if first is First.YOU:
            await player.name("h8", "h9", "c3")
        await player.until_idle()
        if player.session.match.may_take_side:
            await player.sees("Choose a side")
            await player.press("o")
            await player.until_idle()
        await player.sees("Your turn (X)", "You are X, the side that moved")


async def test_an_older_service_is_not_asked_for_what_it_lacks(play, relay):
    relay.act_as_release("1.1")
    async with play(shape=GOMOKU, rules=Rules.RENJU) as player:
        await player.name("h8")
        await player.sees("too old for rules other than freestyle", "Upgrade it to ttt 1.2")
        await player.press("b")
        await player.click("3×3")
        await player.move(4)
        await player.press("g")
        await player.sees("No games here yet", "All 0")


async def test_row_1_at_the_bottom_turns_the_picture_over_and_keeps_the_names(play):
    async with play(shape=GOMOKU, mode=Mode.TWO_PLAYERS) as player:
        await player.name("a1")
        await player.command("Put row 1 at the bottom")
        rows = [line.split() for line in player.lines if " · · " in line]
        assert (rows[0][0], rows[-1][0], rows[-1][1][0]) == ("15", "1", "✕")
        await player.press("up", "enter")
        await player.click_square(14)
        assert player.session.match.game.moves == tuple(squares("a1", "a2", "o1"))
        assert player.session.store.preferences.get("row_1") == "bottom"


async def test_a_review_shows_names_as_text_and_saves_without_replacing_unasked(play, tmp_path):
    game = Game.of(GOMOKU, Mark.X, squares("h8", "h9"), Rules.RENJU)
    (file := tmp_path / "game.sgf").write_text("mine")
    async with play(screen=lambda s: ReviewScreen(s, game, names={Mark.X: NAME})) as player:
        await player.until_settled()
        await player.sees(NAME)
        await player.press("w")
        await player.paste(str(tmp_path / "absent" / "game.sgf"))
        await player.press("enter")
        await player.sees("directory.")
        await player.press("ctrl+u")
        await player.paste(str(file))
        await player.press("enter")
        await player.sees("there already")
        assert file.read_text() == "mine"
        await player.press("enter")
        await player.sees("Saved")
    saved = load_game(file.read_bytes())
    assert (saved.game, saved.names) == (game, {Mark.X: NAME})


@pytest.mark.slow
def test_a_review_in_a_pipe_prints_and_saves_the_way_up_that_it_read(tmp_path, service_url):
    source, target = tmp_path / "in.sgf", tmp_path / "out.sgf"
    source.write_text("(;GM[4]SZ[15]RU[Renju]PB[Ann];B[hh];W[ig])")
    flags = ["--row-1", "bottom", "--save", target, "--url", service_url]
    status, lines, notes = run_tui(tmp_path, "review", source, *flags)
    assert (status, notes) == (0, "X is Ann.\n")
    assert [line.split("\t")[2] for line in lines.splitlines()] == ["h8", "i9"]
    *_, last = sgf_grammar.parse_sgf_game(target.read_bytes()).sequence
    assert (last["W"], "C" in last) == ([b"ig"], True)
    assert load_game(target.read_bytes(), row_1=RowOne.BOTTOM).game.rules is Rules.RENJU


def test_a_review_is_not_saved_over_the_file_that_it_read(tmp_path, service_url):
    source, text = tmp_path / "in.sgf", "(;GM[4]SZ[15];B[hh]C[Mine](;W[ig])(;W[ii]))"
    source.write_text(text)
    same = f"{tmp_path}/../{tmp_path.name}/in.sgf"
    status, _, told = run_tui(tmp_path, "review", source, "--save", same, "--url", service_url)
    assert (status, source.read_text()) == (2, text)
    assert "would write over" in told


@pytest.mark.slow
def test_line_mode_marks_what_is_forbidden_and_plays_swap2(tmp_path):
    flags = ["--two-players", "--board", "15x15:5"]
    typed = "\n".join([*DOUBLE_THREE, "j8", ""])
    _, said, _ = run_tui(tmp_path, *flags, "--rules", "renju", typed=typed)
    assert "Forbidden, and marked #: j8." in said
    assert "j8 is forbidden: it makes a double three" in said
    _, said, _ = run_tui(tmp_path, *flags, "--opening", "swap2", typed="h8\nh9\ni8\nx\n")
    assert said.endswith("the side that moved second.\nX to move: \nGoodbye.\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--board 190x190:5", "width must be from 3 to 19 to play, not 190"),
        ("--rules renju", "give --board 15x15:5"),
        ("--board 15x15:5 --rules renju --opening swap2", "not renju"),
        ("review h8 --save game.txt", "end in .sgf or .psq"),
    ],
)
def test_flags_that_cannot_be_obeyed_are_refused(tmp_path, arguments, cause):
    status, _, errors = run_tui(tmp_path, *arguments.split())
    assert (status, cause in errors) == (2, True)
