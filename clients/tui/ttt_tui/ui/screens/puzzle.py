"""Puzzles: win in so many moves, against the longest defence."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Rules, Shape
from ttt_shared.game import Game, replay
from ttt_shared.terms import Result
from ttt_tui.phrases import puzzle as phrases
from ttt_tui.puzzle import Attempt, PuzzleRun, Stage
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.labels import in_colour, legend
from ttt_tui.ui.screens.board_picker import BoardPicker, Picked
from ttt_tui.ui.screens.board_screen import BACK, Scene
from ttt_tui.ui.screens.lesson import LessonScreen, Line
from ttt_tui.ui.screens.live_game import LiveGameScreen
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture

_RESULTS = {Stage.SOLVED: Result.WON, Stage.REFUTED: Result.LOST}
_NEXT = Item("Next puzzle", "next", "n", gap=1)
_NEXT_STEPS = {
    Stage.SOLVED: [_NEXT],
    Stage.REFUTED: [
        Item("Try again", "take_back", "u"),
        Item("Solution", "give_up", "s", gap=1),
        _NEXT,
    ],
    Stage.SHOWN: [Item("Step through it", "show_line", "s"), _NEXT],
}


class PuzzleScreen(LessonScreen, LiveGameScreen):
    HELP_SECTIONS = ("Puzzles", "Signs on the board", "The coach's words")
    FACTS_TITLE = "Progress"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("n", "next", "Next", tooltip="Next puzzle"),
        Binding("i", "hint", "Hint", tooltip="Hint"),
        Binding("s", "give_up", "Solution", tooltip="Give up, and see the solution"),
        Binding("d", "daily", "Today's", tooltip="The puzzle of the day"),
        Binding("b", "pick_board", "Board", tooltip="Board size and rules"),
        Binding("u", "take_back", show=False, tooltip="Try again"),
        Binding("w,v,e,u", "say('That is off in puzzles.')", show=False),
    ]

    def __init__(self, session: Session, shape: Shape, rules: Rules = Rules.FREESTYLE) -> None:
        super().__init__(session, Game.of(shape, rules=rules))
        self._run = PuzzleRun(session, shape, rules)
        self.attempt: Attempt | None = None
        self._wants_daily = False

    @property
    def line(self) -> Line | None:
        if (attempt := self.attempt) is None or attempt.stage is not Stage.SHOWN:
            return None
        return Line("The solution", self.position, attempt.puzzle.steps, attempt.puzzle.line)

    def on_mount(self) -> None:
        self._fetch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_back":
            return self.attempt is not None and self.attempt.stage is Stage.REFUTED
        return action != "copy_game" and super().check_action(action, parameters)

    def live_scene(self) -> Scene:
        attempt, counts = self.attempt, phrases.counts(self._run.progress)
        title = Item("Puzzle of the day" if self._wants_daily else "Puzzles", is_strong=True)
        board = self.board_title._replace(action="pick_board")
        scores = [] if self.has_panel or self._wants_daily else list(map(Item, counts))
        short = self.short_board_title._replace(action="pick_board")
        scene = Scene(
            Picture(self.position, self.shown.last_move),
            [[title, board, *scores], [short, *scores], [title, short]],
            Content("Finding a puzzle..."),
            legend=Content(),
            facts=Content("\n".join(counts)),
        )
        if attempt is None:
            return scene
        solver, picture = attempt.game.first, _picture(attempt)
        scene = replace(
            scene,
            picture=picture,
            status=in_colour(phrases.status(attempt), solver),
            legend=legend(picture, solver, "wins"),
            words=phrases.words(attempt),
            result=_RESULTS.get(attempt.stage),
            next_steps=_NEXT_STEPS.get(attempt.stage, ()),
        )
        return self.with_line(scene, solver)

    def play(self, square: int) -> None:
        attempt = self.attempt
        if attempt and attempt.stage is Stage.SOLVING:
            if self.allows(self.position, square):
                self._show(replace(attempt, game=attempt.game.play(square), stage=Stage.CHECKING))
                self._check(attempt, square)
        elif attempt and attempt.stage is Stage.REFUTED:
            self.action_take_back()
            if square != attempt.game.last_move:  # another square is another try
                self.play(square)
        elif attempt and attempt.stage is not Stage.CHECKING:
            self.aside = "Press n for the next puzzle."

    def try_again(self) -> None:
        self.failure = None
        if self.attempt is None:
            self._fetch()

    def action_next(self) -> None:
        self._wants_daily = False
        self._fetch()

    def action_daily(self) -> None:
        self._wants_daily = True
        self._fetch()

    def action_hint(self) -> None:
        if (attempt := self.attempt) and attempt.stage is Stage.SOLVING:
            self._show(replace(attempt, shows_hint=True, was_helped=True))
            self.board.point_at(attempt.hinted)

    def action_take_back(self) -> None:
        if (attempt := self.attempt) and attempt.stage is Stage.REFUTED:
            self._show(attempt.retried())

    def action_give_up(self) -> None:
        if self.line:
            self.action_show_line()
        elif (attempt := self.attempt) and attempt.stage is not Stage.CHECKING:
            self._show(self._run.give_up(attempt))

    def action_pick_board(self) -> None:
        def use(picked: Picked | None) -> None:
            if picked:
                self._run = PuzzleRun(self.session, picked.shape, picked.rules)
                self.action_next()

        self.app.push_screen(BoardPicker(Picked(self._run.shape, self._run.rules)), use)

    def _show(self, attempt: Attempt | None) -> None:
        self.attempt, self.failure = attempt, None
        self.put(attempt.game if attempt else Game.of(self._run.shape, rules=self._run.rules))

    @work(exclusive=True)
    async def _fetch(self) -> None:
        self._show(None)
        try:
            self._show(await (self._run.of_the_day() if self._wants_daily else self._run.next()))
        except ServiceError as error:
            advice = " Press b for another board." if error.code == "no_puzzle" else ""
            self.failure = f"There is no puzzle. {error}{advice}"
        else:
            self._fetch_ahead()

    @work(exclusive=True, group="ahead")
    async def _fetch_ahead(self) -> None:
        with suppress(ServiceError):  # a failure shows when the puzzle is wanted
            await self._run.fetch_ahead()

    @work(exclusive=True)
    async def _check(self, attempt: Attempt, square: int) -> None:
        try:
            self._show(await self._run.try_move(attempt, square))
        except ServiceError as error:
            self._show(attempt)
            self.failure = f"The move could not be checked, and is taken back. {error}"


def _picture(attempt: Attempt) -> Picture:
    game, puzzle = attempt.game, attempt.puzzle
    picture = Picture(game.position, game.last_move, is_open=attempt.stage is Stage.SOLVING)
    if attempt.stage is Stage.REFUTED:
        reply = [] if attempt.refutation is None else [attempt.refutation]
        after = replay(game.position, reply)[-1]
        return Picture(after, lit=attempt.theme_cells, played=game.last_move, imagined=reply)
    if attempt.stage is Stage.SHOWN:
        return replace(picture, starred=puzzle.line[:1], lit=puzzle.theme_cells)
    if attempt.shows_hint:
        lit = [] if game.moves else puzzle.theme_cells  # the theme is that of the first move
        return replace(picture, starred=[attempt.hinted], lit=lit)
    return picture
