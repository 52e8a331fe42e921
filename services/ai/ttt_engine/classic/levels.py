"""How each level chooses its move."""

from random import Random

from ttt_engine.classic.traps import trickiest_moves
from ttt_engine.interface import Choice, Limit
from ttt_shared import Position
from ttt_shared.terms import Difficulty


def easy(position: Position, rng: Random) -> int:
    return rng.choice(position.legal_moves)


def medium(position: Position, rng: Random) -> int:
    return rng.choice((easy, hard))(position, rng)


def hard(position: Position, rng: Random) -> int:
    return rng.choice(trickiest_moves(position))


_POLICIES = {Difficulty.EASY: easy, Difficulty.MEDIUM: medium, Difficulty.HARD: hard}


def choose(position: Position, level: int, rng: Random, _: Limit) -> Choice:
    return Choice(_POLICIES[Difficulty.of_level(level)](position, rng))
