"""A position in a search, with the estimates for it.

A mark changes the tallies of about thirty squares. So a node copies those of the one before, and
adds only the difference to the network's hidden layer, as an NNUE does.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from ttt_engine.large.board import Board, members
from ttt_engine.large.evaluation import Network, Weighed, network_for
from ttt_engine.large.patterns import TrackReader
from ttt_shared import Shape
from ttt_shared.geometry import marks_on, tracks, tracks_through
from ttt_shared.rules import goal_under

_reader_for = lru_cache(4)(TrackReader)  # each may grow to about 15 MB

_Track = tuple[tuple[int, ...], slice]  # its squares, and its slice of the cells


@dataclass(frozen=True, slots=True)
class _Setting:
    """What all the nodes of a search share."""

    shape: Shape
    size: int
    tracks_through: list[list[_Track]]
    reader: TrackReader
    network: Network


@dataclass(slots=True)
class _Reading:
    """The squares as text, their tallies, and the sum of those tallies' inputs to the network."""

    cells: str
    squares: list[Weighed]
    inputs: int


@dataclass(slots=True)
class Node:
    """A search meets most positions again, and then needs only their `marks` to look them up.

    So `play` notes the move, and the rest is worked out when it is first asked for.
    """

    marks: int  # the set of side 0's squares, with side 1's above it
    last_mark: int  # the newest of them, or -1 if that is not known
    mover: int  # side 0 or 1
    _setting: _Setting
    _before: "Node | None" = None
    _board: Board | None = None
    _reading: _Reading | None = None

    @staticmethod
    def of(board: Board) -> "Node":
        """Side 0 is the one that is to move here."""
        shape, rules = board.grid.shape, board.grid.rules
        restricted = (0 if board.is_restricted else 1) if board.has_fouls else None
        goals = [goal_under(rules, shape.k, is_first=side == restricted) for side in (0, 1)]
        reader, network = _reader_for(*goals), network_for(restricted)
        setting = _Setting(shape, shape.size, _tracks_through(shape), reader, network)
        return Node(board.my_marks | board.their_marks << shape.size, -1, 0, setting, None, board)

    @property
    def key(self) -> int:
        """Tells this position from every other of its game, where a side may pass."""
        return ~self.marks if self.mover else self.marks

    @property
    def own_last_square(self) -> int | None:
        """Where the mover last played, if that is known."""
        before = self._before
        return before.last_mark % self._setting.size if before and before.last_mark >= 0 else None

    @property
    def board(self) -> Board:
        if self._board is None:
            assert self._before
            self._board = self._before.board.play(self.last_mark % self._setting.size)
        return self._board

    def play(self, square: int) -> "Node":
        mark = square + self.mover * self._setting.size
        return Node(self.marks | 1 << mark, mark, 1 - self.mover, self._setting, self)

    def passed(self) -> "Node":
        board = self.board.passed()
        return Node(self.marks, -1, 1 - self.mover, self._setting, None, board, self._read())

    def overlooking(self, is_overlooked: Callable[[range], bool]) -> "Node":
        """The board as it looks to a player who does not notice some of its tracks."""
        seen = [track for track in tracks(self._setting.shape) if not is_overlooked(track)]
        return replace(self, _reading=self._read_afresh(seen))

    def estimate(self) -> int:
        """The mover's lead."""
        return self._setting.network.lead(self._read().inputs, self.mover)

    def priors(self) -> list[int]:
        """The policy: how likely each square is to be the best move."""
        mover = self.mover
        return [square.priors[mover] for square in self._read().squares]

    def priors_of(self, some: list[int]) -> dict[int, float]:
        squares, mover = self._read().squares, self.mover
        return {at: squares[at].priors[mover] for at in some}

    def prior(self, square: int) -> int:
        return self._read().squares[square].priors[self.mover]

    def tally(self, square: int) -> int:
        """With the mover as side 0."""
        return self._read().squares[square].seen[self.mover]

    def tallies(self) -> list[int]:
        return [square.seen[self.mover] for square in self._read().squares]

    def _read(self) -> _Reading:
        if self._reading is None and self._before:
            self._reading = self._read_after(self._before._read())
        elif self._reading is None:
            self._reading = self._read_afresh(tracks(self._setting.shape))
        return self._reading

    def _read_after(self, before: _Reading) -> _Reading:
        setting = self._setting
        changes, network = setting.reader.changes, setting.network
        side, played = divmod(self.last_mark, setting.size)
        cells = f"{before.cells[:played]}{'XO'[side]}{before.cells[played + 1 :]}"
        squares, inputs = before.squares.copy(), before.inputs
        own_tally = squares[played].tally
        for track, its_cells in setting.tracks_through[played]:
            own_change, others = changes(cells[its_cells])
            own_tally += own_change
            for place, change in others:
                at = track[place]
                old = squares[at]
                squares[at] = new = old.after.get(change) or network.weigh_after(old, change)
                inputs += new.inputs - old.inputs
        squares[played] = network.weigh(own_tally)
        inputs += squares[played].inputs - before.squares[played].inputs
        return _Reading(cells.lower(), squares, inputs)

    def _read_afresh(self, some_tracks: Iterable[range]) -> _Reading:
        setting = self._setting
        squares, tallies = ["."] * setting.size, [0] * setting.size
        for mark in members(self.marks):
            squares[mark % setting.size] = "xo"[mark // setting.size]
        cells = "".join(squares)
        for track in some_tracks:
            for at, part in zip(track, setting.reader.tallies(marks_on(cells, track)), strict=True):
                tallies[at] += part
        weighed = list(map(setting.network.weigh, tallies))
        return _Reading(cells, weighed, sum(each.inputs for each in weighed))


@lru_cache(4)
def _tracks_through(shape: Shape) -> list[list[_Track]]:
    """A range is slow to index, and this is for the engine's hottest loop."""
    forms = {each: (tuple(each), slice(each.start, each.stop, each.step)) for each in tracks(shape)}
    return [[forms[track] for track in through] for through in tracks_through(shape)]
