"""The main screen: the board, and the game on it.

Other screens are imported when they are opened, to keep their widgets out of the first frame.
"""

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.reactive import var

from ttt_shared import CLASSIC, IllegalMoveError, Mark
from ttt_shared.terms import Difficulty
from ttt_tui.choices import Choices
from ttt_tui.local.last_room import LastRoom, last_room
from ttt_tui.match import First, Match, Mode, Phase, Setup
from ttt_tui.phrases import coaching, play
from ttt_tui.session import Listener, Session
from ttt_tui.ui.cycling import after
from ttt_tui.ui.screens import play_view
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.live_game import LiveGameScreen
from ttt_tui.ui.widgets.bar import Item

_GAME_IS_BACK = "Your unfinished game is back."
_RESEND_SECONDS = 15
_PANEL_BESIDE_CLASSIC = 100  # in a usual window, the first screen is a board and no more


class PlayScreen(LiveGameScreen, Listener):
    HELP_SECTIONS = ("Rules", "Keys", "Strategy", "The coach's words", "Questions")
    HAS_BOTTOM_BAR = True
    HAS_CHOICE_OF_BOARD = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", tooltip="Back to your game"),
        Binding("x", "take_side('X')", show=False, tooltip="Take X's marks"),
        Binding("n", "new_game", "New", tooltip="New game"),
        Binding("r", "review", "Review", tooltip="Review the game"),
        Binding("u", "undo", "Undo", tooltip="Undo"),
        Binding("i", "hint", "Hint", tooltip="Hint"),
        Binding("v", "values", "Values", tooltip="Values: show or hide"),
        Binding("o", "take_side('O')", show=False, tooltip="Take O's marks"),
        Binding("o", "online", "Friend", tooltip="Play a friend online"),
        Binding("p", "puzzles", "Puzzles", tooltip="Puzzles"),
        Binding("q", "app.quit", "Quit"),
        Binding("e", "explore", "Explore", tooltip="Explore: play both sides"),
        Binding("w", "watch", "Watch it think", tooltip="Watch the computer think"),
        Binding("c", "back_to_room", show=False, tooltip="Back to your room"),
        Binding("s", "study", show=False, tooltip="Study: your rating, lessons and practice"),
        Binding("x", "resign", show=False, tooltip="Resign"),
        Binding("g", "history", show=False, tooltip="Past games and statistics"),
        Binding("m", "next_mode", show=False, tooltip="Mode: vs Computer or 2 Players"),
        Binding("d", "next_difficulty", show=False, tooltip="Next difficulty"),
        Binding(
            "plus,equals_sign", "step_level(1)", show=False, key_display="+", tooltip="Level up"
        ),
        Binding("minus", "step_level(-1)", show=False, tooltip="Level down"),
        Binding("f", "next_first", show=False, tooltip="Change who moves first"),
        Binding("b", "pick_board", show=False, tooltip="Board size and rules"),
        # These are reached when the binding above on the same key is not on offer.
        Binding("r", "say('Finish the game to review it.')", show=False),
        Binding("u", "why_no_undo", show=False),
        Binding("x", "why_no_resigning", show=False),
        Binding("i", "say('A hint needs it to be your turn.')", show=False),
        Binding("v", "say('Values need a game in play.')", show=False),
        Binding("w", "say('The game is over: there is nothing to think about.')", show=False),
        Binding("d", "say('Two players have no difficulty.')", show=False),
        Binding("f", "say('With two players, X moves first.')", show=False),
    ]

    match: var[Match] = var(Match.new(Setup()), init=False)

    def __init__(self, session: Session, *, is_resumed: bool) -> None:
        super().__init__(session, session.match.game)
        self.set_reactive(PlayScreen.match, session.match)
        self.set_reactive(PlayScreen.aside, _GAME_IS_BACK if is_resumed else "")
        self._open_room: LastRoom | None = None  # one whose game has not been seen to end

    @property
    def has_panel(self) -> bool:
        is_roomy = self.shape != CLASSIC or self.size.width >= _PANEL_BESIDE_CLASSIC
        return is_roomy and super().has_panel

    def on_mount(self) -> None:
        self.session.listener = self
        self.fit_window()
        self.draw()  # or the first frame would be blank
        self.call_after_refresh(self.session.wake)
        self.set_interval(_RESEND_SECONDS, self.session.upload_games)

    def on_screen_resume(self, resume: events.ScreenResume) -> None:
        resume.refresh_styles = False  # or all would be styled twice before the first frame
        last = last_room(self.session.store.preferences)
        if (room := None if last and last.is_over else last) != self._open_room:
            self._open_room = room
            self.draw()

    def session_changed(self) -> None:
        if self.match == self.session.match:
            self.draw()  # the score or the service has changed
        self.match = self.session.match

    def session_says(self, message: str) -> None:
        self.tell(message)

    def session_started(self, task: asyncio.Task[None]) -> None:
        self.run_worker(task)  # so that a bug in it ends the app, and is not lost

    def watch_match(self, old: Match, match: Match) -> None:
        if _offered(match) != _offered(old):
            self.refresh_bindings()
        hinted = play_view.hinted_square(match)
        if hinted is not None and hinted != play_view.hinted_square(old):
            self.board.point_at(hinted)
        self.failure = match.failure
        if match.revision != old.revision or match.advice != old.advice:
            self.put(match.game)
        else:
            self.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "undo" and self.session.game_left:
            return True
        if action == "back_to_room":
            return self._open_room is not None
        if action == "back":
            return self.match.is_practice or self.is_looking_back
        return _offered(self.match).get(action, super().check_action(action, parameters))

    def commands(self) -> Iterator[SystemCommand]:
        yield from super().commands()
        if self.check_action("pick_level", ()):
            yield self.command("Choose a level", "pick_level")
        yield self.command("Reset the counters", "reset")

    def live_scene(self) -> Scene:
        return play_view.scene(self.session, self.match)

    def draw(self) -> None:
        super().draw()
        wordings = play_view.score_wordings(self.session, with_counters=not self.has_panel)
        if self._open_room:
            back = Item("Back to your room", "back_to_room", "c", is_strong=True, gap=1)
            wordings = [*([*items, back] for items in wordings), [back]]
        self.bottom_bar.show(*wordings, asides=play_view.service_wordings(self.session))

    def try_again(self) -> None:
        self.session.retry()

    def play(self, square: int) -> None:
        match = self.session.match
        if match.phase is Phase.OVER:
            self.aside = "This game is over. Press n for a new one."
        elif match.phase is Phase.STALLED:
            self.action_retry()
        elif match.phase is Phase.HUMAN and self.allows(match.position, square):
            try:
                self.session.play(square)
            except IllegalMoveError as error:  # a side has to be taken first
                self.aside = str(error)

    def action_take_side(self, marks: str) -> None:
        self.session.take_side(Mark(marks))

    def action_resign(self) -> None:
        self.if_sure("Resign this game? It counts as a loss.", "Resign", self.session.resign)

    def action_why_no_resigning(self) -> None:
        self.aside = play.why_no_resigning(self.match)

    def action_go_to(self, step: int) -> None:
        super().action_go_to(step)
        self.refresh_bindings()

    def leave(self) -> None:
        self.session.end_practice()

    def action_new_game(self) -> None:
        self.session.new_game()

    def action_next_mode(self) -> None:
        self.session.new_game(Choices(mode=after(self.session.setup.mode, Mode)))

    def action_next_difficulty(self) -> None:
        if self.match.setup.has_levels:
            self._set_level(self.session.next_level(1) or self.session.levels[0])
        else:
            self.action_set_difficulty(after(self.session.setup.difficulty, Difficulty))

    def action_step_level(self, direction: int) -> None:
        self._set_level(self.session.next_level(direction))

    def action_pick_level(self) -> None:
        from ttt_tui.ui.screens.level_picker import LevelPicker

        picker = LevelPicker(self.session.levels, self.session.setup.level)
        self.app.push_screen(picker, self._set_level)

    def action_set_difficulty(self, level: str) -> None:
        if level != self.session.setup.difficulty:
            self.session.new_game(Choices(difficulty=Difficulty(level)))

    def action_next_first(self) -> None:
        self.session.new_game(Choices(first=after(self.session.setup.first, First)))

    def action_pick_board(self) -> None:
        from ttt_tui.ui.screens.board_picker import BoardPicker, Picked

        setup = self.match.setup
        current = Picked(setup.shape, setup.rules, setup.opening)

        def use(picked: Picked | None) -> None:
            if picked and picked != current:
                self.session.new_game(Choices(**picked._asdict()))

        self.app.push_screen(BoardPicker(current, offers_swap2=True), use)

    def action_undo(self) -> None:
        if self.match.can_undo:
            self.session.undo()
        elif self.session.game_left:
            self.session.undo()
            self.aside = _GAME_IS_BACK
        else:
            self.action_why_no_undo()

    def action_why_no_undo(self) -> None:
        self.aside = play.why_no_undo(self.match)

    def action_hint(self) -> None:
        if self.match.can_be_advised:
            self.aside = ""
            self.session.ask_for_hint()
        else:
            self.aside = play.why_no_hint(self.match)

    def action_values(self) -> None:
        self.session.toggle_values()
        if self.match.advice.shows_values and not self.match.can_be_advised:
            self.aside = "Values will show on your turn."

    def action_review(self) -> None:
        from ttt_tui.ui.screens.review import ReviewScreen

        match = self.match
        names = {mark: play.player_name(match, mark) for mark in Mark if match.has_computer}
        self.app.push_screen(ReviewScreen(self.session, match.game, match.you, names=names))

    def action_explore(self) -> None:
        from ttt_tui.ui.screens.explore import ExploreScreen

        if self.match.game.moves:
            self.session.count_as_assisted()
        self.app.push_screen(ExploreScreen(self.session, self.game, self.step))

    def action_watch(self) -> None:
        from ttt_tui.ui.screens.thinking import ThinkingScreen
        from ttt_tui.ui.screens.tree import TreeScreen

        self.session.count_as_assisted()
        screen = TreeScreen if coaching.is_solved(self.shape) else ThinkingScreen
        self.app.push_screen(screen(self.session, self.shown))

    def action_puzzles(self) -> None:
        from ttt_tui.ui.screens.task import TaskScreen

        setup = self.session.setup
        self.app.push_screen(TaskScreen.of_puzzles(self.session, setup.shape, setup.rules))

    def action_study(self) -> None:
        from ttt_tui.ui.screens.study import StudyScreen

        self.app.push_screen(StudyScreen(self.session))

    def action_online(self) -> None:
        from ttt_tui.service.entries import Host, Join
        from ttt_tui.ui.screens.online import OnlineDialog
        from ttt_tui.ui.screens.room import RoomScreen

        def enter(entry: Host | Join | None) -> None:
            if entry:
                self.app.push_screen(RoomScreen(self.session, entry))

        self.app.push_screen(OnlineDialog(self.session), enter)

    def action_back_to_room(self) -> None:
        from ttt_tui.service.entries import way_back
        from ttt_tui.ui.screens.room import RoomScreen

        if self._open_room:
            self.app.push_screen(RoomScreen(self.session, way_back(self._open_room)))

    def action_history(self) -> None:
        from ttt_tui.ui.screens.history import HistoryScreen

        self.app.push_screen(HistoryScreen(self.session))

    def action_reset(self) -> None:
        def reset() -> None:
            self.session.reset_score()
            self.aside = "The counters are reset."

        question = f"Reset Won, Lost and Draw for {self.board_title.label}? Past games are kept."
        self.if_sure(question, "Reset", reset)

    def _set_level(self, level: int | None) -> None:
        if level and level != self.session.setup.level:
            self.session.new_game(Choices(level=level))
            left = play.about_the_game_left(self.session.game_left)
            self.aside = f"Level {level}: {play.LEVEL_WORDS[level]}. {left}".strip()


def _offered(match: Match) -> dict[str, bool]:
    """The actions that are not always on offer, and whether each is now."""
    is_over = match.phase is Phase.OVER
    has_levels = match.counts and match.setup.has_levels
    return {
        "back": match.is_practice,
        "take_side": match.may_take_side and match.phase is Phase.HUMAN,
        "resign": match.can_resign,
        "watch": not is_over,
        "review": is_over,
        "undo": not is_over or match.can_undo,
        "hint": not is_over,
        "values": not is_over,
        "set_difficulty": match.has_computer,
        "next_difficulty": match.has_computer,
        "step_level": has_levels,
        "pick_level": has_levels,
        "next_first": match.has_computer,
    }
