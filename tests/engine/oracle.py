"""Any board, solved the plain way. It shares no code with the engine, which it checks."""

import os
import random
from functools import cache, lru_cache

from ttt_shared import Mark, Position, Shape

SCALE = int(os.environ.get("TTT_TESTS_SCALE", "1"))  # multiplies the number of random cases

_OTHER = {"X": "O", "O": "X"}
_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win"}


@cache
def _lines_through(shape):
    """For each square, the other squares of each line through it."""
    through = [[] for _ in range(shape.size)]
    for row in range(shape.height):
        for col in range(shape.width):
            for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
                cells = [(row + down * step, col + right * step) for step in range(shape.k)]
                if all(0 <= r < shape.height and 0 <= c < shape.width for r, c in cells):
                    line = {r * shape.width + c for r, c in cells}
                    for square in line:
                        through[square].append(tuple(line - {square}))
    return through


def winning_squares(position, mark):
    cells = position.cells
    return {
        square
        for square, lines in enumerate(_lines_through(position.shape))
        if cells[square] == "." and any(all(cells[s] == mark for s in line) for line in lines)
    }


def move_values(position):
    """Each move's outcome for the mover, and the exact plies until a win or a loss."""
    through = _lines_through(position.shape)

    def value_of(cells, mark, square):
        if any(all(cells[s] == mark for s in line) for line in through[square]):
            return "win", 1
        outcome, plies = best(cells[:square] + mark + cells[square + 1 :], _OTHER[mark])
        return _OPPOSITE[outcome], plies and plies + 1

    @lru_cache(None)
    def best(cells, mark):
        values = [value_of(cells, mark, s) for s, cell in enumerate(cells) if cell == "."]
        return max(values, key=merit, default=("draw", None))

    mark = position.to_move.value
    return {square: value_of(position.cells, mark, square) for square in position.legal_moves}


def merit(value):
    outcome, plies = value
    return 0 if outcome == "draw" else 1000 - plies if outcome == "win" else plies - 1000


def random_position(rng: random.Random, shape: Shape, empty: int, quiet: bool = False):
    """An unfinished game with so many squares left. If `quiet`, nobody can win at once."""
    while True:
        position = Position.empty(shape, rng.choice(list(Mark)))
        squares = rng.sample(range(shape.size), shape.size)
        while len(squares) > empty:
            for square in squares:
                after = position.play(square)
                if not after.is_over and not (quiet and winning_squares(after, position.to_move)):
                    break
            else:
                break
            position = after
            squares.remove(square)
        else:
            return position


def skirmish(rng: random.Random, shape: Shape, marks: int):
    """Marks close together on a large board, where nobody can win at once."""
    near = range(-3, 4)
    centre = shape.height // 2 * shape.width + shape.width // 2
    squares = [centre + row * shape.width + col for row in near for col in near]
    while True:
        first = rng.choice(list(Mark))
        position = Position.empty(shape, first)
        for square in rng.sample(squares, marks):
            if not position.is_over:
                position = position.play(square)
        if not position.is_over and not any(winning_squares(position, mark) for mark in Mark):
            return position


def wins_against_everything(shape, cells, mark, move, plies, suggest):
    """Whether `move` wins within `plies`, against every defence at every turn.

    `suggest(cells, plies)` gives the winner's later moves. It is not trusted, only followed.
    """
    through, other = _lines_through(shape), _OTHER[mark]

    def completes(cells, mark, square):
        return any(all(cells[s] == mark for s in line) for line in through[square])

    def empty(cells):
        return [square for square, cell in enumerate(cells) if cell == "."]

    @cache
    def is_won(cells, plies):
        if any(completes(cells, mark, square) for square in empty(cells)):
            return plies >= 1
        move = suggest(cells, plies) if plies >= 3 else None
        return move is not None and wins_by(cells, move, plies)

    def wins_by(cells, move, plies):
        cells = cells[:move] + mark + cells[move + 1 :]
        return bool(empty(cells)) and all(
            not completes(cells, other, at)
            and is_won(cells[:at] + other + cells[at + 1 :], plies - 2)
            for at in empty(cells)
        )

    return cells[move] == "." and (completes(cells, mark, move) or wins_by(cells, move, plies))
