"""Which help the player has asked for, and the analysis that gives it."""

from ttt_shared import CLASSIC
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.match import Match, Phase
from ttt_tui.phrases import coaching
from ttt_tui.phrases.places import short_name
from ttt_tui.ui.labels import value_labels
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.square import STAR


class Coach:
    """A hint lasts for one revision of the match. Values last until they are turned off."""

    def __init__(self) -> None:
        self.shows_values = False
        self._hint_for: int | None = None
        self._analysed: tuple[int, AnalysisReply] | None = None

    def ask_hint(self, match: Match) -> None:
        self._hint_for = match.revision

    def learn(self, match: Match, analysis: AnalysisReply) -> None:
        self._analysed = (match.revision, analysis)

    def give_up(self) -> None:
        self.shows_values, self._hint_for = False, None

    def is_wanted(self, match: Match) -> bool:
        return match.phase is Phase.HUMAN and (self.shows_values or self._hints(match))

    def analysis(self, match: Match) -> AnalysisReply | None:
        """None unless it is wanted, has come, and is about the board as it is now."""
        if self._analysed and self._analysed[0] == match.revision and self.is_wanted(match):
            return self._analysed[1]
        return None

    def hinted_square(self, match: Match) -> int | None:
        analysis = self.analysis(match)
        return analysis.moves[0].index if analysis and self._hints(match) else None

    def picture(self, match: Match) -> Picture:
        analysis, hinted = self.analysis(match), self.hinted_square(match)
        return Picture(
            match.position,
            match.game.last_move,
            labels=value_labels(analysis) if analysis and self.shows_values else {},
            starred=() if hinted is None else (hinted,),
            lit=analysis.moves[0].reason_cells if analysis and hinted is not None else (),
            is_open=match.phase is Phase.HUMAN,
        )

    def remark(self, match: Match, *, with_key: bool) -> str | None:
        if not self.is_wanted(match):
            return None
        if (analysis := self.analysis(match)) is None:
            return "Analysing..."
        if self._hints(match):
            shape = match.setup.shape
            where = "" if shape == CLASSIC else f"{short_name(shape, analysis.moves[0].index)}: "
            return f"{STAR} {where}{coaching.hint(match.position, analysis)}"
        key = ", ".join(coaching.KEY_TO_VALUES) if with_key else ""
        return f"{coaching.forecast(match.position, analysis)}. {key}".strip()

    def _hints(self, match: Match) -> bool:
        return self._hint_for == match.revision
