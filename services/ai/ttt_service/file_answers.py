"""Game files, put as the API's replies. These run in a search process, as `answers` does."""

from ttt_engine import Limit
from ttt_service.answers import game_of, position_fields
from ttt_service.errors import BadRequestError, UnplayableError
from ttt_shared import IllegalMoveError, RulesError, Shape
from ttt_shared.game_files import load_game, save_game
from ttt_shared.wire.game_files import (
    ReadGameReply,
    ReadGameRequest,
    WriteGameReply,
    WriteGameRequest,
)


def read_game(source: str | bytes, asked: ReadGameRequest, _: Limit) -> ReadGameReply:
    try:
        likely = Shape.parse(asked.likely_shape) if asked.likely_shape else None
        saved = load_game(source, likely=likely, rules=asked.rules, row_1=asked.row_1)
    except RulesError as error:
        raise BadRequestError(str(error)) from None
    return ReadGameReply(
        **position_fields(saved.game.position),
        first=saved.game.first,
        moves=list(saved.game.moves),
        names=dict(saved.names),
        notes=list(saved.notes),
    )


def write_game(asked: WriteGameRequest, _: Limit) -> WriteGameReply:
    try:
        game = game_of(asked)
        text = save_game(
            game, asked.format, names=asked.names, comments=asked.comments, row_1=asked.row_1
        )
    except IllegalMoveError as error:
        raise UnplayableError(str(error)) from None
    except RulesError as error:
        raise BadRequestError(str(error)) from None
    return WriteGameReply(f"ttt-{game.shape.width}x{game.shape.height}.{asked.format}", text)
