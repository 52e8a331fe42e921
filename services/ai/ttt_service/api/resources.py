"""What the handlers of one app share."""

from dataclasses import dataclass

from ttt_service.api.access import WriteLimiter, owner_of
from ttt_service.api.reading import HttpRequest
from ttt_service.pool import SearchPool
from ttt_service.storage import Storage


@dataclass(frozen=True)
class Resources:
    pool: SearchPool
    storage: Storage
    limiter: WriteLimiter


def resources(request: HttpRequest) -> Resources:
    shared: Resources = request.app.state.resources
    return shared


def admit_writer(request: HttpRequest) -> str:
    """The caller as an owner of games, if they may write now."""
    owner = owner_of(request)
    resources(request).limiter.admit(request.client.host if request.client else "")
    return owner
