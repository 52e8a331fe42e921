"""The routes of Study: progress, the next task, and a try at it."""

from datetime import UTC, date, datetime
from typing import Annotated

from litestar import Controller, get, post
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, QueryParameter, SkipValidation

from ttt_service.api.access import address_of, counts_as_write, needs_key, owner_of
from ttt_service.api.openapi import documented, example
from ttt_service.api.reading import MAY_BE_EMPTY, StrictRequest
from ttt_service.storage import Storage
from ttt_service.study.tutor import Tutor
from ttt_shared import Rules
from ttt_shared.wire.study import TODAY_NOTE, Progress, Task, TaskRequest, TryReply, TryRequest

OwnTutor = NamedDependency[SkipValidation[Tutor]]

_ERRORS = ("unauthorized", "storage_unavailable")
_TASK_ERRORS = (*_ERRORS, "rate_limited", "too_large", "not_found", "no_puzzle", "busy")


async def _own_tutor(request: StrictRequest, storage: NamedDependency[Storage]) -> Tutor:
    owner, state = owner_of(request), request.app.state
    records = await storage.study(owner)
    return Tutor(owner, address_of(request), records, state.pool, state.ladders, state.examiner)


class StudyController(Controller):
    path = "/v1"
    tags = ("study",)
    security = ({"key": []},)
    guards = (needs_key,)
    dependencies = {"tutor": Provide(_own_tutor)}  # noqa: RUF012

    @get("/progress", **documented(*_ERRORS))
    async def get_progress(
        self,
        tutor: OwnTutor,
        request: StrictRequest,
        rules: FromQuery[Rules] = Rules.FREESTYLE,
        today: Annotated[date | None, QueryParameter(description=TODAY_NOTE)] = None,
    ) -> Progress:
        """Give the rating, the lessons, what is due, and the next thing to do."""
        return await request.while_connected(tutor.progress(rules, _day(today)))

    @post(
        "/study/task",
        status_code=200,
        guards=[counts_as_write],
        opt=MAY_BE_EMPTY,
        **documented(*_TASK_ERRORS),
    )
    async def set_task(
        self,
        tutor: OwnTutor,
        request: StrictRequest,
        data: Annotated[TaskRequest, example(puzzle="ladder", shape="3x3:3")],
    ) -> Task:
        """Set a position to solve: a lesson's, a mistake of the player's own, or a puzzle."""
        return await request.while_connected(tutor.task(data, _day(data.today)))

    @post(
        "/study/try",
        status_code=200,
        guards=[counts_as_write],
        **documented(*_TASK_ERRORS, "illegal_move"),
    )
    async def judge_task(
        self,
        tutor: OwnTutor,
        request: StrictRequest,
        data: Annotated[TryRequest, example(task="puzzle/3x3:3/freestyle/win/2/1", moves=[])],
    ) -> TryReply:
        """Judge a try at a task. Its first result is recorded, so it is safe to retry."""
        return await request.while_connected(tutor.judge(data, _day(data.today)))


def _day(today: date | None) -> date:
    return today or datetime.now(UTC).date()
