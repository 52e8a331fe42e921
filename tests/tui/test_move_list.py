"""The list of moves beside the board, once a game has outgrown it."""

import re

from textual.events import MouseScrollDown, MouseScrollUp

from ttt_shared import Mark, Shape
from ttt_shared.game import Game
from ttt_tui.ui.screens.explore import ExploreScreen
from ttt_tui.ui.widgets.moves import MoveList

# Along a row the marks alternate, and no line of 15 fits in four rows.
GAME = Game.of(Shape(15, 15, 15), Mark.X, range(60))


def numbers_shown(player):
    return [int(each) for each in re.findall(r"(\d+) [XO] [a-o]\d", "\n".join(player.lines))]


async def turn_the_wheel(player, kind, times):
    x, y = player.app.screen.query_one(MoveList).region.center
    for _ in range(times):
        player.app.post_message(kind(None, x, y, 0, 0, 0, False, False, False))
        await player.pause()


async def test_it_follows_the_move_on_the_board_and_scrolls_by_the_wheel(play):
    async with play(screen=lambda session: ExploreScreen(session, GAME, 60)) as player:
        await player.sees("▸ 60 O o4")
        assert numbers_shown(player)[0] > 1
        await player.press("home")
        await player.until(lambda: numbers_shown(player)[0] == 1)

        await turn_the_wheel(player, MouseScrollDown, 40)
        await player.until(lambda: numbers_shown(player)[-1] == 60)
        await turn_the_wheel(player, MouseScrollUp, 1)
        await player.until(lambda: 54 < numbers_shown(player)[-1] < 60)
        await player.click("54 O")
        await player.sees("▸ 54 O i4", "54/60")

        await player.press(*"," * 24)
        await player.sees("▸ 30 O o2")
        await player.resize(80, 19)
        await player.sees("▸ 30 O o2")
        assert player.app.focused is player.app.screen.board
        await player.press("tab")
        assert player.app.focused is player.app.screen.board
