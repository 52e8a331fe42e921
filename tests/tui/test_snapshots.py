"""Whole screens, as text. After a change that is meant: `scripts/test --snapshot-update`."""

import pytest

from ttt_shared import Shape
from ttt_tui.match import Mode

sizes = pytest.mark.parametrize("size", [(80, 24), (40, 16)], ids=["80x24", "40x16"])


async def screen(player):
    await player.until_settled()
    return "\n".join(line.rstrip() for line in player.lines)


@sizes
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
