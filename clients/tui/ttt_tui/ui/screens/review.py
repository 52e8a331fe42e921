"""A finished game: a replay, which becomes a review when verdicts are asked for."""

from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from ttt_shared import CLASSIC
from ttt_shared.game import Game
from ttt_shared.terms import Prospect, Verdict
from ttt_shared.wire.play import JudgedMove
from ttt_tui.phrases import review
from ttt_tui.phrases.places import short_name
from ttt_tui.phrases.play import neutral_status
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import MUTED
from ttt_tui.ui.screens.explore import ExploreScreen
from ttt_tui.ui.screens.stepping import STEP_BINDINGS, SteppingScreen
from ttt_tui.ui.widgets.board import Picture

_VERDICT_STYLES = {
    Verdict.BEST: "$text-success",
    Verdict.INACCURACY: "$text-warning",
    Verdict.MISSED_WIN: "bold $text-warning",
    Verdict.BLUNDER: "bold $text-error",
    Verdict.UNKNOWN: MUTED,
}


class ReviewScreen(SteppingScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEP_BINDINGS,
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("r", "review", "Review", tooltip="Review this game"),
        Binding("p", "practise", "Retry from here", tooltip="Retry from here, against Hard"),
        Binding("e", "explore", "Explore", tooltip="Explore from here"),
    ]

    def __init__(self, session: Session, game: Game, *, with_verdicts: bool) -> None:
        super().__init__(session, game)
        self._is_review = with_verdicts
        self._judged: list[JudgedMove] = []
        self._list = OptionList()
        self._list.can_focus = False

    def side_panel(self) -> OptionList:
        return self._list

    def on_mount(self) -> None:
        self._list_moves()
        if self._is_review:
            self._fetch_verdicts()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return not self._is_review
        return super().check_action(action, parameters)

    def draw(self) -> None:
        move = self._judged[self.step - 1] if self._judged and self.step else None
        better = move.best if move and move.verdict is not Verdict.BEST else ()
        picture = Picture(self.position, self.shown.last_move, starred=better)
        self.show("Review" if self._is_review else "Replay", picture, Content(self._remark()))
        self._list.highlighted = self.step - 1 if self.step else None

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        self.action_go_to(chosen.option_index + 1)

    def action_review(self) -> None:
        self._is_review = True
        self.refresh_bindings()
        self._fetch_verdicts()

    def try_again(self) -> None:
        self._fetch_verdicts()

    def action_practise(self) -> None:
        """From just before the move on the board."""
        self.session.practise(self.game.until(max(self.step - 1, 0)))
        while len(self.app.screen_stack) > 1:
            self.app.pop_screen()

    def action_explore(self) -> None:
        self.app.push_screen(ExploreScreen(self.session, self.game, self.step))

    def _remark(self) -> str:
        if self._is_review and not self._judged:
            return "Reviewing..."
        if not self.step:
            return f"The start: {neutral_status(self.position)}."
        if not self._judged:
            ending = f" {neutral_status(self.position)}." if self.position.is_over else ""
            return review.narration(self.game, self.step) + ending
        if self.position.is_over and not review.turning_point(self._judged):
            return (
                f"{neutral_status(self.position)}. {review.without_a_turning_point(self._judged)}"
            )
        return review.comment(self.game, self._judged, self.step)

    def _list_moves(self) -> None:
        squares = [short_name(self.shape, index) for index in self.game.moves]
        widest, digits = max(map(len, squares), default=0), len(str(len(squares)))
        lines = []
        for place, square in enumerate(squares):
            player = self.game.positions[place].to_move
            lines.append(
                Content.assemble(
                    (f"{place + 1:>{digits}} ", MUTED),
                    (player.value, f"bold $mark-{player.lower()}"),
                    f" {square:<{widest}} ",
                    self._label(self._judged[place]) if self._judged else "",
                )
            )
        self._list.set_options(lines)

    def _label(self, move: JudgedMove) -> tuple[str, str]:
        # Beyond 3×3, every move of a lost game is as good as the next, and that is no praise.
        if self.shape != CLASSIC and move.best_outcome is Prospect.LOSS:
            return "lost already", _VERDICT_STYLES[Verdict.UNKNOWN]
        return review.VERDICT_NAMES[move.verdict], _VERDICT_STYLES[move.verdict]

    @work(exclusive=True)
    async def _fetch_verdicts(self) -> None:
        self.failure = None
        self.draw()
        try:
            client = await self.session.connection.client()
            self._judged = (await client.review(self.game)).moves
        except ServiceError as error:
            self.failure = f"The review is unavailable. {error}"
        else:
            self._list_moves()
            self.step = review.turning_point(self._judged) or len(self.game.moves)
