"""The rules of a room: who may do what, and when. A room is a value, and this stores nothing."""

import unicodedata
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ttt_service.errors import (
    BadRequestError,
    NotSeatedError,
    NotYourTurnError,
    RoomFullError,
    StaleError,
    WrongPhaseError,
)
from ttt_shared import Mark, Position, Shape
from ttt_shared.game import square_named

SILENCE_MS = 58_000  # two waits, and some to spare
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_REORDERS_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


class Seat(Struct, frozen=True):
    owner: str  # the hash of its key
    name: str | None
    wins: int = 0
    wants_rematch: bool = False


class Receipt(Struct, frozen=True, array_like=True):
    """A call that went through, so that a repeat of it is known for one."""

    mark: Mark
    action: int | str  # a square, "resign" or "rematch"
    version: int


class Room(Struct, frozen=True, kw_only=True):
    """Each call gives the next room, or this very one if it changes nothing."""

    code: str
    shape: Shape
    seats: dict[Mark, Seat]
    version: int = 1
    first: Mark = Mark.X
    moves: tuple[int, ...] = ()
    resigned: Mark | None = None
    draws: int = 0
    began: int = 1  # the version at which this game began
    receipts: tuple[Receipt, ...] = ()  # of this game and the one before

    @property
    def position(self) -> Position:
        marks = {
            square: (self.first, self.first.other)[n % 2] for n, square in enumerate(self.moves)
        }
        cells = "".join([marks.get(square, ".") for square in range(self.shape.size)])
        return Position(self.shape, cells, self.first.other if len(self.moves) % 2 else self.first)

    @property
    def phase(self) -> str:
        if Mark.O not in self.seats:
            return "waiting"
        return "over" if self.resigned or self.position.is_over else "playing"

    def mark_of(self, owner: str | None) -> Mark | None:
        return next((mark for mark, seat in self.seats.items() if seat.owner == owner), None)

    def join(self, owner: str, name: str | None) -> "Room":
        if self.mark_of(owner):
            return self
        if Mark.O in self.seats:
            raise RoomFullError("both seats are taken: you can still watch")
        return self._next(seats=self.seats | {Mark.O: Seat(owner, name)})

    def play(self, owner: str, move: int | str, version: int) -> "Room":
        mark = self._seat_of(owner)
        square = move if isinstance(move, int) else square_named(self.shape, move)
        if (receipt := Receipt(mark, square, version)) in self.receipts:
            return self
        self._require("playing", "move")
        if version != self.version:
            raise self._stale(version)
        if (position := self.position).to_move is not mark:
            raise NotYourTurnError(f"it is {position.to_move}'s turn, and you are {mark}")
        after = position.play(square)
        room = self._next(receipt, moves=(*self.moves, square))
        return room._scored(after.outcome.winner) if after.is_over else room

    def resign(self, owner: str, version: int | None) -> "Room":
        mark = self._seat_of(owner)
        receipt = Receipt(mark, "resign", self.version if version is None else version)
        if self.resigned is mark or receipt in self.receipts:
            return self
        self._require("playing", "resignation")
        if not self.began <= receipt.version <= self.version:
            raise self._stale(receipt.version)
        return self._next(receipt, resigned=mark)._scored(mark.other)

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
            seat = replace(self.seats[mark], wants_rematch=True)
            return self._next(receipt, seats=self.seats | {mark: seat})
        kept = tuple(each for each in self.receipts if each.version >= self.began)
        return replace(self, receipts=kept)._next(
            receipt,
            seats={each: replace(seat, wants_rematch=False) for each, seat in self.seats.items()},
            first=self.first.other,
            moves=(),
            resigned=None,
            began=self.version + 1,
        )

    def _next(self, *receipt: Receipt, **changes: Any) -> "Room":
        return replace(self, version=self.version + 1, receipts=self.receipts + receipt, **changes)

    def _scored(self, winner: Mark | None) -> "Room":
        if winner is None:
            return replace(self, draws=self.draws + 1)
        seat = self.seats[winner]
        return replace(self, seats=self.seats | {winner: replace(seat, wins=seat.wins + 1)})

    def _seat_of(self, owner: str) -> Mark:
        if mark := self.mark_of(owner):
            return mark
        raise NotSeatedError("this key has no seat in the room: join it first")

    def _require(self, phase: str, action: str) -> None:
        if self.phase != phase:
            raise WrongPhaseError(
                f"a {action} needs the room to be {phase}, and it is {self.phase}"
            )

    def _stale(self, version: int) -> StaleError:
        return StaleError(f"the room is at version {self.version}, not {version}: read it again")


def read_name(name: str | None) -> str | None:
    for char in name or "":
        if (
            unicodedata.category(char) in _CONTROLS
            or unicodedata.bidirectional(char) in _REORDERS_TEXT
        ):
            raise BadRequestError(f"`name` holds a control character, {char!a}")
    return (name or "").strip() or None
