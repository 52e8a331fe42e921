"""A free board: place marks for both sides, and see what each move is worth."""

from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from ttt_shared import CLASSIC, Position, write_board
from ttt_shared.game import Game
from ttt_shared.wire.play import AnalysisReply
from ttt_tui.phrases import coaching
from ttt_tui.phrases.places import short_name
from ttt_tui.phrases.play import neutral_status
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import MUTED, in_colour, value_labels
from ttt_tui.ui.screens.paste import PasteScreen
from ttt_tui.ui.screens.stepping import STEP_BINDINGS, SteppingScreen
from ttt_tui.ui.widgets.board import BoardView, Picture

_LONGEST_LINE = 9


class ExploreScreen(SteppingScreen):
    AUTO_FOCUS = "BoardView"
    TAKES_MOVES = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEP_BINDINGS,
        Binding("u", "step(-1)", "Undo"),
        Binding("c", "copy", "Copy", tooltip="Copy the position"),
        Binding("p", "paste", "Paste", tooltip="Paste a position"),
        Binding("n", "clear", "Clear", tooltip="Clear the board"),
    ]

    def __init__(self, session: Session, game: Game, step: int | None = None) -> None:
        super().__init__(session, game, step)
        self._analyses: dict[Position, AnalysisReply] = {}
        self._copied = self.position
        self._details = Static()

    def side_panel(self) -> Static:
        return self._details

    def on_mount(self) -> None:
        self._analyse()

    def watch_step(self) -> None:
        self.fit_window()
        self.draw()
        self._analyse()

    def draw(self) -> None:
        position = self.position
        analysis = self._analyses.get(position)
        picture = Picture(
            position,
            self.shown.last_move,
            labels=value_labels(analysis) if analysis else {},
            starred=analysis.line[:1] if analysis else (),
            is_open=not position.is_over,
        )
        self.show("Explore", picture, self._summary(analysis))
        self._details.update(self._describe(analysis) if analysis else "")

    def on_board_view_chosen(self, chosen: BoardView.Chosen) -> None:
        if chosen.index not in self.position.legal_moves or not self.is_in_view:
            return
        if self.game.moves[self.step : self.step + 1] != (chosen.index,):
            self.game = self.shown.play(chosen.index)
        self.action_step(1)

    def on_paste(self, pasted: events.Paste) -> None:
        self.action_paste(pasted.text)

    def action_copy(self) -> None:
        self._copied = self.position
        self.app.copy_to_clipboard(board := write_board(self.position))
        self.app.clear_notifications()
        self.tell(f"Copied {board} ({neutral_status(self.position)}).")

    def action_paste(self, text: str | None = None) -> None:
        def use(position: Position | None) -> None:
            if position:
                self._set_up(Game((position,)))

        text = text or self.app.clipboard
        # A board string does not say whose turn it is, so that is remembered beside it.
        turn = self._copied.to_move if text == write_board(self._copied) else None
        self.app.push_screen(PasteScreen(text, turn, self.shape), use)

    def action_clear(self) -> None:
        self._set_up(Game.of(self.shape, self.game.first))

    def try_again(self) -> None:
        self._analyse()

    def _set_up(self, game: Game) -> None:
        self.game = game
        self.action_go_to(0)

    def _summary(self, analysis: AnalysisReply | None) -> Content:
        status = in_colour(neutral_status(self.position), self.position)
        if analysis is None:
            return status if self.position.is_over else status + "  Analysing..."
        status += f"  {coaching.forecast(self.position, analysis)}"
        if not self.is_narrow:
            return status
        # There is no room for the side panel, so its gist goes here.
        on_keys = self.shape == CLASSIC
        line = [str(i + 1) if on_keys else short_name(self.shape, i) for i in analysis.line]
        status += f"\nBest line: {' '.join(line[:_LONGEST_LINE])}"
        if nodes := analysis.nodes:
            status += f"\nAlpha-beta visits {nodes.visited:,} of {nodes.tree:,}"
        return status

    def _describe(self, analysis: AnalysisReply) -> Content:
        lines = [Content.styled("Best line", "bold")]
        player = self.position.to_move
        for index in analysis.line[:_LONGEST_LINE]:
            mark = (player.value, f"bold $mark-{player.lower()}")
            lines.append(Content.assemble(mark, f" {short_name(self.shape, index)}"))
            player = player.other
        if rest := analysis.line[_LONGEST_LINE:]:
            lines.append(Content(" ".join(short_name(self.shape, index) for index in rest)))
        if nodes := analysis.nodes:
            lines += [
                Content.styled("\nPositions from here", "bold"),
                Content(f"{nodes.tree:>7,} in the whole tree"),
                Content(f"{nodes.visited:>7,} alpha-beta visits"),
            ]
        elif self._board.is_compact:
            lines.append(Content.styled("\n" + "\n".join(coaching.KEY_TO_VALUES), MUTED))
        return Content("\n").join(lines)

    @work(exclusive=True)
    async def _analyse(self) -> None:
        position, self.failure = self.position, None
        if position.is_over or position in self._analyses:
            return
        try:
            count_nodes = position.shape == CLASSIC
            self._analyses[position] = await self.session.analyse(position, count_nodes)
        except ServiceError as error:
            self.failure = f"Values are unavailable. {error}"
        self.draw()
