"""The rules of a room: who may do what, and when.

A room is a value. This stores nothing and reads no clock: `now` is passed in, in milliseconds.
"""

from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ttt_service.errors import (
    NoMoreOffersError,
    NotSeatedError,
    NotYourTurnError,
    RoomFullError,
    StaleError,
    TermsNotAcceptedError,
    WrongPhaseError,
)
from ttt_service.rooms.words import EndedBy, terms_of
from ttt_shared import Mark, Position, Rules, Shape
from ttt_shared.game import square_named
from ttt_shared.game_files import legal_square
from ttt_shared.wire.rooms import GAMES_KEPT, Clock

SILENCE_MS = 58_000  # two waits, and some to spare
RELOAD_MS = 3_500  # a player who is back this soon never left
OFFERS_A_GAME = 3


class Seat(Struct, frozen=True):
    owner: str  # the hash of its key
    name: str | None
    wins: int = 0
    wants_rematch: bool = False
    time_left_ms: int | None = None  # as its clock last stopped
    offers_draw: bool = False
    offers_made: int = 0  # in this game
    has_offered: bool = False  # since its last move
    is_present: bool = True
    seen_at: int = 0
    left_at: int | None = None

    @property
    def absent_at(self) -> int:
        """Unless the player is heard from before then."""
        return self.seen_at + SILENCE_MS if self.left_at is None else self.left_at + RELOAD_MS


class Receipt(Struct, frozen=True, array_like=True):
    """A call that went through, so that a repeat of it is known for one."""

    mark: Mark
    action: int | str  # a square, "resign", "draw", "decline" or "rematch"
    version: int


class GameResult(NamedTuple):
    won_by: Mark | None
    ended_by: EndedBy


class FinishedGame(Struct, frozen=True):
    first: Mark
    moves: tuple[int, ...]
    result: GameResult


