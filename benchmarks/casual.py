"""A casual player of five in a row, as a bot: `ttt-arena play benchmarks/casual.py level2 ...`.

It takes a win, blocks fours and open threes, extends its own lines, and plans no fork.
"""

from random import Random, random

from ttt_shared import Position
from ttt_shared.geometry import marks_on, tracks_through
from ttt_shared.position import goal_of


def worth(position: Position, square: int, mark: str) -> int:
    cells = position.cells[:square] + mark + position.cells[square + 1 :]
    lines = [
        (line, marks_on(cells, line))
        for track in tracks_through(position.shape)[square]
        for line in goal_of(position, position.to_move).lines(track)
        if square in line
    ]
    unblocked = [(line, marks) for line, marks in lines if not marks.replace(mark, "").strip(".")]
    most = max((marks.count(mark) for _, marks in unblocked), default=0)
    if most == position.shape.k:
        return 10**7
    fours = {
        (line.step, line[marks.index(".")]) for line, marks in unblocked if marks.count(".") == 1
    }
    is_open_four = len(fours) > len({step for step, _ in fours})
    return 10**5 if is_open_four else 4**most


def casual_move(position: Position, rng: Random) -> int:
    width, mover = position.shape.width, position.to_move
    marks = [divmod(square, width) for square, cell in enumerate(position.cells) if cell != "."]

    def is_near(square: int) -> bool:
        row, col = divmod(square, width)
        return any(abs(row - r) <= 2 and abs(col - c) <= 2 for r, c in marks)

    def appeal(square: int) -> float:
        both = 1.5 * worth(position, square, mover) + worth(position, square, mover.other)
        return both * rng.uniform(0.7, 1.3)

    return max(filter(is_near, position.legal_moves), key=appeal, default=position.shape.size // 2)


def choose_move(position: Position) -> int:
    return casual_move(position, Random(random()))  # the arena's --seed seeds `random`
