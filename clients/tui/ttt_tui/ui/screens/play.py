"""The main screen: the board, and the game on it.

Other screens are imported when they are opened, to keep their widgets out of the first frame.
"""

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from ttt_shared import Shape
from ttt_shared.position import EMPTY
from ttt_shared.terms import Difficulty
from ttt_tui.choices import Choices
from ttt_tui.match import First, Match, Mode, Phase, Setup
from ttt_tui.phrases import play
from ttt_tui.session import Session, Watcher
from ttt_tui.ui.cycling import after
from ttt_tui.ui.labels import board_name, in_colour
from ttt_tui.ui.screens import play_view
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.widgets.bar import Bar
from ttt_tui.ui.widgets.board import BoardView

_RESEND_SECONDS = 15


class PlayScreen(BaseScreen, Watcher):
    AUTO_FOCUS = "BoardView"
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
        # These are reached when the binding above on the same key is not on offer.
        Binding("r", "say('Finish the game to review it.')", show=False),
        Binding("u", "why_no_undo", show=False),
        Binding("i", "say('A hint needs it to be your turn.')", show=False),
        Binding("v", "say('Values need a game in play.')", show=False),
        Binding("d", "say('Two players have no difficulty.')", show=False),
        Binding("f", "say('With two players, X moves first.')", show=False),
    ]

    match: var[Match] = var(Match.of(Setup()), init=False)
    aside = var("", init=False)  # a remark that stays until the board changes

    def __init__(self, session: Session, *, is_resumed: bool) -> None:
        super().__init__(session)
        self.set_reactive(PlayScreen.match, session.match)
        self.set_reactive(PlayScreen.aside, "Your unfinished game is back." if is_resumed else "")
        self._board = BoardView(session.match.position)
        self._settings, self._score = Bar("top"), Bar("score")
        self._caption = Static(id="caption")

    @property
    def shape(self) -> Shape:
        return self.match.setup.shape

    def compose_page(self) -> ComposeResult:
        yield from (self._settings, self._board, self._caption, self._failure, self._score)

    def on_mount(self) -> None:
        self.session.watcher = self
        self.call_after_refresh(self.session.wake)
        self.set_interval(_RESEND_SECONDS, self.session.upload_games)

    def session_changed(self) -> None:
        self.match = self.session.match
        self._draw_score()
        for notice in self.session.store.take_notices():
            self.tell(notice)

    def session_says(self, message: str) -> None:
        self.tell(message)

    def session_started(self, task: asyncio.Task[None]) -> None:
        self.run_worker(task)  # so that a bug in it ends the app, and is not lost

    def watch_match(self, old: Match, match: Match) -> None:
        if match.revision != old.revision or match.advice != old.advice:
            self.set_reactive(PlayScreen.aside, "")
        if match.setup.shape != old.setup.shape:
            self.fit_window()
        if _offered(match) != _offered(old):
            self.refresh_bindings()
        hinted = play_view.hinted_square(match)
        if hinted is not None and hinted != play_view.hinted_square(old):
            self._board.point_at(hinted)
        self.failure = match.failure
        self.draw()

    def watch_aside(self) -> None:
        self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo" and self.session.can_bring_back:
            return True
        return _offered(self.match).get(action, super().check_action(action, parameters))

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        yield self.command("Explore: play both sides", "explore")
        yield self.command("Reset the counters", "reset")

    def draw(self) -> None:
        match = self.match
        self._board.show(play_view.picture(match))
        self._settings.show(*play_view.settings_wordings(match))
        self._draw_score()
        status = in_colour(play.status(match), match.position)
        note = self.aside or play_view.remark(match, with_key=self._board.is_compact)
        on_own_line = len(note) <= self.size.width and not self.has_class("-one-line")
        caption = Content("\n" if on_own_line else "  ").join([status, Content(note)])
        self._caption.update(caption, layout=False)

    def try_again(self) -> None:
        self.session.retry()

    def on_board_view_chosen(self, chosen: BoardView.Chosen) -> None:
        match = self.session.match
        if not self.is_in_view:
            return
        if match.phase is Phase.OVER:
            self.aside = "This game is over. Press n for a new one."
        elif match.phase is Phase.STALLED:
            self.action_retry()
        elif match.phase is Phase.THINKING or chosen.index >= self.shape.size:
            return
        elif match.position.cells[chosen.index] != EMPTY:
            self.aside = "That square is taken."
        else:
            self.session.play(chosen.index)

    def action_say(self, aside: str) -> None:
        self.aside = aside

    def action_new_game(self) -> None:
        self._start(None)

    def action_next_mode(self) -> None:
        self._start(Choices(mode=after(self.session.setup.mode, Mode)))

    def action_next_difficulty(self) -> None:
        self.action_set_difficulty(after(self.session.setup.difficulty, Difficulty))

    def action_set_difficulty(self, level: str) -> None:
        if level != self.session.setup.difficulty:
            self._start(Choices(difficulty=Difficulty(level)))

    def action_next_first(self) -> None:
        self._start(Choices(first=after(self.session.setup.first, First)))

    def action_pick_board(self) -> None:
        from ttt_tui.ui.screens.board_picker import BoardPicker

        def use(shape: Shape | None) -> None:
            if shape and shape != self.shape:
                self._start(Choices(shape=shape))

        self.app.push_screen(BoardPicker(self.shape), use)

    def action_undo(self) -> None:
        if self.session.can_bring_back:
            self.session.undo()
            self.aside = "Your unfinished game is back."
        elif self.match.can_undo:
            self.session.undo()
        else:
            self.action_why_no_undo()

    def action_why_no_undo(self) -> None:
        self.aside = play.why_no_undo(self.match)

    def action_hint(self) -> None:
        if self.match.phase is Phase.HUMAN:
            self.aside = ""
            self.session.ask_for_hint()
        else:
            self.aside = "A hint needs it to be your turn."

    def action_values(self) -> None:
        self.session.toggle_values()
        if self.match.advice.shows_values and self.match.phase is not Phase.HUMAN:
            self.aside = "Values will show on your turn."

    def action_end_practice(self) -> None:
        self.session.end_practice()

    def action_review(self) -> None:
        from ttt_tui.ui.screens.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.session, self.match.game, with_verdicts=True))

    def action_explore(self) -> None:
        from ttt_tui.ui.screens.explore import ExploreScreen

        if self.match.game.moves:
            self.session.count_as_assisted()
        self.app.push_screen(ExploreScreen(self.session, self.match.game))

    def action_history(self) -> None:
        from ttt_tui.ui.screens.history import HistoryScreen

        self.app.push_screen(HistoryScreen(self.session))

    def action_reset(self) -> None:
        from ttt_tui.ui.screens.confirm import ConfirmScreen

        def reset(is_sure: bool | None) -> None:
            if is_sure:
                self.session.reset_score()
                self.aside = "The counters are reset."

        question = f"Reset Won, Lost and Draw for {board_name(self.shape)}? Past games are kept."
        self.app.push_screen(ConfirmScreen(question, "Reset"), reset)

    def _start(self, choices: Choices | None) -> None:
        self.session.new_game(choices)
        if self.session.can_bring_back:
            self.aside = "Press u to bring back the game you left."

    def _draw_score(self) -> None:
        asides = play_view.service_wordings(self.session)
        self._score.show(play_view.score_items(self.session), asides=asides)


def _offered(match: Match) -> dict[str, bool]:
    """The actions that are not always on offer, and whether each is now."""
    is_over = match.phase is Phase.OVER
    return {
        "end_practice": match.is_practice,
        "review": is_over,
        "undo": not is_over or match.can_undo,
        "hint": not is_over,
        "values": not is_over,
        "set_difficulty": match.has_computer,
        "next_difficulty": match.has_computer,
        "next_first": match.has_computer,
    }
