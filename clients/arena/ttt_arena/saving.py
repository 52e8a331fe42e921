"""A tournament's games as files, which `ttt-tui review` opens."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from ttt_arena.tournament import Played
from ttt_shared import Mark
from ttt_shared.game_files import FileFormat, save_game

_LONGEST_NAME = 30


class Folder:
    """Numbers its files, and writes over none."""

    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        numbers = (re.match("[0-9]+(?=-)", file.name) for file in path.iterdir())
        self._path = path
        self._numbers = count(max((int(each[0]) for each in numbers if each), default=0) + 1)

    def save(self, played: Played) -> None:
        x, o = (_in_a_file_name(played.bots[mark].name) for mark in Mark)
        for number in self._numbers:
            file = self._path / f"{number:04}-{x}-vs-{o}.sgf"
            with suppress(FileExistsError), file.open("x", encoding="utf-8") as opened:
                opened.write(_sgf(played))
                return


def _sgf(played: Played) -> str:
    game, forfeit = played.game, played.forfeit
    comments: list[str | None] = [None] * len(game.moves)
    if forfeit and comments:
        comments[-1] = f"{game.position.to_move} forfeits: it {forfeit.cause}."
    names = {mark: bot.name for mark, bot in played.bots.items()}
    return save_game(game, FileFormat.SGF, names=names, comments=comments)


def _in_a_file_name(name: str) -> str:
    return "_".join(re.findall(r"\w+", name.removesuffix(".py")))[-_LONGEST_NAME:].lstrip("_")
