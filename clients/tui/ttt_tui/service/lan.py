"""The addresses at which others on a home or school network might reach this machine."""

import socket
from ipaddress import ip_address

# Reserved for documentation (RFC 5737), so only the default route leads to it.
_BEYOND_THIS_NETWORK = ("192.0.2.1", 9)


def lan_addresses() -> list[str]:
    """The default route's comes first, and then the likeliest of the others."""
    import ifaddr  # slow to import, and seldom needed

    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    others = [each for each in found if isinstance(each, str)]  # an IPv6 address is a tuple
    # 172.16 to 172.31 most often belong to containers.
    others.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    ranked = dict.fromkeys([_default_route_address(), *others])
    return [each for each in ranked if each and _is_usable(each)]


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends no packet: the system only chooses a route for it."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_BEYOND_THIS_NETWORK)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _is_usable(text: str) -> bool:
    address = ip_address(text)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)
