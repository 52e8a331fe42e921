"""Puts the service together."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide

from ttt_service.api import openapi, page, problems
from ttt_service.api.access import WriteLimiter
from ttt_service.api.game_files import GameFilesController
from ttt_service.api.games import IMPORTS_AT_ONCE, GamesController
from ttt_service.api.health import HealthController
from ttt_service.api.play import PlayController
from ttt_service.api.reading import MAX_BODY_BYTES, StrictRequest, check_query
from ttt_service.api.rooms import RoomsController
from ttt_service.api.study import StudyController
from ttt_service.api.vocabulary import VocabularyController
from ttt_service.pool import SearchPool, usable_cores
from ttt_service.puzzles import Puzzles
from ttt_service.rooms.presence import Presence
from ttt_service.rooms.waiting import Waiters
from ttt_service.settings import Settings
from ttt_service.storage import Storage
from ttt_service.study.examiner import Examiner
from ttt_service.study.ladders import LadderPuzzles


def create_app(settings: Settings) -> Litestar:
    pool = SearchPool(math.ceil(usable_cores() / settings.workers))
    storage, puzzles = Storage(settings.database), Puzzles(pool)
    examiner, ladders = Examiner(storage), LadderPuzzles(puzzles)

    @asynccontextmanager
    async def lifespan(_: Litestar) -> AsyncIterator[None]:
        storage.open_soon()
        try:
            yield
        finally:
            examiner.close()
            ladders.close()
            pool.close()
            await storage.close()

    api = Router(
        "/",
        route_handlers=[
            PlayController,
            VocabularyController,
            GameFilesController,
            GamesController,
            StudyController,
            RoomsController,
            HealthController,
        ],
        before_request=check_query,
        dependencies={"storage": Provide(lambda: storage, sync_to_thread=False)},
    )
    return Litestar(
        [api, page.router],
        state=State(
            {
                "pool": pool,
                "puzzles": puzzles,
                "ladders": ladders,
                "examiner": examiner,
                "waiters": Waiters(storage),
                "presence": Presence(storage),
                "limiter": WriteLimiter(settings.write_rate),
                "importing": asyncio.Semaphore(IMPORTS_AT_ONCE),
            }
        ),
        lifespan=[lifespan],
        exception_handlers={Exception: problems.respond},
        request_class=StrictRequest,
        request_max_body_size=MAX_BODY_BYTES,
        openapi_config=openapi.config(),
        logging_config=None,
    )
