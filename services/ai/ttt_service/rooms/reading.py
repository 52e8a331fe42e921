"""A room, with the database's time at which it was read."""

import math
import time
from dataclasses import dataclass, field

from ttt_service.rooms.referee import Room


@dataclass(frozen=True)
class Reading:
    """This machine's clock only measures the time since, for its date may differ."""

    room: Room
    read_at: int
    _monotonic: float = field(default_factory=time.monotonic)

    @property
    def now(self) -> int:
        return self.read_at + int(1000 * (time.monotonic() - self._monotonic))

    @property
    def due(self) -> float:
        """The room's next deadline, by `time.monotonic`."""
        deadline = self.room.next_deadline
        return math.inf if deadline is None else self._monotonic + (deadline - self.read_at) / 1000

    def of(self, room: Room) -> "Reading":
        """What a change made at `read_at` gave."""
        return Reading(room, self.read_at, self._monotonic)
