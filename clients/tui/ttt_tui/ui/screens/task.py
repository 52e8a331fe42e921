"""A position to solve: a lesson's, a mistake of the player's own, or a puzzle."""

from dataclasses import replace
from typing import ClassVar

from msgspec import structs
from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Rules, Shape
from ttt_shared.game import Game, replay
from ttt_shared.terms import Result
from ttt_shared.wire.learning import PuzzleKind
from ttt_shared.wire.study import TaskRequest
from ttt_tui.phrases import study as phrases
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.study import Attempt, Stage, TaskRun
from ttt_tui.text import printable
from ttt_tui.ui.labels import in_colour, legend
from ttt_tui.ui.screens.base import BACK
from ttt_tui.ui.screens.board_picker import BoardPicker, Picked
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.imagined_line import ImaginedLineScreen, Line
from ttt_tui.ui.screens.live_game import LiveGameScreen
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture

_RESULTS = {Stage.SOLVED: Result.WON, Stage.REFUTED: Result.LOST}
_LONGEST_TITLE = 40


class TaskScreen(ImaginedLineScreen, LiveGameScreen):
    HELP_SECTIONS = ("Solving", "Puzzles", "Signs on the board", "The coach's words")
    FACTS_TITLE = "Progress"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("n", "next", "Next", tooltip="Go on to the next"),
        Binding("i", "hint", "Hint", tooltip="Hint"),
        Binding("s", "give_up", "Solution", tooltip="Give up, and see the solution"),
        Binding("d", "daily", "Today's", tooltip="The puzzle of the day"),
        Binding("b", "pick_board", "Board", tooltip="Board size and rules"),
        Binding("u", "take_back", show=False, tooltip="Try again"),
        Binding("w", "show_why", show=False, tooltip="Show why the try fails"),
        Binding("w,v,e,u", "say('That is off while you solve.')", show=False),
    ]

    def __init__(self, session: Session, asked: TaskRequest) -> None:
        super().__init__(session, _empty_board(asked))
        self._run = TaskRun(session, asked)
        self.attempt: Attempt | None = None

    @classmethod
    def of_puzzles(cls, session: Session, shape: Shape, rules: Rules) -> "TaskScreen":
        return cls(session, TaskRequest(puzzle="ladder", shape=str(shape), rules=rules))

    @property
    def line(self) -> Line | None:
        if (attempt := self.attempt) and attempt.stage is Stage.SHOWN:
            return Line("The solution", self.position, attempt.task.steps)
        if attempt and attempt.stage is Stage.REFUTED and not self.is_looking_back:
            return Line("What follows", self.position, attempt.refutation, self.game.last_move)
        return None

    def on_mount(self) -> None:
        self._fetch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("take_back", "show_why"):
            return self.attempt is not None and self.attempt.stage is Stage.REFUTED
        if action == "hint":
            return self.attempt is None or self.attempt.stage in (Stage.SOLVING, Stage.CHECKING)
        if action in ("daily", "pick_board"):
            return self._run.asked.puzzle is not None
        return action != "copy_game" and super().check_action(action, parameters)

    def live_scene(self) -> Scene:
        attempt, asked = self.attempt, self._run.asked
        task = attempt.task if attempt else None
        counts = phrases.counts(task, self._run.streak)
        name = printable(task.title, _LONGEST_TITLE) if task else "Study"
        name = {"ladder": "Puzzles", "daily": "Puzzle of the day"}.get(asked.puzzle or "", name)
        title, action = Item(name, is_strong=True), "pick_board" if asked.puzzle else ""
        board, short = (
            each._replace(action=action) for each in (self.board_title, self.short_board_title)
        )
        scores = [] if self.has_panel else list(map(Item, counts))
        scene = Scene(
            Picture(self.position, self.shown.last_move),
            [[title, board, *scores], [short if asked.puzzle else title, *scores], [title, short]],
            Content("Finding a puzzle..." if asked.puzzle else "Finding a position..."),
            legend=Content(),
            facts=Content("\n".join(counts)) or None,
        )
        if attempt is None:
            return scene if asked.puzzle else scene._replace(top=[[title]])
        solver, picture = attempt.game.first, _picture(attempt)
        scene = scene._replace(
            picture=picture,
            status=in_colour(phrases.status(attempt), solver),
            legend=legend(picture, solver, _star_means(attempt)),
            note=phrases.note(attempt),
            words=phrases.words(attempt),
            result=_RESULTS.get(attempt.stage),
            next_steps=self._steps_after(attempt),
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
            self.aside = "Press n to go on."

    def try_again(self) -> None:
        self.failure = None
        if self.attempt is None:
            self._fetch()

    def action_next(self) -> None:
        if self.attempt and self.attempt.is_last:
            self.leave()
        elif self._run.asked.puzzle == "daily":
            self._switch(puzzle="ladder")
        else:
            self._fetch()

    def action_daily(self) -> None:
        self._switch(puzzle="daily")

    def action_hint(self) -> None:
        if (attempt := self.attempt) and attempt.stage is Stage.SOLVING:
            self._show(replace(attempt, shows_hint=True, was_helped=True))
            self.board.point_at(attempt.hinted)

    def action_take_back(self) -> None:
        if (attempt := self.attempt) and attempt.stage is Stage.REFUTED:
            self._show(attempt.retried())

    def action_show_why(self) -> None:
        self.action_show_line()

    def action_give_up(self) -> None:
        if (attempt := self.attempt) is None or attempt.stage is Stage.CHECKING:
            return
        if self.is_in_line or attempt.stage is Stage.SHOWN:
            self.action_show_line()
            return
        self._show(shown := attempt.shown())
        if attempt.stage is not Stage.SOLVED:
            # The worker belongs to the app, so that leaving this screen does not cancel it.
            self.app.run_worker(self._report_giving_up(shown))

    def action_pick_board(self) -> None:
        def use(picked: Picked | None) -> None:
            if picked:
                self._switch(puzzle="ladder", shape=str(picked.shape), rules=picked.rules)

        asked = self._run.asked
        self.app.push_screen(BoardPicker(Picked(Shape.parse(asked.shape), asked.rules)), use)

    def _switch(self, **changes: object) -> None:
        self._run = TaskRun(self.session, structs.replace(self._run.asked, **changes))
        self._fetch()

    def _steps_after(self, attempt: Attempt) -> list[Item]:
        label = "Next puzzle" if self._run.asked.puzzle else "Finish" if attempt.is_last else "Next"
        onward = Item(label, "next", "n", is_strong=True, gap=1)
        again = Item("Try again", "take_back", "u", is_strong=True)
        why = [Item("Show why", "show_why", "w", gap=1)] if attempt.refutation else []
        return {
            Stage.SOLVED: [onward],
            Stage.REFUTED: [again, *why, Item("Solution", "give_up", "s", gap=1)],
            Stage.SHOWN: [Item("Step through it", "show_line", "s"), onward],
        }.get(attempt.stage, [])

    def _show(self, attempt: Attempt | None) -> None:
        self.attempt, self.failure, asked = attempt, None, self._run.asked
        self.refresh_bindings()
        self.board.visible = bool(attempt or asked.puzzle)  # or else its size is not known yet
        if attempt:
            self.put(attempt.game)
            self.board.focus()
        else:
            self.put(_empty_board(asked) if asked.puzzle else self.game)

    @work(exclusive=True)
    async def _fetch(self) -> None:
        self._show(None)
        try:
            self._show(await self._run.next())
        except ServiceError as error:
            may_help = error.code == "no_puzzle" and self._run.asked.puzzle
            advice = " Press b for another board." if may_help else ""
            self.failure = f"There is nothing to solve. {error}{advice}"

    @work(exclusive=True)
    async def _check(self, attempt: Attempt, square: int) -> None:
        try:
            self._show(await self._run.try_move(attempt, square))
        except ServiceError as error:
            self._show(None if error.code == "not_found" else attempt)  # its game was deleted
            self.failure = f"The move could not be checked, and is taken back. {error}"

    async def _report_giving_up(self, shown: Attempt) -> None:
        try:
            note = await self._run.give_up(shown)
        except ServiceError as error:
            self.tell(f"This was not recorded. {error}")
        else:
            if self.attempt is shown and self.is_running:
                self.attempt = replace(shown, note=note)
                self.draw()


def _empty_board(asked: TaskRequest) -> Game:
    return Game.of(Shape.parse(asked.shape), rules=asked.rules)


def _star_means(attempt: Attempt) -> str:
    return "wins" if attempt.task.kind is PuzzleKind.WIN else "holds"


def _picture(attempt: Attempt) -> Picture:
    game, task = attempt.game, attempt.task
    picture = Picture(game.position, game.last_move, is_open=attempt.stage is Stage.SOLVING)
    if attempt.stage is Stage.REFUTED:
        reply = [move.index for move in attempt.refutation[:1]]
        after = replay(game.position, reply)[-1]
        return Picture(after, lit=attempt.theme_cells, played=game.last_move, imagined=reply)
    if attempt.stage is Stage.SHOWN:
        return picture._replace(starred=[attempt.hinted], lit=task.theme_cells)
    if attempt.stage is Stage.SOLVED and not game.position.is_over:
        return picture._replace(lit=attempt.theme_cells)
    if attempt.shows_hint:
        lit = [] if game.moves else task.theme_cells  # the theme is that of the first move
        return picture._replace(starred=[attempt.hinted], lit=lit)
    return picture
