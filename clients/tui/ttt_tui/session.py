"""One run of the program: the match on the board, what each action does, and the calls that follow.

The full screen and line mode both drive this, and only show what it holds.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from ttt_shared import Mark, Position, Rules
from ttt_shared.game import Game, RowOne
from ttt_shared.terms import LEVELS, Result
from ttt_shared.wire.fields import DEFAULT_TIME_MS
from ttt_shared.wire.play import AnalysisReply, ReviewReply
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import Advice, Computer, Match, Phase, Setup
from ttt_tui.service.connection import Connection
from ttt_tui.service.errors import ServiceError

if TYPE_CHECKING:
    from ttt_tui.service.client import Client
    from ttt_tui.service.history import History

DEFAULT_PAUSE = 0.4
REVIEW_MS = 4_000
SEND_SECONDS = 2  # the longest that a player waits for the outbox
_STREAK = 3  # wins or losses running, after which another level is offered


class Listener:
    """Whoever shows the session. This one shows nothing; `PlayScreen` puts itself in its place."""

    def session_changed(self) -> None: ...

    def session_says(self, message: str) -> None: ...

    def session_started(self, task: asyncio.Task[None]) -> None: ...


class _LeftBehind(NamedTuple):
    """An unfinished game that a new one replaced, perhaps by a stray key."""

    match: Match
    preferences: Choices


class Session:
    def __init__(
        self,
        store: Store,
        connection: Connection,
        *,
        pause: float = DEFAULT_PAUSE,
        seed: int | None = None,
        row_1: RowOne = RowOne.TOP,
    ) -> None:
        self.row_1 = row_1
        self.store = store
        self.connection = connection
        self.match = Match.new(Setup())
        self.score: Counter[Result] = Counter()  # for this board; in hot-seat, as X sees it
        self.levels = list(LEVELS)  # those that the service plays
        self.offered_level: int | None = None
        self.listener = Listener()
        self._pause = pause
        self._seed = seed
        self._keeps_unfinished = False
        self._left: _LeftBehind | None = None
        self._before_practice: Match | None = None
        self._hot_seat_results: dict[UUID, tuple[Setup, Result | None]] = {}
        self._request: asyncio.Task[None] | None = None  # about the position on the board

    @cached_property
    def history(self) -> "History":
        from ttt_tui.service.history import History  # kept out of the first frame

        return History(self.connection, self.store)

    @property
    def setup(self) -> Setup:
        """The setup that the player chose, even while a practice game is on the board."""
        return (self._before_practice or self.match).setup

    @property
    def is_row_1_at_bottom(self) -> bool:
        return self.row_1 is RowOne.BOTTOM

    @property
    def game_left(self) -> Match | None:
        """The one that can be brought back."""
        return self._left.match if self._left and not self.match.is_practice else None

    def next_level(self, direction: int) -> int | None:
        beyond = [level for level in self.levels if (level - self.setup.level) * direction > 0]
        return beyond[0 if direction > 0 else -1] if beyond else None

    def begin(self, setup: Setup) -> None:
        """Start afresh. A game that is left unfinished is not kept."""
        self._change(Match.new(setup).succeeding(self.match))

    def resume(self, flags: Choices) -> bool:
        """Carry on from the last session, and keep this one for the next. True if a game was on."""
        self._keeps_unfinished = True
        setup = flags.over(self.store.preferences.choices().over(Setup()))
        unfinished = self.store.games.take_unfinished(setup, flags.allow)
        self.match = unfinished or Match.new(setup)
        self._count()
        return unfinished is not None

    def wake(self) -> None:
        """Start the calls that a resumed game needs. Call it after the first frame."""
        self._start_what_is_due()
        self.upload_games()
        self.listener.session_changed()

    def new_game(self, choices: Choices | None = None) -> None:
        """`choices` were made on screen, so they are saved."""
        old, self._before_practice = self._before_practice or self.match, None
        if not old.is_fresh and not old.is_over:
            self._left = _LeftBehind(old, self.store.preferences.choices())
        if not old.is_lost_by_leaving:  # that one stays stored until it is let go
            self.store.games.abandon(old.id)
        if choices:
            self.store.preferences.add(choices)
        setup = choices.over(old.setup) if choices else old.setup
        self._change(old.rematch(setup).succeeding(self.match))

    def play(self, index: int) -> None:
        match = self.match.play(index)
        if not match.is_practice and self._let_go():
            self._count()
            self.upload_games()
        self._change(match)

    def take_side(self, marks: Mark) -> None:
        self._change(self.match.with_side_taken(marks))

    def resign(self) -> None:
        self._change(self.match.resigned())

    def turn_board_over(self) -> None:
        self.row_1 = RowOne.TOP if self.is_row_1_at_bottom else RowOne.BOTTOM
        self.store.preferences.set("row_1", self.row_1)

    def retry(self) -> None:
        self.connection.look_again()
        self._change(self.match.retried())

    def undo(self) -> None:
        """Take back a move or, on a fresh board, bring back the game that was left."""
        if self._left and self.game_left:
            left, self._left = self._left, None
            self.store.preferences.replace(left.preferences)
            self._change(left.match.succeeding(self.match))
        else:
            self._change(self.match.undone())

    def ask_for_hint(self) -> None:
        self._change(self.match.advised(self.match.advice._replace(shows_hint=True)))

    def toggle_values(self) -> None:
        advice = self.match.advice
        self._change(self.match.advised(advice._replace(shows_values=not advice.shows_values)))

    def count_as_assisted(self) -> None:
        self._change(self.match.helped())

    def practise(self, game: Game) -> None:
        self._before_practice = self._before_practice or self.match
        self._change(Match.practice(game).succeeding(self.match))

    def end_practice(self) -> None:
        if own := self._before_practice:
            self._before_practice = None
            self._change(own.succeeding(self.match))

    def reset_score(self) -> None:
        self.store.games.reset_counters(self.match.setup.shape, self.match.setup.rules)
        self._count()
        self.listener.session_changed()

    def upload_games(self) -> None:
        """Have the service ready before it is needed, and give it any games that wait."""
        if self.match.has_computer:
            self._start(self._upload_games())

    async def until_answered(self) -> None:
        while self._request and not self._request.done():
            await self._request

    async def analyse(
        self, position: Position, time_ms: int = DEFAULT_TIME_MS, you: Mark | None = None
    ) -> AnalysisReply:
        return await (await self.connection.client()).analysis(position, time_ms, you)

    async def review(self, game: Game, you: Mark | None = None) -> ReviewReply:
        return await (await self.connection.client()).review(game, REVIEW_MS, you)

    async def send_games(self, seconds: float | None = None) -> None:
        """Try the outbox. Whatever cannot be sent now stays there for later."""
        with suppress(ServiceError, TimeoutError):
            async with asyncio.timeout(seconds):
                await self.history.send_waiting()

    async def close(self) -> None:
        if self._request:
            self._request.cancel()
        self._let_go()
        if self.connection.is_open:
            await self.send_games(SEND_SECONDS)
        await self.connection.close()
        self.store.close()

    def _let_go(self) -> bool:
        """The game that was left can no longer be brought back. True if that resigns it."""
        left, self._left = self._left, None
        if not (left and left.match.is_lost_by_leaving):
            return False
        self._keep(left.match.resigned())
        return True

    def _change(self, match: Match) -> None:
        """Every new match passes through here: it is kept, acted on and shown."""
        old, self.match = self.match, match
        if _kept_of(match) != _kept_of(old):
            self._keep(match)
            if match.id != old.id or match.result != old.result:
                self._count()
                self.upload_games()
        if match.revision != old.revision and self._request:
            self._request.cancel()
            self._request = None
        self._start_what_is_due()
        self.listener.session_changed()

    def _start_what_is_due(self) -> None:
        match, player = self.match, self.match.player_to_move
        if self._request and not self._request.done():
            return
        if match.phase is Phase.THINKING and isinstance(player, Computer):
            self._request = self._start(self._ask_for_move(match, player))
        elif match.wants_advice and match.advice.analysis is None:
            self._request = self._start(self._ask_for_advice(match))

    async def _ask_for_move(self, asked: Match, computer: Computer) -> None:
        started = time.monotonic()
        try:
            client = await self.connection.client()
            if await self._fit_level_to(client):
                return
            answered = await self._answer(client, asked, computer)
        except ServiceError as error:
            self._change(self.match.failed(asked.revision, str(error)))
        else:
            await asyncio.sleep(self._pause - (time.monotonic() - started))
            self._request = None  # or `_change` would cancel this task
            self._change(answered(self.match))

    async def _answer(
        self, client: "Client", asked: Match, computer: Computer
    ) -> Callable[[Match], Match]:
        """The computer's move, or its step of swap2, as a change to the match."""
        if asked.is_in_opening:
            step = await client.swap2(asked.position, self._seed)
            return lambda match: match.stepped(asked.revision, step)
        move = await client.move(asked.position, computer.strength, self._seed)
        return lambda match: match.answered(asked.revision, move)

    async def _fit_level_to(self, client: "Client") -> bool:
        """Move a new match to a level that the service has. True if it had to be moved."""
        setup = self.match.setup
        if not setup.has_levels or self.match.swap2 or setup.rules is not Rules.FREESTYLE:
            return False  # a service that has those has every level
        self.levels = await client.compatibility.levels()
        level = await client.compatibility.playable_level(setup.level)
        has_begun = len(self.match.game.moves) > 1
        if level == setup.level or has_begun:
            return False
        self._request = None  # or `_change` would cancel this task
        self.listener.session_says(
            f"The service is too old for level {setup.level}, so this game is at level {level}."
        )
        self._change(self.match.at_level(level))
        return True

    async def _ask_for_advice(self, asked: Match) -> None:
        try:
            analysis = await self.analyse(asked.position, you=asked.you)
        except ServiceError as error:
            if self.match.wants_advice:
                self.listener.session_says(f"Hints and values are unavailable. {error}")
            self._change(self.match.advised(Advice()))
        else:
            self._change(self.match.advised(self.match.advice._replace(analysis=analysis)))

    async def _upload_games(self) -> None:
        with suppress(ServiceError):  # a failure shows when the service is needed
            await self.connection.client()
        self.listener.session_changed()
        await self.send_games()

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self.listener.session_started(task)
        return task

    def _keep(self, match: Match) -> None:
        if not match.has_computer:
            self._hot_seat_results[match.id] = (match.setup, match.result)
        elif match.counts and match.is_fresh:
            self.store.games.abandon(match.id)
        elif match.counts and (match.result or self._keeps_unfinished):
            self.store.games.save(match, self.connection.account)

    def _level_earned(self) -> int | None:
        """The next level up after a run of wins, or the next down after a run of losses."""
        setup, result = self.match.setup, self.match.result
        if not (self.match.counts and result in (Result.WON, Result.LOST)):
            return None
        latest = self.store.games.last_results(setup.shape, setup.rules, _STREAK)
        if latest != [(setup.level, result)] * _STREAK:
            return None
        return self.next_level(1 if result is Result.WON else -1)

    def _count(self) -> None:
        board = self.match.setup.shape, self.match.setup.rules
        self.offered_level = self._level_earned()
        if self.match.has_computer:
            self.score = self.store.games.counters(*board)
        else:
            self.score = Counter(
                result
                for setup, result in self._hot_seat_results.values()
                if result and (setup.shape, setup.rules) == board
            )


def _kept_of(match: Match) -> tuple[object, ...]:
    return match.id, match.game, match.assisted, match.has_resigned
