"""The page in one browser tab, as a player meets it. Squares count from 0."""

import asyncio
import re

from playwright.async_api import expect

from ttt_shared import read_position

DESKTOP = {"viewport": {"width": 1024, "height": 700}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 375, "height": 667}}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PAUSE_MS = 400
DOUBLE_TAP_MS = 600

# Whole games in which X moves first.
WIN = (0, 3, 1, 4, 2)
LOSS = (0, 3, 1, 4, 8, 5)
DRAW = (0, 1, 2, 4, 3, 5, 7, 6, 8)


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}


def reply_with(board, index, k=3, **changes):
    """What the service would answer if O chose `index`."""
    after = read_position(board, to_move="O", k=k).play(index)
    move = {"index": index, "player": "O", "comment": "O plays."}
    return {
        "move": move | changes,
        "board": after.cells,
        "to_move": None if after.is_over else after.to_move,
        "status": after.outcome.status,
        "winner": after.outcome.winner,
        "winning_cells": after.outcome.winning_cells,
    }


class Tab:
    def __init__(self, page):
        self.page = page
        self.squares = page.get_by_role("group", name="Board").get_by_role("button")
        self.words = page.locator("#words")
        self.status = page.locator("#status")
        self.note = page.locator("#note")
        self.legend = page.get_by_role("list", name="On the board").get_by_role("listitem")
        self.alert = page.get_by_role("alert")
        self.players = page.get_by_role("region", name="Players")
        self._held_moves = None

    @classmethod
    async def open(cls, context, url):
        page = await context.new_page()
        await page.goto(url)
        return cls(page)

    async def open_another(self):
        """A second tab of the same browser, at the same address."""
        return await Tab.open(self.page.context, self.page.url)

    async def set_text_size(self, size):
        await self.page.evaluate("size => document.documentElement.style.fontSize = size", size)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def use(self, name):
        """Press a button as a player would: not within a double tap of the last one."""
        await self.pass_time(DOUBLE_TAP_MS)
        await self._touch(self.button(name))

    async def choose_board(self, code):
        await self.page.get_by_label("Board size").select_option(code)

    async def place(self, *names):
        """On a large board. A finger must confirm each stone."""
        for name in names:
            square = self.page.get_by_role("button", name=re.compile(f"^{name}: empty"))
            await expect(square).to_be_enabled()
            await self.pass_time(DOUBLE_TAP_MS)
            if await self._touch(square):
                await expect(self.note).to_have_text(f"{name}: tap again to place")
                await square.tap()
            await expect(square).to_have_count(0)

    async def _touch(self, control):
        is_finger = await self.page.evaluate("navigator.maxTouchPoints")
        await (control.tap() if is_finger else control.click())
        return is_finger

    def choice(self, name):
        return self.page.get_by_role("radio", name=name, exact=True)

    async def board(self):
        """The marks, read from the squares' labels."""
        labels = await self.squares.evaluate_all("all => all.map(square => square.ariaLabel)")
        return "".join(label.partition(": ")[2][0].replace("e", ".") for label in labels)

    async def signs(self):
        """The squares that have each of the coach's signs, read from their labels."""
        labels = await self.squares.evaluate_all("all => all.map(square => square.ariaLabel)")
        found = {}
        for label in labels:
            place, _, about = label.partition(": ")
            name = int(place.split()[1][0]) - 1 if place.startswith("Square") else place
            for sign in about.split(", ")[1:]:
                found.setdefault(sign, set()).add(name)
        return found

    async def centre_of(self, index):
        box = await self.squares.nth(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def box(self):
        return await self.page.locator("#board").bounding_box()

    async def tap_twice(self, name, milliseconds=150, between=None):
        """Twice on the spot where a button is at first."""
        await self.pass_time(DOUBLE_TAP_MS)
        await self.button(name).scroll_into_view_if_needed()
        box = await self.button(name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.page.touchscreen.tap(*spot)
        await self.pass_time(milliseconds)
        if between:
            await between()
        await self.page.touchscreen.tap(*spot)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    async def host(self, name="", *, board=None, rules=None, clock=None):
        """Gives the room's link. `clock` is in seconds, each and a move, and need not be listed."""
        await self.use("Play a friend")
        dialog = self.page.get_by_role("dialog")
        await self.field("Your name").fill(name)
        if board:
            await dialog.get_by_role("combobox", name="Board").select_option(board)
        if rules:
            await dialog.get_by_role("radio", name=rules).check()
        if clock:
            listed = "(list, value) => list.add(new Option(value, value, true, true))"
            clocks = dialog.get_by_role("combobox", name="Clock")
            await clocks.evaluate(listed, "-".join(map(str, clock)))
        await self.use("Host a room")
        await self.says("Waiting for a friend")
        return await self.field("Send your friend this link").input_value()

    async def join(self, name=""):
        """Accepts the invitation that is on the screen."""
        await self.field("Your name").fill(name)
        await self.use("Join the game")
        await expect(self.players).to_be_visible()

    async def confirm(self, name):
        """Presses a button, and then its namesake in the question that follows."""
        await self.use(name)
        await self.pass_time(DOUBLE_TAP_MS)
        await self._touch(self.page.get_by_role("dialog").get_by_role("button", name=name))

    async def rename(self, name):
        await self.use("Change your name")
        await self.field("New name").fill(name)
        await self.use("Save")

    def clock(self, mark):
        return self.page.locator(f"#player-{mark}").get_by_role("timer")

    async def review_room_game(self, number):
        """One of the match's games, from the list that is there once a second has begun."""
        await self.pass_time(DOUBLE_TAP_MS)
        await self._touch(self.page.get_by_role("button", name=f"Game {number}:"))
        await expect(self.page.get_by_role("slider")).to_be_visible()

    async def reply_to(self, action, path):
        """What the service answers to the call to `/v1/PATH` that an action leads to."""
        async with self.page.expect_response(re.compile(f"/v1/{path}($|[?])")) as answer:
            await action
        reply = await (await answer.value).json()
        await self.settle()
        return reply

    async def solve_puzzle(self, solutions):
        """`solutions` is what `note_solutions` gave."""
        await expect(self.button("Solution")).to_be_enabled()
        while await self.status.text_content() != "Solved!":
            await self.squares.nth(solutions[await self.board()][0]).press("Enter")
            await self.settle()

    async def note_solutions(self):
        """From now on, keeps the solutions that the service gives for each board, in any tab."""
        solutions = {}

        async def note(call):
            reply = await call.fetch()
            if reply.ok:
                position = await reply.json()
                solutions[position["board"]] = position["solutions"]
            await call.fulfill(response=reply)

        await self.page.context.route(re.compile("/v1/study/"), note)
        return solutions

    # These three act at once, as a player does, even if the square is locked.

    async def click(self, index):
        await self.page.mouse.click(*await self.centre_of(index))

    async def tap(self, index):
        await self.page.touchscreen.tap(*await self.centre_of(index))

    async def type(self, index):
        await self.press(str(index + 1))

    async def press(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def says(self, status, note=None):
        await expect(self.status).to_have_text(status)
        if note is not None:
            await expect(self.note).to_have_text(note)

    async def scores(self, won=0, lost=0, draw=0):
        score = self.page.get_by_role("region", name="Score")
        await expect(score).to_have_text(f"Won {won} Lost {lost} Draw {draw} Reset")

    async def stored(self):
        return await self.page.evaluate("({ ...localStorage })")

    async def store(self, values):
        await self.page.evaluate("values => { Object.assign(localStorage, values); }", values)

    async def settle(self):
        await self.page.wait_for_selector("#board[aria-busy=false]", state="attached")

    async def pass_time(self, milliseconds):
        await self.page.clock.run_for(milliseconds)

    async def let_computer_move(self):
        await self.says("Computer thinking")
        await self.pass_time(PAUSE_MS)
        await self.settle()

    async def hold_moves(self):
        """From now on, each call for the computer's move waits for the test to answer it."""
        if self._held_moves is None:
            self._held_moves = asyncio.Queue()
            await self.page.route("**/v1/move", lambda call: self._held_moves.put_nowait(call))

    @property
    def is_holding_a_move(self):
        return not self._held_moves.empty()

    async def held_move(self):
        return await asyncio.wait_for(self._held_moves.get(), 30)

    async def answer(self, index, **changes):
        call = await self.held_move()
        asked = call.request.post_data_json
        await call.fulfill(json=reply_with(asked["board"], index, asked["k"], **changes))
        await self.let_computer_move()

    async def play_computer(self, moves, place=type):
        """Plays X's moves, and has the computer choose O's."""
        await self.hold_moves()
        for turn, index in enumerate(moves):
            await (self.answer(index) if turn % 2 else place(self, index))
        await self.settle()

    async def play_both_sides(self, moves):
        for index in moves:
            await self.type(index)
            await self.settle()
