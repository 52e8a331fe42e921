"""Files that the player asks for by name."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ttt_shared import Mark, RulesError
from ttt_shared.game import Game
from ttt_shared.game_files import FileFormat, RowOne, save_game
from ttt_shared.wire.play import ReviewReply
from ttt_tui.text import printable


class SaveError(ValueError):
    """The message names the file and the cause, and is safe to show."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """An earlier file is replaced only by a whole new one."""
    if path.exists() and not path.is_file():  # a device or a pipe
        with path.open("wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".ttt-draft-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def game_file(name: str) -> Path:
    """Raises ValueError unless the name says which format it is to have."""
    path = Path(os.path.expanduser(name.strip()))  # noqa: PTH111
    if path.suffix[1:].lower() not in list(FileFormat):
        raise ValueError("the name must end in .sgf or .psq")
    return path


def write_game_file(
    path: Path, game: Game, names: Mapping[Mark, str], review: ReviewReply | None, row_1: RowOne
) -> None:
    comments = [move.comment for move in review.moves] if review else []
    file_format = FileFormat(path.suffix[1:])
    try:
        text = save_game(game, file_format, names=names, comments=comments, row_1=row_1)
        with replacing(path) as file:
            file.write(text.encode())
    except (OSError, RulesError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SaveError(printable(f"{path} was not saved: {cause}.")) from None
