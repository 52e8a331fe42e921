"""A position in a search, with the estimates for it.

A mark changes the tallies of about thirty squares. So a node copies those of the one before, and
adds only the difference to the network's hidden layer, as an NNUE does.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from ttt_engine.large.board import Board, members
from ttt_engine.large.evaluation import Network, network_for
from ttt_engine.large.patterns import TrackReader
from ttt_shared import Shape
from ttt_shared.geometry import marks_on, tracks, tracks_through
from ttt_shared.rules import goal_under

_reader_for = lru_cache(4)(TrackReader)  # each may grow to about 15 MB


@dataclass(frozen=True, slots=True)
class _Setting:
    """What all the nodes of a search share."""

    shape: Shape
    size: int
    tracks_through: tuple[tuple[range, ...], ...]
    reader: TrackReader
    network: Network


@dataclass(slots=True)
class _Reading:
    """The squares as text, their tallies, and the sum of those tallies' inputs to the network."""

    cells: str
    tallies: list[int]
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
        setting = _Setting(shape, shape.size, tracks_through(shape), reader, network)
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
        return list(map(self._setting.network.priors[self.mover].__getitem__, self._read().tallies))

    def prior(self, square: int) -> int:
        return self._setting.network.priors[self.mover][self._read().tallies[square]]

    def tally(self, square: int) -> int:
        """With the mover as side 0."""
        return self._setting.network.seen[self.mover][self._read().tallies[square]]

    def tallies(self) -> list[int]:
        return list(map(self._setting.network.seen[self.mover].__getitem__, self._read().tallies))

    def _read(self) -> _Reading:
        if self._reading is None and self._before:
            self._reading = self._read_after(self._before._read())
        elif self._reading is None:
            self._reading = self._read_afresh(tracks(self._setting.shape))
        return self._reading

    def _read_after(self, before: _Reading) -> _Reading:
        setting = self._setting
        side, square = divmod(self.last_mark, setting.size)
        cells = f"{before.cells[:square]}{'xo'[side]}{before.cells[square + 1 :]}"
        tallies, inputs = before.tallies.copy(), before.inputs
        changes, inputs_of = setting.reader.changes, setting.network.inputs
        own_tally = tallies[square]
        for track in setting.tracks_through[square]:
            own_change, others = changes(marks_on(cells, track), track.index(square))
            own_tally += own_change
            step = track.step
            for distance, change in others:
                at = square + distance * step
                old = tallies[at]
                tallies[at] = new = old + change
                inputs += inputs_of[new] - inputs_of[old]
        inputs += inputs_of[own_tally] - inputs_of[tallies[square]]
        tallies[square] = own_tally
        return _Reading(cells, tallies, inputs)

    def _read_afresh(self, some_tracks: Iterable[range]) -> _Reading:
        setting = self._setting
        squares, tallies = ["."] * setting.size, [0] * setting.size
        for mark in members(self.marks):
            squares[mark % setting.size] = "xo"[mark // setting.size]
        cells = "".join(squares)
        for track in some_tracks:
            for at, part in zip(track, setting.reader.tallies(marks_on(cells, track)), strict=True):
                tallies[at] += part
        return _Reading(
            cells, tallies, sum(setting.network.inputs[each] for each in tallies if each)
        )
