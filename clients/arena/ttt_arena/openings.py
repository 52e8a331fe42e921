"""Where a tournament's games start."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ttt_engine import Limit, level_opening
from ttt_shared import CLASSIC, RulesError
from ttt_shared.game import Game
from ttt_shared.game_files import MAX_FILE_BYTES, load_game

_MOST_OPENINGS = 10_000
_POSITIONS = 5_000  # a limit that is not a time, so that a seed gives the same openings anywhere


def level_openings(empty: Game, rng: Random) -> Iterator[Game]:
    """Without end. On 3×3 the empty board is level already."""
    while True:
        if empty.shape == CLASSIC:
            yield empty
        else:
            moves = level_opening(empty.position, rng, Limit(positions=_POSITIONS))
            yield Game.of(empty.shape, empty.first, moves, empty.rules)


def read_openings(file: Path, empty: Game) -> list[Game]:
    """A list of moves on each line, where `#` starts a comment. Raises `ValueError`."""
    with file.open("rb") as opened:
        content = opened.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"it is over {MAX_FILE_BYTES:,} bytes")
    lines = enumerate(content.decode(json.detect_encoding(content)).splitlines(), 1)
    written = {number: moves for number, line in lines if (moves := line.partition("#")[0].strip())}
    if not written:
        raise ValueError("it has no openings")
    if len(written) > _MOST_OPENINGS:
        raise ValueError(f"it has over {_MOST_OPENINGS:,} openings")
    return [_opening(number, moves, empty) for number, moves in written.items()]


def _opening(line: int, moves: str, empty: Game) -> Game:
    try:
        game = load_game(moves, empty.shape, rules=empty.rules).game
    except RulesError as error:
        raise ValueError(f"line {line}: {error}") from None
    if game.position.is_over:
        raise ValueError(f"line {line}: the game is already over")
    return game
