"""Watching the computer think on a large board: the same position, searched for ever longer."""

from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content

from ttt_shared.game import Game, square_name
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import in_colour, value_labels
from ttt_tui.ui.screens.base import BACK
from ttt_tui.ui.screens.board_screen import BoardScreen, Scene
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture

_SEARCHES_MS = (50, 250, 1_000, 3_000)
_BEST_FEW = 5
_BAR_WIDTH = 10


class ThinkingScreen(BoardScreen):
    HELP_SECTIONS = ("Watch it think", "Values")
    AUTO_FOCUS = ""
    TAKES_MOVES = False
    FACTS_TITLE = "The best few moves"
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, session: Session, game: Game) -> None:
        super().__init__(session, game)
        self._searches: list[AnalysisReply] = []

    def on_mount(self) -> None:
        self._think()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_a_step = action in ("step", "go_to", "go_to_end")
        return not is_a_step and super().check_action(action, parameters)

    def action_go_to(self, step: int) -> None:
        """Stepping is off: this screen shows a single position."""

    def scene(self) -> Scene:
        position, is_done = self.position, len(self._searches) == len(_SEARCHES_MS)
        title, mover = Item("Watch it think", is_strong=True), position.to_move
        scene = Scene(
            Picture(position, self.game.last_move),
            [[title, self.board_title], [title]],
            in_colour(f"{mover} to move" if is_done else f"Thinking for {mover}...", mover),
        )
        if not self._searches:
            return scene
        latest = self._searches[-1]
        best = coaching.moves_that_matter(latest)[:_BEST_FEW]
        names = [square_name(self.shape, move.index) for move in best]
        rows = [
            Content.assemble(
                f"{name:<4}",
                in_colour(f"{'━' * round((move.chance or 0) * _BAR_WIDTH):┄<{_BAR_WIDTH}}", mover),
                f" {coaching.value(move)}",
            )
            for name, move in zip(names, best, strict=True)
        ]
        steps = [
            f"{ms / 1000:g} s: depth {each.depth}, {each.visited:,} positions"
            for ms, each in zip(_SEARCHES_MS, self._searches, strict=False)
        ]
        return scene._replace(
            picture=scene.picture._replace(labels=value_labels(latest), starred=latest.line[:1]),
            note=coaching.effort(latest),
            words=coaching.line(position, latest),
            small_print="\n".join(steps),
            facts=Content("\n").join(rows),
        )

    def try_again(self) -> None:
        self._think()

    @work(exclusive=True)
    async def _think(self) -> None:
        self.failure = None
        try:
            for time_ms in _SEARCHES_MS[len(self._searches) :]:
                self._searches.append(await self.session.analyse(self.position, time_ms))
                self.draw()
        except ServiceError as error:
            self.failure = f"The search is unavailable. {error}"
