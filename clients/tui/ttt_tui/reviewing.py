"""`ttt-tui review`: a game from a file or from the command line, and its review in a pipe."""

import os
import re

import click

from ttt_shared import RulesError, Shape
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, read_game, read_game_file
from ttt_tui.phrases import review
from ttt_tui.session import Session

_A_FILE_NAME = re.compile(r".*\.[a-z]{2,4}|[^\s(]*[/\\]\S*", re.I)


def open_game(source: str, shape: Shape | None) -> tuple[Game, list[str]]:
    """The game, and notes on how it was read. Raises ValueError with the cause and the place."""
    # `Path.exists` would raise on a list of moves that is too long to be a file's name.
    is_file = source == "-" or os.path.exists(source) or _A_FILE_NAME.fullmatch(source)  # noqa: PTH110
    name = "standard input" if source == "-" else source if is_file else "the list of moves"
    try:
        if not is_file:
            return read_game(source, shape)
        with click.open_file(source, "rb") as file:
            return read_game_file(file.read(MAX_FILE_BYTES + 1), shape)
    except OSError as error:
        raise ValueError(f"{name}: {error.strerror}") from None
    except RulesError as error:
        raise ValueError(f"{name}: {error}") from None


async def review_in_lines(session: Session, game: Game) -> str:
    try:
        judged = await session.review(game)
    finally:
        await session.close()
    return "".join(f"{line}\n" for line in review.as_lines(game, judged))
