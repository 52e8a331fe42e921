"""Which bot is meant by what was typed."""

import shlex
import shutil
from pathlib import Path
from random import Random

from ttt_arena.bot import Allowance, Bot
from ttt_arena.gomocup import GomocupBot
from ttt_arena.hosted import HostedBot
from ttt_shared.terms import LEVELS, Difficulty

_LEVELS = {str(each): each.level for each in Difficulty} | {f"level{n}": n for n in LEVELS}


def bot_named(name: str, allowance: Allowance, rng: Random) -> Bot:
    """Raises `ValueError` or `OSError` if there is none. No process is started."""
    if level := _LEVELS.get(name.lower()):
        return HostedBot(name, level, allowance, rng)
    if (file := Path(name)).is_file():
        if file.suffix == ".py":
            return HostedBot(name, file, allowance, rng)
        if shutil.which(program := str(file.absolute())):
            return GomocupBot(name, [program], allowance)
        raise ValueError("that file is neither a .py file nor a program")
    try:
        words = shlex.split(name)
    except ValueError:  # an apostrophe, as in a file's name
        words = [name]
    if name.endswith(".py") and not Path(words[-1]).is_file():
        raise ValueError("there is no such file")
    if not (words and shutil.which(words[0])):
        raise ValueError(
            "there is no such file or command, and it is not easy, medium, hard or level1 to level8"
        )
    return GomocupBot(name, words, allowance)
