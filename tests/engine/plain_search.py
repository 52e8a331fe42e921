"""Wins of a few moves on any board, by trying every move and every reply. It never passes.

It shares no code with the engine. It is quicker than `oracle`, since it looks only so far, and
follows only the lines that could be filled by then.
"""

from typing import NamedTuple

from tests.support.referee import OTHER, STEPS, Referee, put


def wins_within(position, moves):
    return _Node.of(position, position.to_move.value, moves).wins(moves)


def threatens_within(position, moves):
    """Whether the other side would win so soon, if it were to move."""
    return _Node.of(position, position.to_move.other.value, moves).wins(moves)


def winning_moves(position, moves):
    node = _Node.of(position, position.to_move.value, moves)
    return [move for move in position.legal_moves if node.wins_by(move, moves)]


def holding_moves(position, moves):
    """Those after which the other side has no win in so many."""
    node = _Node.of(position, position.to_move.value, moves + 1)
    return [
        move
        for move in position.legal_moves
        if move in _last_gaps(node.mine) or not node.play(move, moves + 1).wins(moves)
    ]


class _Node(NamedTuple):
    """A side's lines are pairs: the empty squares, and those where its own mark would spoil one."""

    referee: Referee
    cells: str
    mark: str
    mine: list
    theirs: list

    @classmethod
    def of(cls, position, mark, moves):
        referee, cells = Referee.of(position), position.cells
        lines = (_lines(referee, cells, side, moves) for side in (mark, OTHER[mark]))
        return cls(referee, cells, mark, *lines)

    def play(self, move, moves):
        """The mover had `moves` left."""
        mine = [
            (gaps - {move} if move in gaps else gaps, flanks)
            for gaps, flanks in self.mine
            if len(gaps) - (move in gaps) < moves and move not in flanks
        ]
        theirs = [line for line in self.theirs if len(line[0]) <= moves and move not in line[0]]
        return _Node(self.referee, put(self.cells, move, self.mark), OTHER[self.mark], theirs, mine)

    def moves(self, lines):
        """The block of a four, if there is one. Else all, from the fullest of `lines` on."""
        if blocks := [at for at in _last_gaps(self.theirs) if self.may_take(at)]:
            yield from blocks
            return
        likely = [at for gaps in sorted((gaps for gaps, _ in lines), key=len) for at in gaps]
        for at in dict.fromkeys([*likely, *range(len(self.cells))]):
            if self.cells[at] == "." and self.may_take(at):
                yield at

    def may_take(self, square):
        return not self.referee.foul(self.cells, self.mark, square)

    def wins(self, moves):
        if moves < 1 or _last_gaps(self.mine):
            return moves >= 1
        if moves == 1:
            return False
        tries = self.moves(self.mine)
        if moves == 2:  # the first of two moves must make a four
            tries = filter(self.may_take, {at for g, _ in self.mine if len(g) == 2 for at in g})
        return any(self.wins_by(move, moves) for move in tries)

    def wins_by(self, move, moves):
        if move in _last_gaps(self.mine):
            return True
        after, is_beaten = self.play(move, moves), False  # with no reply at all, it is a draw
        if _last_gaps(after.mine):
            return False
        for reply in after.moves(after.theirs):
            if not after.play(reply, moves).wins(moves - 1):
                return False
            is_beaten = True
        return is_beaten


def _last_gaps(lines):
    return {at for gaps, _ in lines if len(gaps) == 1 for at in gaps}


def _lines(referee, cells, mark, moves):
    width, height, k = referee.shape.width, referee.shape.height, referee.shape.k
    is_exact = referee.rules == "exact" or (referee.rules == "renju" and mark == referee.first)

    def along(start, down, right, steps):
        places = ((start // width + down * n, start % width + right * n) for n in steps)
        return [row * width + col for row, col in places if 0 <= row < height and 0 <= col < width]

    found = []
    for start in range(len(cells)):
        for step in STEPS:
            line = along(start, *step, range(k))
            flanks = along(start, *step, (-1, k)) if is_exact else []
            gaps = frozenset(at for at in line if cells[at] != mark)
            is_live = len(line) == k and all(cells[at] == "." for at in gaps)
            if is_live and len(gaps) <= moves and all(cells[at] != mark for at in flanks):
                found.append((gaps, flanks))
    return found
