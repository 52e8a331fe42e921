"""Puzzles, and watching the computer think."""

from datetime import datetime

import httpx
import pytest

from tests.support.relay import changed
from ttt_shared import Shape
from ttt_tui.local.progress import Progress
from ttt_tui.match import Mode


async def test_puzzles_get_harder_when_solved_and_easier_after_a_miss(play, relay):
    async with play() as player:
        await player.press("p")
        for _ in range(2):
            await player.sees("win in 2")
            await player.until_settled()
            asked = relay.paths.count("/v1/puzzle")
            await player.solve()
            relay.gate.clear()  # the next one is there already
            await player.click("Next puzzle")
            await player.sees("to play")
            relay.gate.set()
        assert asked == 3
        await player.sees("win in 3", "Run 2")
        attempt = player.app.screen.attempt
        await player.click_square(
            min(set(attempt.game.position.legal_moves) - set(attempt.solutions))
        )
        await player.sees("Not that one", "Run 0")
        await player.press("s")
        await player.sees("wins in 3 moves", "★ wins")
        await player.press(*"sssss")
        await player.sees("The solution: 5 of 5", "completes")
    async with play() as player:
        await player.command("Puzzles")
        await player.sees("win in 2", "Best run 2")
        assert player.session.store.puzzles.on(Shape(4, 4, 4)) == Progress()


@pytest.mark.quick
async def test_a_hint_stars_a_solution_and_the_puzzle_counts_neither_way(play):
    async with play() as player:
        await player.press("p")
        await player.sees("to play")
        await player.press("i")
        assert "★" in player.square(player.app.screen.attempt.solutions[0])
        await player.solve()
        await player.sees("Solved, with a hint", "Run 0")
        await player.press("n")
        await player.sees("to play")
        await player.press("i", "s")
        assert player.session.store.puzzles.on(Shape(3, 3, 3)) == Progress()


def set_a_double_three(relay):
    """A win in 3 on 15×15, by i8 alone."""
    rows = ["....O", ".....XO", ".....OX", ".....OXXXO", ".....XXOX", ".....O...O"]
    board = "".join(row.ljust(15, ".") for row in [""] * 6 + rows + [""] * 3)
    puzzle = {"board": board, "width": 15, "height": 15, "k": 5, "to_move": "X"}
    puzzle |= {"status": "playing", "winner": None, "winning_cells": [], "win_in": 3}
    puzzle |= {"solutions": [113], "line": [113], "comment": "A double three."}
    puzzle |= {"theme_cells": [113, 141, 143, 155, 158]}
    relay.faults["/v1/puzzle"] = httpx.Response(200, json=puzzle)


async def test_a_wrong_try_is_marked_with_its_reason_and_may_be_taken_back(play, relay):
    set_a_double_three(relay)
    answer = {}
    relay.faults["/v1/puzzle/move"] = changed(answer.update)
    async with play(shape=Shape(15, 15, 5)) as player:
        await player.press("p")
        await player.sees("win in 3 moves")
        await player.name("h12")
        await player.sees("Not that one")
        await player.sees(answer["comment"], "◀ played", "o1 imagined")
        assert player.squares_with("◀") == {"h12"}
        assert player.squares_with("o1") == {answer["reply"]["square"]}
        assert player.lit

        await player.name("a1")
        await player.sees("Not that one")
        assert (player.squares_with("◀"), player.square(172)) == ({"a1"}, "·")
        await player.click("Try again")
        await player.sees("win in 3 moves")
        assert not player.squares_with("◀") | player.squares_with("o1")
        await player.solve()
        await player.sees("Solved!", "Run 0")


async def test_a_puzzles_hint_lights_its_theme(play, relay):
    set_a_double_three(relay)
    async with play(shape=Shape(15, 15, 5)) as player:
        await player.press("p")
        await player.sees("win in 3 moves")
        await player.press("i", "up")
        assert player.squares_with("★") == {"i8"}
        assert player.lit == {"g10", "i10", "f11", "i11", "i7"}  # and the cursor


async def test_the_puzzle_of_the_day_is_seeded_by_the_date(play, relay):
    async with play() as player:
        await player.press("p")
        await player.until_settled()
        relay.gate.clear()
        days = [datetime.now().astimezone()]
        await player.press("d")
        await player.until(lambda: relay.waiting)
        days.append(datetime.now().astimezone())
        assert any(f'"seed":{day:%Y%m%d}'.encode() in relay.last_request.content for day in days)
        relay.gate.set()
        await player.sees("Puzzle of the day", "15×15", "win in 3")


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


async def test_a_best_run_does_not_fall_when_a_second_window_gives_up(play):
    async with play() as idle:
        await idle.press("p")
        await idle.sees("to play", "Best run 0")
        async with play() as solver:
            for key in "pnn":
                await solver.press(key)
                await solver.solve()
            await solver.sees("Best run 3")
        await idle.press("s")
        await idle.sees("Run 0", "Best run 3")
    async with play() as player:
        await player.press("p")
        await player.sees("Best run 3")
