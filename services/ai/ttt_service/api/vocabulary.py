"""The coach's words, for a client's help."""

from typing import Annotated

from litestar import Controller, get
from litestar.params import QueryParameter

from ttt_service.api import cors
from ttt_service.api.openapi import documented
from ttt_shared.rules import Rules, rules_for, rules_meaning, rules_name, rules_on
from ttt_shared.shape import MAX_SIDE, MIN_SIDE, Shape
from ttt_shared.swap2 import MEANING, PROMPTS, allows_swap2
from ttt_shared.vocabulary import vocabulary
from ttt_shared.wire.learning import RulesChoice, Swap2Words, VocabularyReply, VocabularyTerm

RunLength = Annotated[int, QueryParameter(ge=MIN_SIDE, le=MAX_SIDE, description="In a row to win.")]
Side = Annotated[int, QueryParameter(ge=MIN_SIDE, le=MAX_SIDE, description="Squares along it.")]
RuleSet = Annotated[Rules, QueryParameter(description="The rules that the terms are for.")]


class VocabularyController(Controller):
    path = "/v1"
    tags = ("play",)
    response_headers = cors.HEADERS
    options = cors.options(["/vocabulary"], "GET", is_open=True)

    @get("/vocabulary", **documented())
    async def list_terms(
        self,
        k: RunLength = 5,
        rules: RuleSet = Rules.FREESTYLE,
        width: Side = MAX_SIDE,
        height: Side = MAX_SIDE,
    ) -> VocabularyReply:
        """Explain each theme that the coach's comments may have, and the rules to choose from."""
        shape = Shape(width, height, k)
        rules = rules_on(shape, rules)
        return VocabularyReply(
            [
                VocabularyTerm(term.theme, term.name, term.meaning, list(term.diagram))
                for term in vocabulary(k, rules)
            ],
            [RulesChoice(r, rules_name(r, k), rules_meaning(r, k)) for r in rules_for(shape)],
            Swap2Words(MEANING, list(PROMPTS)) if allows_swap2(shape, rules) else None,
        )
