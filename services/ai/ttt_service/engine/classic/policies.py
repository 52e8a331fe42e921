"""How each level chooses its move."""

from random import Random

from ttt_service.engine.classic.traps import trickiest_moves
from ttt_shared import Position
from ttt_shared.terms import Difficulty


def easy(position: Position, rng: Random) -> int:
    return rng.choice(position.legal_moves)


def medium(position: Position, rng: Random) -> int:
    return rng.choice((easy, hard))(position, rng)


def hard(position: Position, rng: Random) -> int:
    return rng.choice(trickiest_moves(position))


_POLICIES = {Difficulty.EASY: easy, Difficulty.MEDIUM: medium, Difficulty.HARD: hard}


def choose_move(position: Position, difficulty: Difficulty, rng: Random) -> int:
    return _POLICIES[difficulty](position, rng)
