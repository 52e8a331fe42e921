"""The room that the player last had a seat in, so that the play screen can offer the way back."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

import msgspec

from ttt_shared.wire.rooms import read_code
from ttt_tui.local.preferences import Preferences

_ROOMS_LAST = timedelta(days=7)


class LastRoom(msgspec.Struct, frozen=True):
    code: str
    url: str | None  # None for whichever service is chosen
    is_host: bool
    on_lan: bool
    is_over: bool  # or out of reach: either way, the play screen does not offer it
    seen_at: Annotated[datetime, msgspec.Meta(tz=True)]


def last_room(preferences: Preferences) -> LastRoom | None:
    """Asks no service, so the room may have gone since."""
    try:
        room = msgspec.json.decode(preferences.get("last_room") or "", type=LastRoom)
    except msgspec.DecodeError:
        return None
    return room if read_code(room.code) and datetime.now(UTC) - room.seen_at < _ROOMS_LAST else None


def set_last_room(preferences: Preferences, room: LastRoom | None) -> None:
    preferences.set("last_room", msgspec.json.encode(room).decode() if room else "")
