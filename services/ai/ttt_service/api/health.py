"""Whether the service is up, and whether it can keep records."""

from importlib.metadata import version

from litestar import get, head

from ttt_service.api import cors
from ttt_service.api.contract import Contract
from ttt_service.api.reading import HttpRequest, NoQuery, read_query
from ttt_service.api.resources import resources
from ttt_shared.wire.general import SERVICE_NAME, Health

HEALTH = Health(SERVICE_NAME, version("ttt"))


@get("/health", contract=Contract(replies={200: Health}))
async def check_health(request: HttpRequest) -> Health:
    """Say that this is ttt, touching no database."""
    read_query(request, NoQuery)
    return HEALTH


@get("/ready", contract=Contract(replies={200: Health}, errors=("storage_unavailable",)))
async def check_ready(request: HttpRequest) -> Health:
    """Say whether storage is available."""
    read_query(request, NoQuery)
    await resources(request).storage.check()
    return HEALTH


@head("/health")
async def head_health() -> None: ...


@head("/ready")
async def head_ready(request: HttpRequest) -> None:
    await resources(request).storage.check()


ROUTES = [cors.open_to_pages(check_health, check_ready, head_health, head_ready)]
