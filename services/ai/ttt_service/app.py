"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide

from ttt_service.api import openapi, page, problems
from ttt_service.api.access import WriteLimiter
from ttt_service.api.games import GamesController
from ttt_service.api.health import HealthController
from ttt_service.api.play import PlayController
from ttt_service.api.reading import MAX_BODY_BYTES, StrictRequest, check_query
from ttt_service.pool import SearchPool
from ttt_service.settings import Settings
from ttt_service.storage import Storage


def create_app(settings: Settings) -> Litestar:
    pool, storage = SearchPool(), Storage(settings.database)

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        storage.open_soon()
        try:
            yield
        finally:
            pool.close()
            await storage.close()

    api = Router(
        "/",
        route_handlers=[PlayController, GamesController, HealthController],
        before_request=check_query,
        dependencies={"storage": Provide(lambda: storage, sync_to_thread=False)},
    )
    return Litestar(
        [api, page.router],
        state=State({"pool": pool, "limiter": WriteLimiter(settings.write_rate)}),
        lifespan=[lifespan],
        exception_handlers={Exception: problems.respond},
        request_class=StrictRequest,
        request_max_body_size=MAX_BODY_BYTES,
        openapi_config=openapi.config(),
        logging_config=None,
    )
