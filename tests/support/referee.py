"""The three rules, refereed the plain, slow way. It shares no code with what it checks."""

from functools import cache

STEPS = (0, 1), (1, 0), (1, 1), (1, -1)
OTHER = {"X": "O", "O": "X"}


class Referee:
    """`first` is the mark that moved first. A board is a string of cells."""

    def __init__(self, shape, rules="freestyle", first="X"):
        self.shape, self.rules, self.first = shape, rules, first

    @classmethod
    def of(cls, position):
        mover, cells = position.to_move.value, position.cells
        first = mover if cells.count("X") == cells.count("O") else OTHER[mover]
        return cls(position.shape, position.rules.value, first)

    def wins(self, cells, mark, square):
        """Whether `mark` wins by taking an empty square."""
        k, lengths = self.shape.k, [len(run) for run in self._runs(cells, mark, square)]
        is_exact = self.rules == "exact" or (self.rules == "renju" and mark == self.first)
        return k in lengths if is_exact else max(lengths) >= k

    def moves(self, cells, mark):
        empty = (square for square, cell in enumerate(cells) if cell == ".")
        return [square for square in empty if not self.foul(cells, mark, square)]

    def foul(self, cells, mark, square):
        if self.rules != "renju" or mark != self.first or self.wins(cells, mark, square):
            return None
        if any(len(run) > 5 for run in self._runs(cells, mark, square)):
            return "overline"
        cells, ways = put(cells, square, mark), range(len(STEPS))
        if sum(len(self._fours(cells, square, way)) for way in ways) > 1:
            return "double four"
        return (
            "double three" if sum(self.is_three(cells, square, way) for way in ways) > 1 else None
        )

    def is_three(self, cells, square, way):
        mark = cells[square]
        return any(
            2 in self._fours(put(cells, gap, mark), square, way, including=gap).values()
            and not self.wins(cells, mark, gap)
            and not self.foul(cells, mark, gap)
            for gap in self._gaps_near(cells, square, way)
        )

    def _fours(self, cells, square, way, including=None):
        """The marks of each four through `square`, with the number of squares that complete it."""
        fours = {}
        for gap in self._gaps_near(cells, square, way):
            run = self._runs(cells, cells[square], gap)[way]
            if len(run) == 5 and square in run and including in {None, *run}:
                marks = frozenset(run) - {gap}
                fours[marks] = fours.get(marks, 0) + 1
        return fours

    def _gaps_near(self, cells, square, way):
        near = [at for ray in _rays(self.shape)[square][way] for at in ray[:4]]
        has_enough = sum(cells[at] == cells[square] for at in near) >= 2
        return [at for at in near if cells[at] == "." and has_enough]

    def _runs(self, cells, mark, square):
        runs = []
        for both_ways in _rays(self.shape)[square]:
            runs.append([square])
            for ray in both_ways:
                for at in ray:
                    if cells[at] != mark:
                        break
                    runs[-1].append(at)
        return runs


def put(cells, square, mark):
    return cells[:square] + mark + cells[square + 1 :]


@cache
def _rays(shape):
    """For each square and direction, the squares out to the edge, forwards and backwards."""

    def ray(row, col, down, right):
        places = ((row + down * n, col + right * n) for n in range(1, shape.size))
        return [
            r * shape.width + c for r, c in places if 0 <= r < shape.height and 0 <= c < shape.width
        ]

    return [
        [(ray(row, col, down, right), ray(row, col, -down, -right)) for down, right in STEPS]
        for row in range(shape.height)
        for col in range(shape.width)
    ]
