"""Watching the computer think."""

import pytest

from ttt_shared import Shape
from ttt_tui.match import Mode


@pytest.mark.parametrize(
    ("keys", "what"), [("p", "puzzles"), ("w", "showing"), (["o", "enter"], "playing a friend")]
)
async def test_a_service_that_is_too_old_says_what_to_do(play, relay, keys, what):
    relay.act_as_release("1.0")
    async with play() as player:
        await player.press(*keys)
        await player.sees(f"too old for {what}", "Upgrade it")


@pytest.mark.quick
async def test_a_value_rises_as_its_children_return_and_a_cut_off_says_why(play, relay):
    relay.script = [4, 2]
    async with play() as player:
        await player.move(0, 1)
        await player.press("w")
        await player.sees("Alpha-beta visits 54 positions; plain minimax, 198", "Start: ? for X")
        assert player.text.count("for O") == 0
        await player.press(*"...")
        await player.sees("O right: ? for X", "X bottom left: -3 for O, over")
        await player.press(".")
        await player.sees("O right: +3 for X so far", "Alpha +3", "sure of a win on move 7")
        await player.press("c")
        await player.sees("will never allow this position", "Skipped: bottom right")
        assert "skipped" in player.square(8)
        await player.press(",")
        await player.sees("The game is over", "X bottom: ? for O")

        await player.click("X bottom left")
        await player.sees("Start: -4 for X so far", "X bottom left: 0 for O", "O gets a draw")
        await player.press(".")
        await player.sees("Start: 0 for X so far", "its best rises from -4")
        await player.press("left")
        await player.sees("Every move was tried: X gets a draw")
        await player.press("escape")
        assert player.session.match.assisted


async def test_pruning_is_turned_off_in_place_and_shows_what_it_saved(play):
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press(*"123485w")  # as on the student's page
        await player.sees("Start: ? for X")
        await player.press("c")
        await player.sees("X bottom left: ≥+2 for O, cut off")
        await player.press("p")
        await player.sees("Pruning is off", "X bottom left: +2 for O so far", "✂ O bottom right")
        await player.press(".")
        await player.sees("✂ O bottom right: ? for X", "Alpha-beta saves this visit")
        await player.press("p")
        await player.sees("Alpha-beta visits", "Skipped: bottom right")
        assert "✂" not in player.text


async def test_pruning_stays_on_where_the_tree_is_too_large_or_the_service_too_old(play, relay):
    relay.act_as_release("1.1")
    async with play(mode=Mode.TWO_PLAYERS) as player:
        await player.press("5", "w")
        await player.sees("Start: ? for O")
        await player.press("p")
        await player.sees("too large to show")
        await player.press("escape", "1", "w")
        await player.sees("Start: ? for X")
        await player.press("p")
        await player.sees("too old for showing a search without pruning")


async def test_on_a_large_board_it_shows_its_depth_and_its_best_few_moves(play):
    async with play(shape=Shape(15, 15, 5), mode=Mode.TWO_PLAYERS) as player:
        await player.name("h8")
        await player.command("Watch the computer think")
        await player.sees("The best few moves", "about", "3 s: depth", "Likeliest line")
