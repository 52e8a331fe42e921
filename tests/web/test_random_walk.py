"""A clumsy player with two tabs and a slow connection, checked against a model after each step."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

import pytest
from playwright.async_api import Error, expect

from tests.web.tab import DOUBLE_TAP_MS, PAUSE_MS, Tab, phone, reply_with
from ttt_shared import CLASSIC, Mark
from ttt_shared.game import Game

pytestmark = pytest.mark.asyncio(loop_scope="session")

STEPS = 80
BEST_RUN = '{"format": 1, "step": 2, "run": 7, "best_run": 7}'


@dataclass(frozen=True)
class Model:
    """The game that a tab should have. Two tabs share a `turn` until a player moves in one."""

    moves: tuple[int, ...] = ()
    replaced: "Model | None" = None
    turn: object = field(default_factory=object)

    @property
    def position(self):
        return Game.of(CLASSIC, Mark.X, self.moves).position

    @property
    def mover(self):
        return None if self.position.is_over else self.position.to_move

    def restarted(self):
        return Model(replaced=replace(self, replaced=None) if self.moves else self.replaced)

    def undone(self):
        if self.position.is_over:
            return self
        if not self.moves:
            return self.replaced or self
        return Model(self.moves[: -2 if self.mover is Mark.X else -1], self.replaced)


class SlowTab(Tab):
    """No call is answered until the walk says so."""

    @classmethod
    async def open(cls, context, url, model):
        tab = cls(await context.new_page())
        tab.model, tab.is_connected = model, asyncio.Event()
        await tab.page.route("**/v1/**", tab._answer)
        await tab.page.goto(url)
        return tab

    async def _answer(self, call):
        await self.is_connected.wait()
        with suppress(Error):  # the page may have given up by now
            if call.request.url.endswith("/v1/move"):
                board = call.request.post_data_json["board"]
                await call.fulfill(json=reply_with(board, board.index(".")))
            else:
                await call.continue_()

    async def close(self):
        await self.page.close()
        self.is_connected.set()  # lets the calls that are held end

    @property
    def view(self):
        return (self.page.url.partition("#/")[2] or "play").split("/")[0]


class Walk:
    def __init__(self, tab, rng):
        self.tab, self.other, self.rng = tab, None, rng
        self.home = tab.page.url
        self.results = {}

    def change(self, model):
        self.tab.model = model
        if result := Game.of(CLASSIC, Mark.X, model.moves).result_for(Mark.X):
            self.results.setdefault(model.turn, result.value)

    async def press(self, name):
        """Gives the number of taps."""
        taps = self.rng.choice([1, 2])
        await (self.tab.use(name) if taps == 1 else self.tab.tap_twice(name))
        return taps

    async def tap_a_square(self):
        tab, model = self.tab, self.tab.model
        index = self.rng.choice(model.position.legal_moves or range(9))
        await tab.page.evaluate("scrollTo(0, 0)")
        for _ in range(self.rng.choice([1, 2])):
            await tab.tap(index)
        if tab.view == "play" and model.mover is Mark.X:
            self.change(Model((*model.moves, index), model.replaced))
            if tab.model.mover and self.rng.random() < 0.25:
                await self.open_a_second_tab()

    async def open_a_second_tab(self):
        if self.other:
            await self.other.close()
        self.other = await SlowTab.open(self.tab.page.context, self.home, self.tab.model)

    async def hear_from_the_service(self):
        tab, model = self.tab, self.tab.model
        tab.is_connected.set()
        await tab.settle()
        if await tab.button("Retry").is_visible():
            await self.press("Retry")
            await tab.pass_time(PAUSE_MS)
            await tab.settle()
        tab.is_connected.clear()
        if tab.view == "play" and model.mover is Mark.O:
            self.change(replace(model, moves=(*model.moves, model.position.legal_moves[0])))

    async def take_a_turn(self):
        if self.tab.view != "play" or not self.tab.model.mover:
            await self.tap_a_button()
        elif self.tab.model.mover is Mark.O:
            await self.hear_from_the_service()
        else:
            await self.tap_a_square()
            if self.rng.random() < 0.7:
                await self.tab.pass_time(PAUSE_MS)
                await self.hear_from_the_service()

    async def tap_a_button(self):
        tab = self.tab
        if tab.view != "play":
            await self.press("Back")
            await tab.page.wait_for_url(self.home)
        elif tab.model.position.is_over and self.rng.random() < 0.5:
            await self.press("Review")
        elif self.rng.random() < 0.3:
            await self.press("Puzzles")
        elif self.rng.random() < 0.5:
            await self.press("New game")
            self.change(tab.model.restarted())
        else:
            await tab.page.locator("[name=difficulty]:not(:checked)").first.tap()
            self.change(tab.model.restarted())

    async def undo(self):
        if self.tab.view == "play" and self.tab.model.undone() is not self.tab.model:
            for _ in range(await self.press("Undo")):
                self.change(self.tab.model.undone())

    async def use_the_browser(self):
        page = self.tab.page
        ways = [page.reload]
        ways += [page.go_back] * await page.evaluate("navigation.canGoBack")
        ways += [page.go_forward] * await page.evaluate("navigation.canGoForward")
        await self.rng.choice(ways)()

    async def change_tabs(self):
        if self.other:
            self.tab, self.other = self.other, self.tab

    async def check(self):
        tab = self.tab
        await expect(tab.page.locator("body")).to_have_attribute("data-view", tab.view)
        if tab.view == "play":
            assert await tab.board() == tab.model.position.cells
            score = Counter(self.results.values())
            await expect(tab.page.locator("#score b")).to_have_text(
                [str(score[result]) for result in ("won", "lost", "draw")]
            )
        elif tab.view == "puzzles":
            best = await tab.page.locator("#score b").nth(1).text_content()
            assert not best.isdigit() or int(best) >= 7  # it may still be on its way


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_clumsy_player_loses_nothing_and_nothing_counts_twice(visit, service_url, seed):
    first = await visit(phone(360, 640))
    await first.store({"ttt.puzzles.3x3:3": BEST_RUN})
    walk = Walk(await SlowTab.open(first.page.context, service_url, Model()), Random(seed))
    weights = {
        walk.take_a_turn: 12,
        walk.tap_a_square: 1,
        walk.hear_from_the_service: 1,
        walk.tap_a_button: 2,
        walk.undo: 2,
        walk.use_the_browser: 4,
        walk.change_tabs: 2,
    }
    for step in walk.rng.choices(list(weights), list(weights.values()), k=STEPS):
        await walk.tab.pass_time(walk.rng.choice([DOUBLE_TAP_MS, DOUBLE_TAP_MS, 12_000]))
        await step()
        await walk.check()
    assert len(walk.results) >= 3
    assert walk.other
    for tab in walk.tab, walk.other:
        await tab.close()
