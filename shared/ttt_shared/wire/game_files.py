"""Games as files, read and written for a client that has no Python."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from ttt_shared.game_files import MAX_NAME_LENGTH, FileFormat, RowOne
from ttt_shared.position import Mark
from ttt_shared.rules import Rules
from ttt_shared.shape import MAX_SIDE
from ttt_shared.wire.fields import Comment, Moves
from ttt_shared.wire.play import GameRequest, PositionReply

Names = Annotated[
    dict[Mark, str],
    Meta(description=f"Each player's, if known: one line, cut to {MAX_NAME_LENGTH} characters."),
]
RowOneAt = Annotated[RowOne, Meta(description="`bottom` mirrors the rows of SGF and PSQ.")]


class ReadGameRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    """A game as `text` that was pasted, or as a `file`."""

    text: str | UnsetType = UNSET
    file: Annotated[bytes, Meta(description="Its bytes, in base64.")] | UnsetType = UNSET
    rules: Annotated[Rules | None, Meta(description="In place of the game's own.")] = None
    likely_shape: Annotated[
        str | None, Meta(description="As in `9x9:5`: tried first, if the game names no board.")
    ] = None
    row_1: RowOneAt = RowOne.TOP


class ReadGameReply(PositionReply, kw_only=True):
    """The last position, and the game that led to it."""

    first: Mark
    moves: Moves
    names: Names
    notes: Annotated[list[str], Meta(description="What a reader should know of how it was read.")]


class WriteGameRequest(GameRequest, kw_only=True):
    """A game to save, finished or not."""

    format: FileFormat = FileFormat.SGF
    names: Names = {}
    comments: Annotated[
        list[Comment], Meta(max_length=MAX_SIDE**2, description="One for each move. SGF only.")
    ] = []
    row_1: RowOneAt = RowOne.TOP


class WriteGameReply(Struct):
    file_name: str
    text: Annotated[str, Meta(description="To be saved as UTF-8.")]
