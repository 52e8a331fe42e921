"""Whole screens, as text. After a change that is meant: `scripts/test --snapshot-update`."""

import pytest

from ttt_shared import Shape
from ttt_tui.match import Mode

sizes = pytest.mark.parametrize("size", [(80, 24), (40, 16)], ids=["80x24", "40x16"])


async def screen(player):
    await player.until_settled()
    return "\n".join(line.rstrip() for line in player.lines)


@sizes
@pytest.mark.quick
async def test_a_game_against_the_computer(play, relay, size, snapshot):
    relay.script = [4, 1]
    async with play(size=size) as player:
        assert await screen(player) == snapshot(name="start")
        await player.move(0, 8)
        await player.press("v", "i")
        assert await screen(player) == snapshot(name="coached")


@sizes
async def test_a_game_between_two_players(play, size, snapshot):
    async with play(size=size, mode=Mode.TWO_PLAYERS) as player:
        await player.move(0, 1, 4, 8, 6, 3, 2)
        assert await screen(player) == snapshot(name="won")
        await player.press("r")
        assert await screen(player) == snapshot(name="review")
        await player.press("e")
        assert await screen(player) == snapshot(name="explore")


@pytest.mark.parametrize("shape", ["5x5:4", "19x19:5"])
async def test_a_larger_board(play, shape, snapshot):
    async with play(shape=Shape.parse(shape), mode=Mode.TWO_PLAYERS) as player:
        await player.press("enter", "up", "enter", "left")
        assert await screen(player) == snapshot


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
async def test_five_in_a_row_with_the_panel(play, size, snapshot):
    async with play(shape=Shape(15, 15, 5), mode=Mode.TWO_PLAYERS, size=size) as player:
        await player.name("h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9")
        assert await screen(player) == snapshot(name="playing")
        await player.name("l8")
        assert await screen(player) == snapshot(name="won")


@sizes
async def test_the_search_tree(play, size, snapshot):
    async with play(size=size, mode=Mode.TWO_PLAYERS) as player:
        await player.move(0, 4, 1, 2)
        await player.press("w")
        await player.until_settled()
        await player.press("c")
        assert await screen(player) == snapshot
