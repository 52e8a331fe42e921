"""Where a service is, and the name that its key and its games are filed under."""

import ipaddress
from typing import NamedTuple
from urllib.parse import urlsplit

BUILT_IN = "built-in"
_DEFAULT_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    url: str
    name: str
    is_loopback: bool

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Raises ValueError with the cause. Every spelling of one service gets the same name."""
        text = text.strip()
        if not text.isprintable() or " " in text:
            raise ValueError("it holds a space or a control character")
        parts = urlsplit(text if "://" in text else f"http://{text}")
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
            raise ValueError("write it as http://HOST:PORT or https://HOST")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("it cannot hold a user name, a password, a query or a fragment")
        try:
            port = parts.port
        except ValueError:
            raise ValueError("its port must be a number up to 65535") from None

        host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname
        place = f"[{host}]" if ":" in host else host
        if port not in (None, _DEFAULT_PORTS[parts.scheme]):
            place += f":{port}"
        path = parts.path.rstrip("/")
        return cls(
            f"{parts.scheme}://{parts.netloc}{path}",
            f"{parts.scheme}://{place}{path}",
            _is_loopback(host),
        )

    @classmethod
    def of_built_in(cls, port: int) -> "Address":
        return cls(f"http://127.0.0.1:{port}", BUILT_IN, is_loopback=True)


def service_name(name: str) -> str:
    return "the built-in service" if name == BUILT_IN else name


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
