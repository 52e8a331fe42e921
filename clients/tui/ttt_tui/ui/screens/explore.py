"""A free board: place marks for both sides, and see what each move is worth."""

from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Position, write_board
from ttt_shared.game import Game
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.phrases.play import neutral_status
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import in_colour, side_of, value_labels
from ttt_tui.ui.screens.base import BACK
from ttt_tui.ui.screens.board_screen import BoardScreen, Scene
from ttt_tui.ui.screens.paste import PasteDialog
from ttt_tui.ui.widgets.board import Picture


class ExploreScreen(BoardScreen):
    HELP_SECTIONS = ("Explore", "Values", "The coach's words")
    FACTS_TITLE = "The search"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("u", "step(-1)", "Undo"),
        Binding("c", "copy", "Copy", tooltip="Copy the position"),
        Binding("p", "paste", "Paste", tooltip="Paste a position or a game"),
        Binding("n", "clear", "Clear", tooltip="Clear the board"),
    ]

    def __init__(self, session: Session, game: Game, step: int | None = None) -> None:
        super().__init__(session, game, step)
        self._analyses: dict[Position, AnalysisReply] = {}
        self._copied = self.position

    def on_mount(self) -> None:
        self._analyse()

    def put(self, game: Game, step: int | None = None) -> None:
        super().put(game, step)
        self._analyse()

    def scene(self) -> Scene:
        position = self.position
        scene = Scene(
            Picture(position, self.shown.last_move, is_open=not position.is_over),
            self.step_wordings("Explore"),
            in_colour(neutral_status(position), side_of(position)),
            note="" if position.is_over else "Analysing...",
        )
        if (analysis := self._analyses.get(position)) is None:
            return scene
        labels = value_labels(analysis)
        facts = [coaching.line(position, analysis), coaching.effort(analysis)]
        words = f"{coaching.comment(position, analysis)} {coaching.the_rest(analysis)}"
        return scene._replace(
            picture=scene.picture._replace(labels=labels, starred=analysis.line[:1]),
            note=f"{coaching.forecast(position, analysis)}.",
            words=words if self.has_panel else " ".join(facts),
            small_print=coaching.key_to_values(self.shape),
            facts=Content("\n".join(facts)),
        )

    def choose(self, square: int) -> None:
        if self.allows(self.position, square):
            is_the_next = self.game.moves[self.step : self.step + 1] == (square,)
            self.put(self.game if is_the_next else self.shown.play(square), self.step + 1)

    def try_again(self) -> None:
        self._analyse()

    def on_paste(self, pasted: events.Paste) -> None:
        self.action_paste(pasted.text)

    def action_copy(self) -> None:
        self._copied = self.position
        self.copy(write_board(self.position), f"({neutral_status(self.position)}).")

    def action_paste(self, text: str | None = None) -> None:
        def use(game: Game | None) -> None:
            if game:
                self.put(game)

        text = text or self.app.clipboard
        # A board string does not say whose turn it is, so that is remembered beside it.
        turn = self._copied.to_move if text == write_board(self._copied) else None
        self.app.push_screen(PasteDialog(self.session, text, turn, self.position), use)

    def action_clear(self) -> None:
        self.put(Game.of(self.shape, self.game.first, (), self.game.rules))

    @work(exclusive=True)
    async def _analyse(self) -> None:
        position, self.failure = self.position, None
        if position.is_over or position in self._analyses:
            return
        try:
            self._analyses[position] = await self.session.analyse(position)
        except ServiceError as error:
            self.failure = f"Values are unavailable. {error}"
        self.draw()
