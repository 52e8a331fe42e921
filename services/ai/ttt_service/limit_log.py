"""Tells whoever runs the service that a limit was reached, without a line for each request."""

import logging
import math
from time import monotonic

_QUIET_SECONDS = 600

_last_reached: dict[str, float] = {}

log = logging.getLogger(__name__)


def reached(message: str, *details: object) -> None:
    """Log it, unless the same `message` came in the last ten minutes, whatever its details."""
    now = monotonic()
    if now - _last_reached.get(message, -math.inf) > _QUIET_SECONDS:
        log.warning(f"A limit is reached: {message}", *details)
    _last_reached[message] = now
