import httpx
import pytest

from tests.support.player import save_game
from ttt_shared import Shape
from ttt_shared.terms import Difficulty
from ttt_tui.service.history import Filters, Imported

LOSS = [0, 3, 1, 4, 8, 5]


@pytest.fixture
async def three_games(sit, relay):
    session = sit(relay.url)
    account = await session.connection.choose()
    save_game(session.store, account, [0, 4, 1, 5, 2], shape=Shape(4, 3, 3))
    save_game(session.store, account, LOSS, difficulty=Difficulty.HARD)
    save_game(session.store, account, difficulty=Difficulty.EASY)
    return session


async def sees_rows(player, count):
    await player.until(lambda: player.text.count(" You ") == count and "Loading" not in player.text)


async def test_an_empty_history_says_whose_it_is_and_what_to_do(play, relay):
    async with play() as player:
        await player.press("g", "enter", "x", "r")
        await player.sees(f"Your games on {relay.url}", "No games here yet")


@pytest.mark.quick
async def test_statistics_are_for_one_board_and_filters_narrow_the_list(play, three_games):
    async with play() as player:
        await player.click("Games")
        await player.sees("Easy 1 0 0 0 1 1", "Hard 0 1 0 0 0 0", "All 1 1 0 0 1 1", "Recent ▁ █")
        await sees_rows(player, 3)
        await player.press("o")
        await sees_rows(player, 2)
        await player.press("b", "b")
        await player.sees("Board: 4×3:3", "Level 3 1 0 0")
        await sees_rows(player, 1)
        await player.click("Level: all")
        await player.sees("No games match")


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_a_game_is_replayed_and_then_reviewed(play, relay, three_games, by_mouse):
    async with play() as player:
        await player.press("g")
        await sees_rows(player, 3)
        if by_mouse:
            await player.click("Lost    Hard", times=2)
        else:
            await player.press("down", "enter")
        await player.sees("Replay", "6/6", "O wins")
        await player.press("home", "right")
        await player.sees("Move 1: X takes the top left corner")
        assert "/v1/review" not in relay.paths
        await player.press("r")
        await player.sees("Move 5, your", "lost the game")


async def test_games_are_deleted_only_after_a_yes(play, three_games):
    async with play() as player:
        await player.press("g")
        await sees_rows(player, 3)
        await player.press("x", "n", "x", "y")
        await sees_rows(player, 2)
        await player.sees("Easy 0 0 0")
        await player.click("Delete all")
        await player.click("Cancel")
        assert len((await three_games.history.page(Filters())).games) == 2
        await player.click("Delete all")
        await player.click("Delete (y)")
        await player.sees("No games here yet")


async def test_a_deletion_goes_through_although_the_screen_is_left(play, relay, three_games):
    async with play() as player:
        await player.press("g")
        await sees_rows(player, 3)
        await player.until_settled()
        relay.gate.clear()
        await player.press("x", "y", "escape")
        relay.gate.set()
        await player.until_settled()
    assert len((await three_games.history.page(Filters())).games) == 2


async def test_the_table_pages_as_it_is_scrolled(play, sit, relay):
    session = sit(relay.url)
    line = b'{"format":1,"id":"%032x","moves":[0,3,1,4,2],"difficulty":"easy","played_at":"%s"}\n'

    async def export():
        yield line % (0, b"0001-01-01T00:00:00Z")
        yield line % (1, b"1999-06-06T12:00:00Z")
        for number in range(2, 120):
            yield line % (number, b"2020-06-06T12:00:00Z")

    await session.history.import_games(export(), Imported())
    async with play() as player:
        await player.press("g")
        table = player.app.screen.query_one("GamesTable")
        table.post_message(table.NearEnd())  # as the empty table's may, it comes late
        for rows in (50, 100, 120):
            await player.until_settled()
            assert table.row_count == rows
            await player.press("end")
        await player.sees("1999-06-0")


async def test_a_failure_says_what_is_waiting_and_can_be_retried(play, relay, three_games):
    relay.faults["/v1/games"] = httpx.ConnectError("no route")
    async with play() as player:
        await player.press("g")
        await player.sees("no route", "3 games are waiting to be sent")
        relay.faults.clear()
        await player.click("Retry")
        await sees_rows(player, 3)


@pytest.mark.slow
async def test_games_on_the_built_in_service_are_pointed_to_and_copied(play, sit):
    built_in = sit(None)
    save_game(built_in.store, await built_in.connection.choose())
    async with play() as player:
        await player.press("g")
        await player.sees("1 game is kept by the built-in service")
        await player.click("Copy in")
        await sees_rows(player, 1)
        assert "kept by" not in player.text


async def test_a_filter_that_cannot_change_the_statistics_does_not_ask_again(
    play, relay, three_games
):
    async with play() as player:
        await player.press("g")
        await player.sees("3×3:3 only")
        await player.press("d", "d", "o")
        await player.until_settled()
        assert relay.paths.count("/v1/stats") == 1


async def test_on_an_unplayed_board_the_statistics_are_of_the_latest_game_s(play, three_games):
    async with play(shape=Shape(9, 9, 5)) as player:
        await player.press("g")
        await player.sees("3×3:3 only", "All 1 1 0")


async def test_a_cursor_that_repeats_is_an_error(play, relay, three_games):
    def endless(response):
        return httpx.Response(200, json=response.json() | {"next": f"{10**14}_{'f' * 32}"})

    await three_games.send_games()
    relay.faults["/v1/games"] = endless
    async with play() as player:
        await player.press("g")
        await player.sees("has no end")
