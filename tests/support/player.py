"""Drives the full screen as a person would: by keys, by clicks, and by reading what it shows."""

import asyncio
import os
import time
from contextlib import asynccontextmanager

from textual.events import Key, MouseDown, MouseUp, Paste
from textual.keys import _character_to_key

from ttt_shared import CLASSIC, Mark
from ttt_shared.game import Game, square_name
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import Match, Setup
from ttt_tui.service.address import Address
from ttt_tui.service.connection import Connection
from ttt_tui.session import Session
from ttt_tui.ui.app import TicTacToe
from ttt_tui.ui.widgets.board import BoardView
from ttt_tui.ui.widgets.layout import BoardLayout

PATIENCE = float(os.environ.get("TTT_TESTS_PATIENCE", 20))


def make_session(folder, url, *, pause=0, seed=1, key=None):
    store = Store(folder, key)
    connection = Connection(url and Address.parse(url), folder, store.keys)
    return Session(store, connection, pause=pause, seed=seed)


@asynccontextmanager
async def playing(folder, url, *, size=(80, 24), pause=0, seed=1, screen=None, **flags):
    session = make_session(folder, url, pause=pause, seed=seed)
    app = TicTacToe(session, Choices(**flags), screen)
    app.animation_level = "none"
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(pilot, session)
            await player.pause()
            yield player
    finally:
        await session.close()


class Player:
    def __init__(self, pilot, session):
        self.pilot = pilot
        self.app = pilot.app
        self.session = session
        self._clicks = 0

    @property
    def board(self):
        return self.session.match.position.cells

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        """The screen's words, with line breaks and runs of spaces closed up.

        Columns follow once more on their own, so that their sentences are whole too.
        """
        lines = self.lines
        for column in self.app.screen.query("#side, #invited, #standing, #study OptionList"):
            x, y, width, height = column.region
            lines += [line[x : x + width] for line in lines[y : y + height]]
        return " ".join(" ".join(lines).split())

    def square(self, index):
        """The words and drawing in one square."""
        region = self.region_of(index)
        rows = [line[region.x : region.right] for line in self.lines[region.y : region.bottom]]
        return " ".join(" ".join(rows).split())

    def style_in(self, index):
        x, y = self.region_of(index).center
        return self.app.screen.get_style_at(int(x), int(y))

    def squares_with(self, sign):
        return self._squares_where(lambda drawn, _: sign in drawn)

    @property
    def lit(self):
        """The squares that are a solid block, which needs no colour to be seen."""
        return self._squares_where(lambda _, style: style.reverse)

    def _squares_where(self, holds):
        shape, lines, names = self.app.screen.shape, self.lines, set()
        for index in range(shape.size):
            x, y, width, height = self.region_of(index)
            drawn = "".join(line[x : x + width] for line in lines[y : y + height])
            if holds(drawn, self.app.screen.get_style_at(x + width // 2, y)):
                names.add(square_name(shape, index))
        return names

    async def use(self, key, words, by_mouse):
        await (self.click(words) if by_mouse else self.press(key))

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE  # only to keep a failure from hanging
        while not condition():
            assert time.monotonic() < deadline, "\n".join(["Still waiting, with:", *self.lines])
            await asyncio.sleep(0.003)

    async def sees(self, *words):
        await self.until(lambda: all(each in self.text for each in words))

    async def press(self, *keys):
        """Posted directly, because Pilot's own `press` sleeps for far longer than a key takes."""
        for key in keys:
            if len(key) == 1:
                self.app.post_message(Key(_character_to_key(key), key))
            else:
                self.app.post_message(Key(key, " " if key == "space" else None))
            await self.pause()

    async def pause(self):
        """Until every message has been handled, with those that it led to, and drawn."""
        while True:
            for _ in range(10):
                await asyncio.sleep(0)
            await self.pilot.pause(0)
            pumps = [self.app, *self.app.screen.walk_children(with_self=True)]
            if not self.app.is_running or not any(pump.message_queue_size for pump in pumps):
                return

    async def click(self, words, times=1):
        """On the last place where `words` show."""
        await self.until(lambda: any(words in line for line in self.lines))
        await self.pause()
        y = max(y for y, line in enumerate(self.lines) if words in line)
        await self.click_at(self.lines[y].rindex(words), y, times)

    async def click_square(self, index, times=1):
        await self.click_at(*self.region_of(index).offset, times)

    async def click_at(self, x, y, times=1):
        self._clicks += 1
        for kind in [MouseDown, MouseUp] * times:
            event = kind(None, x, y, 0, 0, 1, False, False, False)
            event.time = 60 * self._clicks  # only `times` makes a double click
            self.app.post_message(event)
            await self.pause()

    async def hover_square(self, index):
        await self.pilot.hover(offset=self.region_of(index).offset)

    async def move(self, *squares):
        """Play each square by its digit, and wait for the computer."""
        for index in squares:
            await self.until_idle()
            await self.press(str(index + 1))
            await self.until(lambda index=index: self.board[index] != ".")
        await self.until_idle()

    async def name(self, *squares):
        """Play each square by its name, with all of its keys sent at once."""
        for square in squares:
            for key in (":", *square):
                self.app.post_message(Key(_character_to_key(key), key))
            await self.press("enter")

    async def solve(self):
        """The puzzle on the screen."""
        await self.sees("to play")
        await self.until_settled()  # the board is laid out after the words are drawn
        while "Solved" not in self.text:
            await self.click_square(self.app.screen.attempt.solutions[-1])
            await self.until_settled()

    async def until_idle(self):
        await self.until(lambda: self.session.match.phase.name != "THINKING")
        await self.pause()

    async def until_settled(self):
        """Until no reply is awaited."""
        await self.pause()
        await self.until(lambda: all(worker.is_finished for worker in self.app.workers))
        await self.pause()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.pause()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.pause()

    async def command(self, title, *, by_mouse=False):
        if by_mouse:
            await self.click("Menu")
            await self.click(f" {title}")
        else:
            await self.press("ctrl+p")
            await self.sees("Search for commands")
            self.app.screen.query_one("CommandInput").value = title
            await self.until(lambda: self.text.count(title) > 1 and "Quit (q)" not in self.text)
            await self.press("enter")
        await self.until(lambda: type(self.app.screen).__name__ != "Menu")
        await self.pause()

    def region_of(self, index):
        board = self.app.screen.query_one(BoardView)
        grid = BoardLayout.fit(
            getattr(self.app.screen, "shape", CLASSIC), board.size, board.is_row_1_at_bottom
        )
        return grid.region_of(index).translate(board.region.offset)


def save_game(store, account, moves=(0, 3, 1, 4, 2), *, opener=Mark.X, **setup):
    """Put a game in the player's store, as a session would. By default it is a win."""
    setup = Setup(**setup)
    match = Match.of(setup, Game.of(setup.shape, opener, moves, setup.rules))
    store.games.save(match, account)
    return match
