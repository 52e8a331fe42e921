"""The ways into a room, and how people write them."""

import re
import string
from dataclasses import dataclass

from ttt_shared import Rules, Shape
from ttt_shared.wire.rooms import MAX_CLOCK_SECONDS, MAX_INCREMENT, Clock, read_code
from ttt_tui.local.last_room import LastRoom
from ttt_tui.service.address import Address

LONGEST_LINK = 1_000  # with the words around it
_AROUND = string.punctuation + string.whitespace + "“”\u2018\u2019«»…。"  # a link in a sentence
_LINK = (
    r"(?P<url>\S*?)(?:\?\S*)?#(?P<code>[\w-]{6,7}\b|.*)"
    r"|(?P<path>\S*\w)/(?P<last>\w{6})(?![\w-]|[./]\w)"
)
_CLOCK = r"([0-9]{1,4}(?:\.[0-9]{1,4})?)\s*(?:\+\s*([0-9]{1,4}))?"


@dataclass(frozen=True)
class Host:
    name: str | None
    shape: Shape | None = None  # None reopens a room on any terms
    on_lan: bool = False
    rules: Rules = Rules.FREESTYLE
    clock: Clock | None = None
    code: str | None = None  # that of a room to go back to
    address: Address | None = None


@dataclass(frozen=True)
class Join:
    name: str | None
    code: str
    address: Address | None = None

    @classmethod
    def parse(cls, text: str, name: str | None = None) -> "Join":
        """From a code, or a link in a sentence. Raises ValueError with the cause."""
        if len(text) > LONGEST_LINK:
            raise ValueError(f"give only the link or the code: at most {LONGEST_LINK:,} characters")
        link = re.search(_LINK, text)
        url, written = (
            (link["url"] or link["path"], link["code"] or link["last"]) if link else ("", text)
        )
        if not (code := read_code((written or "").strip(_AROUND))):
            raise ValueError("give the whole link, or the room's code of six letters and digits")
        url = re.sub(r".*?(?=https?://)|^[^\w\[]+", "", url or "", count=1)
        return cls(name, code, Address.parse(url) if url else None)


def way_back(room: LastRoom) -> Host | Join:
    try:
        address = Address.parse(room.url) if room.url else None
    except ValueError:  # the stored text is damaged
        address = None
    if room.is_host:
        return Host(None, on_lan=room.on_lan, code=room.code, address=address)
    return Join(None, room.code, address)


def read_clock(text: str) -> Clock:
    """As in `5+3`. Raises ValueError with the cause."""
    if not (written := re.fullmatch(_CLOCK, text.strip())):
        raise ValueError("write minutes each, and the seconds that a move adds, as in 5+3")
    seconds, increment = round(float(written[1]) * 60), int(written[2] or 0)
    if not (1 <= seconds <= MAX_CLOCK_SECONDS and increment <= MAX_INCREMENT):
        raise ValueError(
            f"give from a second to {MAX_CLOCK_SECONDS // 60} minutes each, "
            f"and at most {MAX_INCREMENT} seconds a move"
        )
    return Clock(seconds, increment)
