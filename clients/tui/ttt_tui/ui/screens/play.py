"""The main screen: the board, and the game on it.

Other screens are imported when they are opened, to keep their widgets out of the first frame.
"""

from collections.abc import Iterator
from typing import ClassVar

from textual import work
from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from ttt_shared import Shape
from ttt_shared.position import EMPTY
from ttt_shared.terms import Difficulty
from ttt_tui.choices import Choices
from ttt_tui.match import First, Match, Mode, Phase
from ttt_tui.phrases import play
from ttt_tui.service.errors import ServiceError
from ttt_tui.sitting import Sitting
from ttt_tui.ui.cycling import after
from ttt_tui.ui.labels import board_name, in_colour
from ttt_tui.ui.screens.coach import Coach
from ttt_tui.ui.screens.page import Page
from ttt_tui.ui.screens.play_bars import score_items, service_wordings, settings_wordings
from ttt_tui.ui.widgets.bar import Bar
from ttt_tui.ui.widgets.board import Board
from ttt_tui.ui.widgets.failure import Failure

_RESEND_SECONDS = 15


class PlayScreen(Page):
    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "end_practice", "Back", tooltip="Leave practice"),
        Binding("n", "new_game", "New game", tooltip="New game"),
        Binding("r", "review", "Review", tooltip="Review the game"),
        Binding("u", "undo", "Undo", tooltip="Undo"),
        Binding("i", "hint", "Hint", tooltip="Hint"),
        Binding("v", "values", "Values", tooltip="Values: show or hide"),
        Binding("g", "history", "Games", tooltip="Past games and statistics"),
        Binding("q", "app.quit", "Quit"),
        Binding("m", "next_mode", show=False, tooltip="Mode: vs Computer or 2 Players"),
        Binding("d", "next_difficulty", show=False, tooltip="Next difficulty"),
        Binding("f", "next_first", show=False, tooltip="Change who moves first"),
        Binding("b", "pick_board", show=False, tooltip="Board size"),
    ]

    def __init__(self, sitting: Sitting, *, is_resumed: bool) -> None:
        super().__init__(sitting)
        self._board = Board(sitting.match.position)
        self._coach = Coach()
        self._aside = (self.match.revision, "Your unfinished game is back." if is_resumed else "")
        self._thinking_about: int | None = None
        self._analysing: int | None = None
        self._caption = Content()

    @property
    def match(self) -> Match:
        return self.sitting.match

    @property
    def shape(self) -> Shape:
        return self.match.setup.shape

    def compose_page(self) -> ComposeResult:
        yield Bar("top")
        yield self._board
        yield Static(id="caption")
        yield Failure()
        yield Bar("score")

    def on_mount(self) -> None:
        self.call_after_refresh(self._keep_in_touch)
        self.set_interval(_RESEND_SECONDS, self._keep_in_touch)

    def is_offered(self, action: str) -> bool:
        match = self.match
        return {
            "end_practice": match.is_practice,
            "review": match.phase is Phase.OVER,
            "undo": match.phase is not Phase.OVER or match.can_undo,
            "hint": match.phase is not Phase.OVER,
            "values": match.phase is not Phase.OVER,
            "next_difficulty": not match.is_hot_seat,
            "next_first": not match.is_hot_seat,
        }.get(action, super().is_offered(action))

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        yield self.command("Explore: play both sides", "explore")
        yield self.command("Reset the counters", "reset")

    def draw(self) -> None:
        match = self.match
        self._start_what_is_due()
        self._board.show(self._coach.picture(match))
        self.query_one("#top", Bar).show(*settings_wordings(match))
        self.query_one("#score", Bar).show(
            score_items(self.sitting), asides=service_wordings(self.sitting)
        )
        self.failure = match.failure

        status, note = in_colour(play.status(match), match.position), self._note()
        on_own_line = len(note) <= self.size.width and not self.has_class("-one-line")
        caption = Content("\n" if on_own_line else "  ").join([status, Content(note)])
        if not caption.is_same(self._caption):
            self._caption = caption
            self.query_one("#caption", Static).update(caption, layout=False)

    def try_again(self) -> None:
        self.sitting.retry()
        self.redraw()

    def on_board_chosen(self, chosen: Board.Chosen) -> None:
        match = self.match
        if not self.is_in_view:
            return
        if match.phase is Phase.OVER:
            self._say("This game is over. Press n for a new one.")
        elif match.phase is Phase.STALLED:
            self.action_retry()
        elif match.phase is Phase.THINKING or chosen.index >= self.shape.size:
            return
        elif match.position.cells[chosen.index] != EMPTY:
            self._say("That square is taken.")
        else:
            self.sitting.play(chosen.index)
            self.redraw()
            if self.match.phase is Phase.OVER:
                self._keep_in_touch()

    def action_new_game(self) -> None:
        self._start(None)

    def action_next_mode(self) -> None:
        self._start(Choices(mode=after(self.sitting.setup.mode, Mode)))

    def action_next_difficulty(self) -> None:
        self.action_set_difficulty(after(self.sitting.setup.difficulty, Difficulty))

    def action_set_difficulty(self, level: str) -> None:
        if self.match.is_hot_seat:
            self._say("Two players have no difficulty.")
        elif level != self.sitting.setup.difficulty:
            self._start(Choices(difficulty=Difficulty(level)))

    def action_next_first(self) -> None:
        if self.match.is_hot_seat:
            self._say("With two players, X moves first.")
        else:
            self._start(Choices(first=after(self.sitting.setup.first, First)))

    def action_pick_board(self) -> None:
        from ttt_tui.ui.screens.board_picker import BoardPicker

        def use(shape: Shape | None) -> None:
            if shape and shape != self.shape:
                self._start(Choices(shape=shape))

        self.app.push_screen(BoardPicker(self.shape), use)

    def action_undo(self) -> None:
        if self.sitting.can_bring_back:
            self.sitting.undo()
            self._say("Your unfinished game is back.")
        elif self.match.can_undo:
            self.sitting.undo()
            self.redraw()
        else:
            self._say(play.why_no_undo(self.match))

    def action_hint(self) -> None:
        if self.match.phase is Phase.HUMAN:
            self._coach.ask_hint(self.match)
            self._point_at_hint()
            self._say("")
        else:
            self._say("A hint needs it to be your turn.")

    def action_values(self) -> None:
        self._coach.shows_values = not self._coach.shows_values
        is_hidden = self._coach.shows_values and self.match.phase is not Phase.HUMAN
        self._say("Values will show on your turn." if is_hidden else "")

    def action_end_practice(self) -> None:
        self.sitting.end_practice()
        self.redraw()

    def action_review(self) -> None:
        from ttt_tui.ui.screens.review import ReviewScreen

        if self.match.phase is Phase.OVER:
            self.app.push_screen(ReviewScreen(self.sitting, self.match.game, with_verdicts=True))
        else:
            self._say("Finish the game to review it.")

    def action_explore(self) -> None:
        from ttt_tui.ui.screens.explore import ExploreScreen

        if self.match.game.moves:
            self.sitting.count_as_assisted()
        self.app.push_screen(ExploreScreen(self.sitting, self.match.game))

    def action_history(self) -> None:
        from ttt_tui.ui.screens.history import HistoryScreen

        self.app.push_screen(HistoryScreen(self.sitting))

    def action_reset(self) -> None:
        from ttt_tui.ui.screens.confirm import ConfirmScreen

        shape = self.shape

        def reset(is_sure: bool | None) -> None:
            if is_sure:
                self.sitting.store.games.reset_counters(shape)
                self._say("The counters are reset.")

        question = f"Reset Won, Lost and Draw for {board_name(shape)}? Past games are kept."
        self.app.push_screen(ConfirmScreen(question, "Reset"), reset)

    def _start(self, choices: Choices | None) -> None:
        self.sitting.new_game(choices)
        self._say("Press u to bring back the game you left." if self.sitting.can_bring_back else "")
        self._keep_in_touch()

    def _say(self, aside: str) -> None:
        """It stays until the board changes."""
        self._aside = (self.match.revision, aside)
        self.redraw()

    def _note(self) -> str:
        match, (revision, aside) = self.match, self._aside
        if revision == match.revision and aside:
            return aside
        return self._coach.remark(match, with_key=self._board.is_compact) or play.news(match)

    def _start_what_is_due(self) -> None:
        match = self.match
        if match.phase is Phase.THINKING and self._thinking_about != match.revision:
            self._thinking_about = match.revision
            self._let_computer_move()
        if self._coach.analysis(match):
            self.sitting.count_as_assisted()
        elif self._coach.is_wanted(match) and self._analysing != match.revision:
            self._analysing = match.revision
            self._analyse(match)

    def _point_at_hint(self) -> None:
        if (square := self._coach.hinted_square(self.match)) is not None:
            self._board.point_at(square)

    @work(group="move", exclusive=True)
    async def _let_computer_move(self) -> None:
        await self.sitting.let_computer_move()
        self.redraw()
        if self.match.phase is Phase.OVER:
            self._keep_in_touch()

    @work(group="analysis", exclusive=True)
    async def _analyse(self, match: Match) -> None:
        try:
            self._coach.learn(match, await self.sitting.analyse(match.position))
            self._point_at_hint()
        except ServiceError as error:
            self._analysing = None
            if self._coach.is_wanted(self.match):
                self._coach.give_up()
                self.tell(f"Hints and values are unavailable. {error}")
        self.redraw()

    @work(group="outbox")
    async def _keep_in_touch(self) -> None:
        """Have the service ready before it is needed, and give it any games that wait."""
        if not self.match.is_hot_seat:
            await self.sitting.warm_up()
            self.redraw()
            await self.sitting.send_games()
