"""Part of a setup: what the flags, the saved preferences or one key press ask for."""

from typing import NamedTuple

from ttt_shared import Rules, Shape
from ttt_shared.terms import Difficulty
from ttt_tui.match import First, Match, Mode, OpeningRule, Setup


class Choices(NamedTuple):
    """None leaves that part of the setup as it is."""

    mode: Mode | None = None
    difficulty: Difficulty | None = None
    first: First | None = None
    shape: Shape | None = None
    level: int | None = None
    rules: Rules | None = None
    opening: OpeningRule | None = None

    def over(self, setup: Setup) -> Setup:
        chosen = {name: value for name, value in self._asdict().items() if value}
        return setup._replace(**chosen).fitted()

    def allow(self, match: Match) -> bool:
        """Whether `match` is the kind of game asked for."""
        asked = self.over(match.setup)
        either_opens = self.first in (None, First.ALTERNATE) or match.swap2 is not None
        return (
            (asked.opponent, asked.shape) == (match.opponent, match.setup.shape)
            and (either_opens or asked.opener() is match.game.first)
            and self.rules in (None, match.setup.rules)
            and self.opening in (None, match.setup.opening)
        )
