"""The ladder of levels, as a player meets it."""

import pytest

from tests.support.player import save_game
from ttt_shared import Shape
from ttt_tui.service.history import Filters

WIDE = Shape(4, 3, 3)
WIN, LOSS = [0, 4, 1, 5, 2], [0, 4, 1, 5, 11, 6]


async def play_out(player, relay, moves):
    relay.script = moves[1::2]
    for square in moves[::2]:
        await player.click_square(square)
        await player.until_idle()


@pytest.mark.quick
async def test_a_new_player_starts_at_3_and_the_level_is_saved_apart_from_3x3_s(play):
    async with play(shape=WIDE) as player:
        await player.sees("Level 3")
        await player.press("d")
        await player.sees("Level 4: careful")
        await player.click("Level 4 (")
        await player.click("finds long forcing runs")
        await player.sees("Level 7 (Hard)")
    async with play() as player:
        assert (player.session.setup.difficulty, player.session.setup.level) == ("medium", 7)


@pytest.mark.parametrize(("moves", "key", "level"), [(WIN, "+", 4), (LOSS, "-", 2)])
async def test_three_results_running_offer_another_level(play, relay, moves, key, level):
    async with play(shape=WIDE) as player:
        save_game(player.session.store, None, moves, shape=WIDE)
        await play_out(player, relay, moves)
        assert "running" not in player.text
        await player.press("n")
        await play_out(player, relay, moves)
        await player.sees(f"Press {key} for level {level}")
        await player.press(key, "g")
        assert player.session.setup.level == level
        await player.sees("Level 3 4×3:3")


async def test_release_1_0_gets_only_the_levels_that_it_has(play, relay):
    relay.act_as_release("1.0")
    async with play(shape=WIDE) as player:
        await player.click_square(0)
        await player.sees("too old for level 3", "Your turn")
        levels = [player.session.setup.level]
        for _ in range(3):
            await player.press("d")
            levels.append(player.session.setup.level)
        assert levels == [5, 8, 1, 5]


async def test_a_game_that_release_1_0_cannot_take_waits_and_holds_up_no_other(sit, relay):
    relay.act_as_release("1.0")
    session = sit(relay.url)
    account = await session.connection.choose()
    _, taken = (save_game(session.store, account, WIN, shape=WIDE, level=each) for each in (3, 8))
    await session.send_games()
    (record,) = (await session.history.page(Filters())).games
    assert (record.id, record.difficulty) == (taken.id, "hard")
    assert (await session.history.absent()).waiting == 1
