"""Reads and writes game files for the page, with the code that the TUI calls directly.

That is done in the pool, because a large file would hold up every other request.
"""

from functools import partial
from typing import Annotated

from litestar import Controller, post
from msgspec import UNSET

from ttt_engine import Limit
from ttt_service import file_answers
from ttt_service.api import cors
from ttt_service.api.openapi import documented, example
from ttt_service.api.play import in_pool
from ttt_service.api.reading import StrictRequest
from ttt_service.errors import BadRequestError
from ttt_shared.game_files import MAX_FILE_BYTES
from ttt_shared.wire.game_files import (
    ReadGameReply,
    ReadGameRequest,
    WriteGameReply,
    WriteGameRequest,
)

_SECONDS = 10


class GameFilesController(Controller):
    path = "/v1/game"
    tags = ("play",)
    response_headers = cors.HEADERS
    request_max_body_size = 2 * MAX_FILE_BYTES  # with room for base64
    options = cors.options(["/read", "/write"], "POST", is_open=True)

    @post("/read", status_code=200, **documented("too_large", "busy"))
    async def read_game_file(
        self,
        request: StrictRequest,
        data: Annotated[
            ReadGameRequest, example(text="(;GM[4]SZ[15]RU[Renju]PB[Ann];B[hh];W[ig])")
        ],
    ) -> ReadGameReply:
        """Read a game: SGF, PSQ, PlayOK's text or a list of moves."""
        sources = [each for each in (data.text, data.file) if each is not UNSET]
        if len(sources) != 1:
            raise BadRequestError("give `text` or `file`, and not both")
        answer = partial(file_answers.read_game, sources[0], data)
        return await in_pool(request, answer, Limit.of_seconds(_SECONDS))

    @post("/write", status_code=200, **documented("too_large", "illegal_move", "busy"))
    async def write_game_file(
        self,
        request: StrictRequest,
        data: Annotated[
            WriteGameRequest, example(moves="h8 i7", width=15, height=15, k=5, names={"X": "Ann"})
        ],
    ) -> WriteGameReply:
        """Write a game as SGF or PSQ."""
        answer = partial(file_answers.write_game, data)
        return await in_pool(request, answer, Limit.of_seconds(_SECONDS))
