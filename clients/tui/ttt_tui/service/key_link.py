"""The link that carries a key between a terminal and a phone.

The key comes after `#`, which a browser never sends, so it reaches no log.
"""

from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from ttt_shared.wire.records import KEY
from ttt_tui.service import lan
from ttt_tui.service.address import Address

_MARKER = "/#/key/"


@dataclass(frozen=True)
class KeyLink:
    address: Address
    key: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "KeyLink":
        """Raises ValueError with the cause, which never repeats the key."""
        url, marker, written = "".join(text.split()).partition(_MARKER)
        if not (marker and KEY.fullmatch(key := unquote(written.rstrip(".,;!)")))):
            raise ValueError(f"a key's link reads ADDRESS{_MARKER}KEY, and this one is not whole")
        return cls(Address.parse(url), key)

    def is_for(self, service: Address) -> bool:
        return self.address.name in {each.name for each in (service, *seen_from_outside(service))}

    def __str__(self) -> str:
        # A full stop at its end would be taken for the end of a sentence.
        return self.address.url + _MARKER + quote(self.key, safe="").replace(".", "%2E")


def seen_from_outside(service: Address) -> list[Address]:
    """Where another device might reach a service, the likeliest first."""
    if not service.is_loopback:
        return [service]
    parts = urlsplit(service.url)
    port = f":{parts.port}" if parts.port else ""
    return [Address.parse(f"{parts.scheme}://{ip}{port}{parts.path}") for ip in lan.lan_addresses()]
