"""A game, as a file that other programs open."""

from collections.abc import Mapping, Sequence
from enum import auto

from ttt_shared.errors import InvalidGameError
from ttt_shared.game import Game, RowOne
from ttt_shared.game_files import psq, sgf
from ttt_shared.game_files.transcript import known_names
from ttt_shared.goal import EMPTY
from ttt_shared.position import Mark
from ttt_shared.terms import AnyCase


class FileFormat(AnyCase):
    """Each is its files' suffix too."""

    SGF = auto()
    PSQ = auto()


def save_game(
    game: Game,
    file_format: FileFormat,
    *,
    names: Mapping[Mark, str] | None = None,
    comments: Sequence[str | None] = (),
    row_1: RowOne = RowOne.TOP,
) -> str:
    """The text, to be saved as UTF-8. `comments` go with the moves, and only SGF holds them."""
    if game.positions[0].cells.strip(EMPTY):
        raise InvalidGameError("only a game from the empty board can be saved")
    if len(comments) > len(game.moves):
        raise InvalidGameError(f"there are {len(comments)} comments for {len(game.moves)} moves")
    names = known_names(names or {})
    if file_format is FileFormat.PSQ:
        return psq.write(game, names, row_1)
    return sgf.write(game, names, comments, row_1)
