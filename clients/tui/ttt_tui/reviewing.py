"""`ttt-tui review`: a game from a file or from the command line, and its review in a pipe."""

import os
import re

import click

from ttt_shared import Rules, RulesError, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, RowOne, SavedGame, load_game
from ttt_shared.wire.play import ReviewReply
from ttt_tui.session import Session

_A_FILE_NAME = re.compile(r".*\.[a-z]{2,4}|[^\s(]*[/\\]\S*", re.I)


def open_game(source: str, shape: Shape | None, rules: Rules | None, row_1: RowOne) -> SavedGame:
    """Raises ValueError with the cause and the place."""
    # `Path.exists` would raise on a list of moves that is too long to be a file's name.
    is_file = source == "-" or os.path.exists(source) or _A_FILE_NAME.fullmatch(source)  # noqa: PTH110
    name = "standard input" if source == "-" else source if is_file else "the list of moves"
    try:
        if not is_file:
            return load_game(source, shape, rules=rules, row_1=row_1)
        with click.open_file(source, "rb") as file:
            return load_game(file.read(MAX_FILE_BYTES + 1), shape, rules=rules, row_1=row_1)
    except OSError as error:
        raise ValueError(f"{name}: {error.strerror}") from None
    except RulesError as error:
        raise ValueError(f"{name}: {error}") from None


async def review_and_close(session: Session, game: Game) -> ReviewReply:
    try:
        return await session.review(game)
    finally:
        await session.close()
