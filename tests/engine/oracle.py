"""Any board, solved the plain way. It shares no code with the engine, which it checks."""

import os
import random
from functools import cache

from tests.support.referee import OTHER, Referee, put
from ttt_shared import Mark, Position, Rules, Shape

SCALE = int(os.environ.get("TTT_TESTS_SCALE", "1"))  # multiplies the number of random cases

_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


def winning_squares(position, mark):
    cells, referee = position.cells, Referee.of(position)
    return {at for at, cell in enumerate(cells) if cell == "." and referee.wins(cells, mark, at)}


def move_values(position):
    """Each move's outcome for the mover, and the exact plies until a win or a loss."""
    referee = Referee.of(position)

    def value_of(cells, mark, square):
        if referee.wins(cells, mark, square):
            return "win", 1
        outcome, plies = best(put(cells, square, mark), OTHER[mark])
        return _OPPOSITE[outcome], plies and plies + 1

    @cache
    def best(cells, mark):
        values = [value_of(cells, mark, square) for square in referee.moves(cells, mark)]
        return max(values, key=merit, default=("draw", None))

    cells, mark = position.cells, position.to_move.value
    return {square: value_of(cells, mark, square) for square in referee.moves(cells, mark)}


def merit(value):
    outcome, plies = value
    return 0 if outcome == "draw" else 1000 - plies if outcome == "win" else plies - 1000


def random_position(
    rng: random.Random, shape: Shape, empty: int, quiet=False, rules=Rules.FREESTYLE
):
    """An unfinished game with so many squares left. If `quiet`, nobody can win at once."""
    while True:
        position = Position.empty(shape, rng.choice(list(Mark)), rules)
        squares = rng.sample(range(shape.size), shape.size)
        while len(squares) > empty:
            legal = position.legal_moves
            for square in filter(legal.__contains__, squares):
                after = position.play(square)
                if not after.is_over and not (quiet and winning_squares(after, position.to_move)):
                    break
            else:
                break
            position = after
            squares.remove(square)
        else:
            return position


def skirmish(rng: random.Random, shape: Shape, marks: int, rules=Rules.FREESTYLE):
    """Marks close together on a large board, where nobody can win at once."""
    near = range(-3, 4)
    centre = shape.height // 2 * shape.width + shape.width // 2
    squares = [centre + row * shape.width + col for row in near for col in near]
    while True:
        first = rng.choice(list(Mark))
        position = Position.empty(shape, first, rules)
        for square in rng.sample(squares, marks):
            if square in position.legal_moves:
                position = position.play(square)
        if not position.is_over and not any(winning_squares(position, mark) for mark in Mark):
            return position


def wins_against_everything(referee, cells, mark, move, plies, suggest):
    """Whether `move` wins within `plies`, against every defence at every turn.

    `suggest(cells, plies)` gives the winner's later moves. It is not trusted, only followed.
    """
    other = OTHER[mark]

    @cache
    def is_won(cells, plies):
        if any(cell == "." and referee.wins(cells, mark, at) for at, cell in enumerate(cells)):
            return plies >= 1
        move = suggest(cells, plies) if plies >= 3 else None
        return move is not None and wins_by(cells, move, plies)

    def wins_by(cells, move, plies):
        if referee.foul(cells, mark, move):
            return False
        cells = put(cells, move, mark)
        defences = referee.moves(cells, other)
        return bool(defences) and all(
            not referee.wins(cells, other, at) and is_won(put(cells, at, other), plies - 2)
            for at in defences
        )

    return cells[move] == "." and (referee.wins(cells, mark, move) or wins_by(cells, move, plies))
