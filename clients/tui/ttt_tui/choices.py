"""Part of a setup: what the flags, the saved preferences or one key press ask for."""

from dataclasses import dataclass, replace

from ttt_shared import Shape
from ttt_shared.terms import Difficulty
from ttt_tui.match import First, Match, Mode, Setup


@dataclass(frozen=True)
class Choices:
    """None leaves that part of the setup as it is."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    first: First | None = None
    shape: Shape | None = None
    level: int | None = None

    def over(self, setup: Setup) -> Setup:
        return replace(setup, **{name: value for name, value in vars(self).items() if value})

    def allow(self, match: Match) -> bool:
        """Whether `match` is the kind of game asked for."""
        asked = self.over(match.setup)
        either_opens = self.first in (None, First.ALTERNATE)
        return (asked.opponent, asked.shape) == (match.opponent, match.setup.shape) and (
            either_opens or asked.opener() is match.game.first
        )
