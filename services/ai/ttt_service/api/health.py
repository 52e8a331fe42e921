"""Whether the service is up, and whether it can keep records."""

from importlib.metadata import version

from litestar import Controller, get, head
from litestar.di import NamedDependency

from ttt_service.api import cors
from ttt_service.api.openapi import documented
from ttt_service.storage import Storage
from ttt_shared.wire.general import SERVICE_NAME, Health

HEALTH = Health(SERVICE_NAME, version("ttt"))


class HealthController(Controller):
    tags = ("play",)
    response_headers = cors.HEADERS
    options = cors.options(["/health", "/ready"], "GET, HEAD", is_open=True)

    @get("/health", **documented())
    async def check_health(self) -> Health:
        """Say that this is ttt, touching no database."""
        return HEALTH

    @get("/ready", **documented("storage_unavailable"))
    async def check_ready(self, storage: NamedDependency[Storage]) -> Health:
        """Say whether storage is available."""
        await storage.check()
        return HEALTH

    @head("/health", include_in_schema=False)
    async def head_health(self) -> None: ...

    @head("/ready", include_in_schema=False)
    async def head_ready(self, storage: NamedDependency[Storage]) -> None:
        await storage.check()
