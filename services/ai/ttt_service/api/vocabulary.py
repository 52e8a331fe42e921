"""The coach's words, for a client's help."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import QueryParameter

from ttt_service.api import cors
from ttt_service.api.openapi import documented
from ttt_shared.shape import MAX_SIDE, MIN_SIDE
from ttt_shared.vocabulary import vocabulary
from ttt_shared.wire.learning import VocabularyReply, VocabularyTerm

RunLength = Annotated[int, QueryParameter(ge=MIN_SIDE, le=MAX_SIDE, description="In a row to win.")]


class VocabularyController(Controller):
    path = "/v1"
    tags = ("play",)
    response_headers = cors.HEADERS
    options = cors.options(["/vocabulary"], "GET", is_open=True)

    @get("/vocabulary", **documented())
    async def list_terms(self, k: RunLength = 5) -> VocabularyReply:
        """Explain each theme that the coach's comments may have."""
        terms = vocabulary(k)
        return VocabularyReply(
            [VocabularyTerm(t.theme, t.name, t.meaning, list(t.diagram)) for t in terms]
        )
