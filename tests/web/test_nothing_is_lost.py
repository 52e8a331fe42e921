"""No stray tap, and no second tab, loses a game, a result or a best run."""

import json

import pytest
from playwright.async_api import expect

from tests.web.tab import LOSS, PAUSE_MS, WIN, Tab, reply_with

pytestmark = pytest.mark.asyncio(loop_scope="session")

STRAY_TAPS = {
    "New game": lambda tab: tab.use("New game"),
    "mode": lambda tab: tab.choice("2 Players").check(),
    "difficulty": lambda tab: tab.choice("Hard").check(),
    "first move": lambda tab: tab.choice("Computer").check(),
    "size": lambda tab: tab.choose_board("9x9:5"),
    "several": lambda tab: tab.press("n", "d", "m", "n"),
}


@pytest.mark.parametrize("stray", STRAY_TAPS)
async def test_undo_brings_back_a_replaced_game_and_its_settings(tab, stray):
    await tab.play_computer((0, 4))
    await STRAY_TAPS[stray](tab)
    await expect(tab.note).to_have_text("Undo brings back your last game")
    await tab.page.reload()
    await tab.use("Undo")
    await tab.says("Your turn (X)")
    assert await tab.board() == "X...O...."
    for name in "vs Computer", "Medium", "You":
        await expect(tab.choice(name)).to_be_checked()


async def test_a_finished_game_comes_back_for_its_review_and_counts_once(tab):
    await tab.play_computer(WIN)
    await tab.press("n", "u")
    await tab.says("You win")
    await tab.scores(won=1)
    await expect(tab.button("Review")).to_be_enabled()


async def test_each_tab_keeps_its_own_game(visit):
    tab = await visit()
    await tab.press("m", "1", "2")
    other = await tab.open_another()
    assert await other.board() == "XO......."
    await other.press("n", "9")
    for each, board in (tab, "XO......."), (other, "........X"):
        await each.page.reload()
        assert await each.board() == board


async def test_the_games_of_closed_tabs_come_back_in_turn(visit, service_url):
    tab = await visit()
    other = await tab.open_another()
    await tab.press("m", "1", "4", "2", "5")
    await other.pass_time(1_000)
    await other.press("m", "7", "4", "8", "5")
    for each in tab, other:
        await each.page.close()

    for board, last_key in ("...OO.XX.", "9"), ("XX.OO....", "3"):
        later = await Tab.open(tab.page.context, service_url)
        assert await later.board() == board
        await later.press(last_key)
        await later.says("X wins")


async def test_only_so_many_games_are_kept(tab):
    await tab.press("m", "1")
    [game] = [value for key, value in (await tab.stored()).items() if "ttt.game." in key]
    older = [json.loads(game) | {"id": f"{age}", "saved_at_ms": -age} for age in range(1, 30)]
    await tab.store({f"ttt.game.{each['id']}": json.dumps(each) for each in older})
    await tab.press("2")
    kept = {key for key in await tab.stored() if "ttt.game." in key}
    assert len(kept) == 20
    assert {f"ttt.game.{age}" for age in range(1, 20)} < kept


@pytest.mark.parametrize(("ending", "score"), [(WIN[4:], (2, 0)), (LOSS[4:], (1, 1))])
async def test_one_game_that_is_finished_in_two_tabs_counts_in_both(visit, ending, score):
    tab = await visit()
    await tab.play_computer(WIN[:4])
    other = await tab.open_another()
    await tab.type(WIN[4])
    await other.play_computer(ending)
    for each in tab, other:
        await each.scores(*score)


async def test_the_computers_winning_move_counts_once_in_two_tabs(visit):
    tab = await visit()
    await tab.play_computer(LOSS[:4])
    await tab.type(LOSS[4])
    other = await Tab.open(tab.page.context, "about:blank")
    await other.hold_moves()
    await other.page.goto(tab.page.url)
    await tab.pass_time(PAUSE_MS)
    for each in tab, other:
        await (await each.held_move()).fulfill(json=reply_with("XX.OO...X", LOSS[5]))
        await each.says("Computer wins")
    await other.scores(lost=1)


async def test_two_tabs_share_a_run_of_puzzles_and_its_best_never_falls(visit):
    tab = await visit()
    await tab.store({"ttt.puzzles.3x3:3": '{"format": 1, "step": 2, "run": 10, "best_run": 10}'})
    solutions = await tab.note_solutions()
    await tab.press("p")
    for _ in range(2):
        await tab.solve_puzzle(solutions)
        await tab.press("n")
    other = await tab.open_another()
    score = other.page.get_by_role("region", name="Score")
    await expect(score).to_contain_text("Run 12 Best run 12")
    await other.reply_to(other.press("s"), "study/try")
    await other.page.reload()
    await expect(score).to_contain_text("Run 0 Best run 12")


async def test_two_tabs_in_one_room_both_hear_of_a_move_and_neither_queues(visit):
    tab = await visit(url="about:blank")
    friend = await visit()
    await tab.page.goto(await friend.host())
    await tab.join()
    await tab.says("X to move")
    # Chromium holds a GET back, unsent, behind an equal one that its cache might store.
    await tab.page.context.add_init_script(
        """const send = fetch;
        window.modes = new Set();
        window.fetch = (path, options) => (modes.add(options.cache), send(path, options));"""
    )
    other = await tab.open_another()
    await other.says("X to move")
    await friend.type(4)
    for each in tab, other:
        await each.says("Your turn (O)", "X played row 2, column 2")
    assert await other.page.evaluate("[...modes]") == ["no-store"]


async def test_seven_tabs_in_rooms_can_all_move_and_all_hear(visit, service_url):
    async def call(path, **body):
        url, headers = f"{service_url}/v1/rooms/{path}", {"Authorization": f"Bearer {'f' * 32}"}
        return await (await first.page.request.post(url, headers=headers, data=body)).json()

    first, rooms = await visit(), {}
    for _ in range(7):
        tab = await first.open_another()
        rooms[tab] = (await tab.host()).partition("#")[2]
        await call(f"{rooms[tab]}/join", name="Bo")
        await tab.says("Your turn (X)")
    for tab in reversed(rooms):
        async with tab.page.expect_response("**/moves") as moved:
            await tab.type(0)
        version = (await (await moved.value).json())["version"]
        await call(f"{rooms[tab]}/moves", move=4, version=version)
        await tab.says("Your turn (X)", "Bo played row 2, column 2")


@pytest.mark.parametrize("key", ["ttt.game", "ttt.game.a"])
@pytest.mark.parametrize(
    "value", ["{", '{"format": 1, "board": "3x3:3", "moves": [99]}', '{"format": 3}']
)
async def test_a_saved_game_that_cannot_be_read_is_left_alone(tab, key, value):
    await tab.store({key: value})
    await tab.page.reload()
    await tab.play_computer((0, 4))
    assert (await tab.board(), (await tab.stored())[key]) == ("X...O....", value)
