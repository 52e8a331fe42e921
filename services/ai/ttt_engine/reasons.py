"""What a move does on the board, in one word, whether or not it is good."""

from collections.abc import Iterable
from functools import cached_property

from ttt_engine.threats import Kind, threats_at, winning_squares
from ttt_shared import Mark, Position
from ttt_shared.geometry import region


class Reasons:
    """Explains the moves of one position.

    Only a new threat counts: a square that would win after the move, and would not before.
    """

    def __init__(self, position: Position) -> None:
        self._position = position

    def of(self, index: int) -> tuple[str, list[int]]:
        """The first reason that fits, and the squares of the lines that it is about."""
        mover = self._position.to_move
        for reason, mark in (("win", mover), ("block", mover.other)):
            if index in self._wins[mark]:
                made = threats_at(self._position, index, mark)
                return reason, _squares(each.marks for each in made if each.kind is Kind.WIN)

        mine, theirs = self._new_fours(index, mover), self._new_fours(index, mover.other)
        for reason, fours, needed in (
            ("fork", mine, 2),
            ("block_fork", theirs, 2),
            ("threat", mine, 1),
        ):
            # None of these counts when the opponent simply wins next.
            if len({gap for gap, _ in fours}) >= needed and not self._wins[mover.other]:
                return reason, _squares(line for _, line in fours)
        return region(self._position.shape, index), []

    @cached_property
    def _wins(self) -> dict[Mark, set[int]]:
        return {mark: winning_squares(self._position, mark) for mark in Mark}

    def _new_fours(self, index: int, mark: Mark) -> list[tuple[int, range]]:
        """Each square that would then win, with its line."""
        return [
            (gap, line)
            for threat in threats_at(self._position, index, mark)
            if threat.kind >= Kind.FOUR
            for line in threat.lines
            for gap in threat.gaps.intersection(line) - self._wins[mark]
        ]


def _squares(groups: Iterable[Iterable[int]]) -> list[int]:
    return sorted(set().union(*groups))