class Room(Struct, frozen=True, kw_only=True, dict=True):
    """Each call gives the next room, or this very one if it changes nothing.

    Call `at` first: the others take it that no flag has fallen unnoticed.
    """

    code: str
    shape: Shape
    rules: Rules = Rules.FREESTYLE
    clock: Clock | None = None
    seats: dict[Mark, Seat]
    version: int = 1
    draws: int = 0
    earlier: tuple[FinishedGame, ...] = ()
    receipts: tuple[Receipt, ...] = ()  # of this game and the one before

    # The game on the board.
    first: Mark = Mark.X
    moves: tuple[int, ...] = ()
    resigned: Mark | None = None
    out_of_time: Mark | None = None
    is_agreed_drawn: bool = False
    turn_began_at: int | None = None  # None while no clock runs
    began: int = 1  # the version at which it began
    changed: int = 0  # the version at which it last changed

    @classmethod
    def new(
        cls, code: str, shape: Shape, rules: Rules, clock: Clock | None, host: Seat, now: int
    ) -> "Room":
        seats = {Mark.X: _for_a_new_game(replace(host, seen_at=now), clock)}
        return cls(code=code, shape=shape, rules=rules, clock=clock, seats=seats, changed=1)

    @cached_property
    def position(self) -> Position:
        marks = {
            square: (self.first, self.first.other)[n % 2] for n, square in enumerate(self.moves)
        }
        cells = "".join([marks.get(square, ".") for square in range(self.shape.size)])
        return Position(self.shape, cells, self._to_move, self.rules)

    @property
    def result(self) -> GameResult | None:
        if self.resigned:
            return GameResult(self.resigned.other, EndedBy.RESIGNATION)
        if self.out_of_time:
            return GameResult(self.out_of_time.other, EndedBy.TIME)
        if self.is_agreed_drawn:
            return GameResult(None, EndedBy.AGREEMENT)
        if winner := self.position.outcome.winner:
            return GameResult(winner, EndedBy.LINE)
        return GameResult(None, EndedBy.FULL_BOARD) if self.position.is_over else None

    @property
    def phase(self) -> str:
        if Mark.O not in self.seats:
            return "waiting"
        return "over" if self.result else "playing"

    @property
    def finished_games(self) -> dict[int, FinishedGame]:
        """Those that are kept, by their numbers in the match."""
        games = self.earlier
        if result := self.result:
            games = (*games, FinishedGame(self.first, self.moves, result))[-GAMES_KEPT:]
        count = self.draws + sum(seat.wins for seat in self.seats.values())
        return dict(enumerate(games, start=count - len(games) + 1))

    def mark_of(self, owner: str | None) -> Mark | None:
        return next((mark for mark, seat in self.seats.items() if seat.owner == owner), None)

    # Time

    @property
    def clock_runs_for(self) -> Mark | None:
        return None if self.turn_began_at is None else self._to_move

    def time_left_ms(self, mark: Mark, now: int) -> int | None:
        left = self.seats[mark].time_left_ms
        if left is None or self.turn_began_at is None or mark is not self._to_move:
            return left
        return max(0, left - max(0, now - self.turn_began_at))

    @property
    def next_deadline(self) -> int | None:
        """The first time at which `at` gives another room."""
        deadlines = [seat.absent_at for seat in self.seats.values() if seat.is_present]
        if self.turn_began_at is not None:
            deadlines.append(self.turn_began_at + (self.seats[self._to_move].time_left_ms or 0))
        return min(deadlines, default=None)

    def at(self, now: int) -> "Room":
        """The room after what time alone does: a flag falls, or a player is missed."""
        room = self
        if (mark := self.clock_runs_for) and self.time_left_ms(mark, now) == 0:
            room = room._stop_clock(now)._next_in_game(out_of_time=mark)
        for mark, seat in self.seats.items():
            if seat.is_present and now >= seat.absent_at:
                room = room._with(mark, is_present=False, left_at=None)._next()
        return room

    # Seats

    def join(self, owner: str, name: str | None, now: int, *, accepts_terms: bool) -> "Room":
        if self.mark_of(owner):
            return self
        if not accepts_terms and (self.clock or self.rules is not Rules.FREESTYLE):
            raise TermsNotAcceptedError(
                f"this room plays {terms_of(self.shape, self.rules, self.clock)}: open its link "
                "in a browser, or join with a newer client, which sends `accepts_terms`"
            )
        if Mark.O in self.seats:
            raise RoomFullError("both seats are taken: you can still watch")
        guest = _for_a_new_game(Seat(owner, name, seen_at=now), self.clock)
        return self._next_in_game(seats=self.seats | {Mark.O: guest})

    def rename(self, owner: str, name: str | None) -> "Room":
        mark = self._seat_of(owner)
        return self if self.seats[mark].name == name else self._with(mark, name=name)._next()

    def arrive(self, mark: Mark, now: int) -> "Room":
        if self.seats[mark].is_present and self.seats[mark].left_at is None:
            return self
        return self._with(mark, is_present=True, seen_at=now, left_at=None)._next()

    def leave(self, owner: str, now: int) -> "Room":
        """The new version wakes the player's other tabs, whose next call takes this back."""
        mark = self._seat_of(owner)
        if not self.seats[mark].is_present or self.seats[mark].left_at is not None:
            return self
        return self._with(mark, left_at=now)._next()

    # The game

    def play(self, owner: str, move: int | str, version: int, now: int) -> "Room":
        mark = self._seat_of(owner)
        square = move if isinstance(move, int) else square_named(self.shape, move)
        if (receipt := Receipt(mark, square, version)) in self.receipts:
            return self
        self._require("playing", "move")
        if not self.changed <= version <= self.version:
            raise self._stale(version)
        if self._to_move is not mark:
            raise NotYourTurnError(f"it is {self._to_move}'s turn, and you are {mark}")
        legal_square(self.position, move)  # which refuses any other
        room = self._stop_clock(now, adds_increment=True)
        room = room._with(mark, has_offered=False)._with(mark.other, offers_draw=False)
        return room._next_in_game(
            receipt, moves=(*self.moves, square), turn_began_at=now if self.clock else None
        )

    def resign(self, owner: str, version: int | None, now: int) -> "Room":
        receipt = self._receipt(owner, "resign", version)
        if self.resigned is receipt.mark or not self._is_in_time(receipt, "resignation"):
            return self
        return self._stop_clock(now)._next_in_game(receipt, resigned=receipt.mark)

    def may_offer_draw(self, mark: Mark) -> bool:
        seat = self.seats[mark]
        is_spent = seat.offers_draw or seat.has_offered or seat.offers_made >= OFFERS_A_GAME
        return self.phase == "playing" and not is_spent

    def would_offer_again(self, owner: str) -> bool:
        """Whether `draw` would be neither an acceptance nor the player's first offer."""
        is_open = any(seat.offers_draw for seat in self.seats.values())
        has_offered = self.seats[self._seat_of(owner)].offers_made > 0
        return has_offered and not is_open and self.phase == "playing"

    def draw(self, owner: str, version: int | None, now: int) -> "Room":
        receipt = self._receipt(owner, "draw", version)
        mark, seat = receipt.mark, self.seats[receipt.mark]
        if self.is_agreed_drawn or seat.offers_draw or not self._is_in_time(receipt, "draw"):
            return self
        if self.seats[mark.other].offers_draw:
            return self._stop_clock(now)._next_in_game(receipt, is_agreed_drawn=True)
        if seat.offers_made >= OFFERS_A_GAME:
            raise NoMoreOffersError(f"you have offered a draw {OFFERS_A_GAME} times in this game")
        if seat.has_offered:
            raise NoMoreOffersError("you have just offered a draw: make a move before another")
        room = self._with(
            mark, offers_draw=True, has_offered=True, offers_made=seat.offers_made + 1
        )
        return room._next(receipt)

    def decline(self, owner: str, version: int | None) -> "Room":
        receipt = self._receipt(owner, "decline", version)
        other = receipt.mark.other
        if not self._is_in_time(receipt, "refusal of a draw") or not self.seats[other].offers_draw:
            return self
        return self._with(other, offers_draw=False)._next(receipt)

    def rematch(self, owner: str, version: int | None) -> "Room":
        mark = self._seat_of(owner)
        if version is None:
            own = [each.action for each in self.receipts if each.mark is mark]
            began_this_game = own[-1:] == ["rematch"] and self.phase == "playing"
        else:
            began_this_game = self.began > max(version, 1)
        if began_this_game or self.seats[mark].wants_rematch:
            return self
        self._require("over", "rematch")
        if version is not None and version > self.version:
            raise self._stale(version)
        receipt = Receipt(mark, "rematch", self.version)
        if not self.seats[mark.other].wants_rematch:
            return self._with(mark, wants_rematch=True)._next(receipt)
        kept = tuple(each for each in self.receipts if each.version >= self.began)
        return replace(self, receipts=kept)._next_in_game(
            receipt,
            seats={each: _for_a_new_game(seat, self.clock) for each, seat in self.seats.items()},
            earlier=tuple(self.finished_games.values()),
            first=self.first.other,
            moves=(),
            resigned=None,
            out_of_time=None,
            is_agreed_drawn=False,
            began=self.version + 1,
        )

    @property
    def _to_move(self) -> Mark:
        return self.first.other if len(self.moves) % 2 else self.first

    def _with(self, mark: Mark, **changes: Any) -> "Room":
        return replace(self, seats=self.seats | {mark: replace(self.seats[mark], **changes)})

    def _next(self, *receipt: Receipt, **changes: Any) -> "Room":
        return replace(self, version=self.version + 1, receipts=self.receipts + receipt, **changes)

    def _next_in_game(self, *receipt: Receipt, **changes: Any) -> "Room":
        """`_next`, for a change to the game itself. If that ends it, it is scored."""
        room = self._next(*receipt, changed=self.version + 1, **changes)
        if not (result := room.result):
            return room
        seats = {
            mark: replace(seat, wins=seat.wins + (mark is result.won_by), offers_draw=False)
            for mark, seat in room.seats.items()
        }
        draws = room.draws + (result.won_by is None)
        return replace(room, seats=seats, draws=draws, turn_began_at=None)

    def _stop_clock(self, now: int, *, adds_increment: bool = False) -> "Room":
        if not (self.clock and (mark := self.clock_runs_for)):
            return self
        added = 1000 * self.clock.increment if adds_increment else 0
        room = self._with(mark, time_left_ms=(self.time_left_ms(mark, now) or 0) + added)
        return replace(room, turn_began_at=None)

    def _seat_of(self, owner: str) -> Mark:
        if mark := self.mark_of(owner):
            return mark
        raise NotSeatedError("this key has no seat in the room: join it first")

    def _receipt(self, owner: str, action: str, version: int | None) -> Receipt:
        return Receipt(self._seat_of(owner), action, self.version if version is None else version)

    def _is_in_time(self, receipt: Receipt, action: str) -> bool:
        """False for a repeat, and for a call that crossed with the end of its game."""
        crossed_the_end = self.phase == "over" and self.began <= receipt.version < self.changed
        if receipt in self.receipts or crossed_the_end:
            return False
        self._require("playing", action)
        if not self.began <= receipt.version <= self.version:
            raise self._stale(receipt.version)
        return True

    def _require(self, phase: str, action: str) -> None:
        if self.phase != phase:
            raise WrongPhaseError(
                f"a {action} needs the room to be {phase}, and it is {self.phase}"
            )

    def _stale(self, version: int) -> StaleError:
        return StaleError(f"the room is at version {self.version}, not {version}: read it again")


def _for_a_new_game(seat: Seat, clock: Clock | None) -> Seat:
    time_left_ms = 1000 * clock.seconds if clock else None
    return replace(
        seat, wants_rematch=False, time_left_ms=time_left_ms, offers_made=0, has_offered=False
    )
