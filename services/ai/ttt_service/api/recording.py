"""Turns a game that a client sent into a record: replayed, checked and completed."""

from datetime import UTC, datetime
from uuid import uuid4

from ttt_service.errors import BadRequestError, UnfinishedGameError
from ttt_shared import Position
from ttt_shared.game import replay, result_for
from ttt_shared.shape import shape_of
from ttt_shared.wire.records import NewRecord, Record


def make_record(game: NewRecord) -> Record:
    shape = shape_of(game.width, game.height, game.k)
    last = replay(Position.empty(shape, game.first), game.moves)[-1]
    result = result_for(game.human, last)
    if result is None:
        raise UnfinishedGameError(
            f"the game is not over after its {len(game.moves)} moves: only finished games are kept"
        )
    return Record(
        id=game.id or uuid4(),
        played_at=_in_utc_milliseconds(game.played_at or datetime.now(UTC)),
        width=shape.width,
        height=shape.height,
        k=shape.k,
        difficulty=game.difficulty,
        first=game.first,
        human=game.human,
        moves=game.moves,
        assisted=game.assisted,
        result=result,
    )


def _in_utc_milliseconds(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC).replace(microsecond=moment.microsecond // 1000 * 1000)
    except OverflowError:
        raise BadRequestError("played_at must fall in the years 1 to 9999, in UTC") from None
