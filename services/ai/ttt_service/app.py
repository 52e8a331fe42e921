"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar
from litestar.datastructures import State

from ttt_service.api import games, health, openapi, page, play, problems, transfer
from ttt_service.api.access import WriteLimiter
from ttt_service.api.reading import MAX_BODY_BYTES
from ttt_service.api.resources import Resources
from ttt_service.pool import SearchPool
from ttt_service.settings import Settings
from ttt_service.storage import Storage


def create_app(settings: Settings) -> Litestar:
    resources = Resources(
        SearchPool(), Storage(settings.database), WriteLimiter(settings.write_rate)
    )

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        resources.storage.open_soon()
        try:
            yield
        finally:
            resources.pool.close()
            await resources.storage.close()

    return Litestar(
        [
            route
            for module in (play, games, transfer, health, openapi, page)
            for route in module.ROUTES
        ],
        state=State({"resources": resources}),
        lifespan=[lifespan],
        exception_handlers={Exception: problems.respond},
        request_max_body_size=MAX_BODY_BYTES,
        openapi_config=None,  # see api.openapi
        logging_config=None,
    )
