"""One run of the program: the match on the board, and what each action does to it.

The full screen and line mode both drive this, and only show what it holds.
"""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from ttt_shared import Position, Shape
from ttt_shared.terms import Result
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.choices import Choices
from ttt_tui.game import Game
from ttt_tui.local.store import Store
from ttt_tui.match import Match, Setup
from ttt_tui.service.connection import Connection
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import History

DEFAULT_PAUSE = 0.4
_LAST_SEND_SECONDS = 2


@dataclass(frozen=True)
class _LeftBehind:
    """An unfinished game that a new one replaced, perhaps by a stray key."""

    match: Match
    preferences: Choices


class Sitting:
    def __init__(
        self,
        store: Store,
        connection: Connection,
        *,
        pause: float = DEFAULT_PAUSE,
        seed: int | None = None,
    ) -> None:
        self.store = store
        self.connection = connection
        self.history = History(connection, store)
        self.match = Match.first_of(Setup())
        self._pause = pause
        self._seed = seed
        self._keeps_unfinished = False
        self._left: _LeftBehind | None = None
        self._before_practice: Match | None = None
        self._hot_seat_results: dict[UUID, tuple[Shape, Result | None]] = {}

    @property
    def setup(self) -> Setup:
        """The player's own, even during practice."""
        return (self._before_practice or self.match).setup

    def begin(self, setup: Setup) -> None:
        """Start afresh. A game that is left unfinished is not kept."""
        self.match = Match.first_of(setup)

    def resume(self, flags: Choices) -> bool:
        """Carry on from the last sitting, and keep this one for the next. True if a game was on."""
        self._keeps_unfinished = True
        setup = flags.over(self.store.preferences.choices().over(Setup()))
        unfinished = self.store.games.take_unfinished(setup.first, flags.allow)
        self.match = unfinished or Match.first_of(setup)
        return unfinished is not None

    def new_game(self, choices: Choices | None = None) -> None:
        """`choices` were made on screen, so they are saved."""
        self.end_practice()
        old = self.match
        if not old.is_fresh and not old.position.is_over:
            self._left = _LeftBehind(old, self.store.preferences.choices())
        self.store.games.abandon(old.id)
        if choices:
            self.store.preferences.add(choices)
        self.match = old.rematch(choices.over(old.setup) if choices else old.setup)

    def play(self, index: int) -> None:
        self._change(self.match.play(index))
        if not self.match.is_practice:
            self._left = None

    async def let_computer_move(self) -> None:
        """The match may change meanwhile. The answer is then dropped."""
        asked, started = self.match, time.monotonic()
        try:
            client = await self.connection.client()
            move = await client.move(asked.position, asked.setup.difficulty, self._seed)
        except ServiceError as error:
            self.match = self.match.failed(asked.revision, str(error))
        else:
            await asyncio.sleep(self._pause - (time.monotonic() - started))
            self._change(self.match.answered(asked.revision, move))

    def retry(self) -> None:
        self.connection.look_again()
        self.match = self.match.retried()

    @property
    def can_bring_back(self) -> bool:
        return self._left is not None and not self.match.is_practice

    def undo(self) -> None:
        """Take back a move or, on a fresh board, bring back the game that was left."""
        if self._left and self.can_bring_back:
            self.store.preferences.replace(self._left.preferences)
            self._change(self._left.match.succeeding(self.match))
            self._left = None
        else:
            self._change(self.match.undone())

    async def analyse(self, position: Position, count_nodes: bool = False) -> AnalysisReply:
        client = await self.connection.client()
        return await client.analysis(position, count_nodes=count_nodes)

    def count_as_assisted(self) -> None:
        self._change(self.match.helped())

    def practise(self, game: Game) -> None:
        self._before_practice = self._before_practice or self.match
        self.match = Match.practice(game).succeeding(self.match)

    def end_practice(self) -> None:
        if self._before_practice:
            self.match = self._before_practice.succeeding(self.match)
            self._before_practice = None

    def score(self) -> Counter[Result]:
        """The counters for this board. In hot-seat, this sitting's results as X sees them."""
        shape = self.match.setup.shape
        if not self.match.is_hot_seat:
            return self.store.games.counters(shape)
        results = self._hot_seat_results.values()
        return Counter(result for board, result in results if result and board == shape)

    async def warm_up(self) -> None:
        """Find or start the service before it is needed. A failure shows when it is."""
        with suppress(ServiceError):
            await self.connection.client()

    async def send_games(self, seconds: float | None = None) -> None:
        """Try the outbox. Whatever cannot be sent now stays there for later."""
        with suppress(ServiceError, TimeoutError):
            async with asyncio.timeout(seconds):
                await self.history.send_waiting()

    async def close(self) -> None:
        if self.connection.is_open:
            await self.send_games(_LAST_SEND_SECONDS)
        await self.connection.close()
        self.store.close()

    def _change(self, match: Match) -> None:
        if match == self.match:
            return
        self.match = match
        if match.is_hot_seat:
            self._hot_seat_results[match.id] = (match.setup.shape, match.result)
        elif match.counts and match.is_fresh:
            self.store.games.abandon(match.id)
        elif match.counts and (match.result or self._keeps_unfinished):
            self.store.games.save(match, self.connection.account)
