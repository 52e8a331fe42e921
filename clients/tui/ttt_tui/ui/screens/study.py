"""Study: how the player is getting on, and what is most worth doing next."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Sparkline, Static
from textual.widgets.option_list import Option

from ttt_shared import Rules, Shape
from ttt_shared.rules import RENJU_K, rules_name
from ttt_shared.terms import plural
from ttt_shared.wire.study import RATED_BOARD, LessonProgress, Progress, TaskRequest, is_rated_board
from ttt_tui.choices import Choices
from ttt_tui.match import Mode
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.study import fetch_progress
from ttt_tui.text import printable
from ttt_tui.ui.cycling import after
from ttt_tui.ui.labels import MUTED, board_size
from ttt_tui.ui.screens.base import BACK, BaseScreen
from ttt_tui.ui.screens.task import TaskScreen
from ttt_tui.ui.widgets.bar import Bar, Item

_LOOK_AGAIN_SECONDS = 1
_TITLE_WIDTH = 22

_Entry = tuple[Content, Callable[[], None] | None]  # without an action, it is a heading


class StudyScreen(BaseScreen):
    HELP_SECTIONS = ("Study",)
    CSS_PATH = "study.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("p", "play", "Rated game", tooltip="Play a rated game at the next level"),
        Binding("c", "carry_key", "Use on a phone", tooltip="Carry your key to or from a phone"),
        Binding("b", "next_rules", show=False, tooltip="The rating under other rules"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rules = (
            session.setup.rules if is_rated_board(session.setup.shape) else Rules.FREESTYLE
        )
        self._progress: Progress | None = None
        self._entries: list[_Entry] = []
        self._title, self._list = Bar("top"), OptionList(compact=True)
        self._rating, self._trend = Static(id="rating"), Sparkline()
        self._themes = Static(id="themes")
        self._rating.border_title, self._themes.border_title = "Rating", "What costs you most"

    def compose_page(self) -> ComposeResult:
        yield self._title
        with Container(id="study"):
            yield self._list
            yield VerticalScroll(
                self._rating, self._trend, self._themes, id="standing", can_focus=False
            )
        yield self._failure

    def on_screen_resume(self) -> None:
        self._load()

    def on_screen_suspend(self) -> None:
        self.workers.cancel_node(self)

    def on_option_list_option_selected(self, chosen: OptionList.OptionSelected) -> None:
        _, act = self._entries[chosen.option_index]
        if act and self.is_active:
            act()

    def draw(self) -> None:
        title = Item("Study", is_strong=True)
        self._title.show([title, Item(rules_name(self._rules, RENJU_K), "next_rules", "b", gap=1)])
        if (progress := self._progress) is None:
            self._rating.update("" if self.failure else "Loading...")
            self._trend.display = self._themes.display = False
            return
        self._rating.update(_rating(progress))
        self._trend.data, self._trend.display = progress.trend, len(progress.trend) > 2
        self._themes.update(_themes(progress))
        self._themes.display = True

    def try_again(self) -> None:
        self._load()

    def action_play(self) -> None:
        if self._progress:
            self._play(RATED_BOARD, self._progress.next_level)

    def action_next_rules(self) -> None:
        self._rules = after(self._rules, Rules)
        self._load()

    def action_carry_key(self) -> None:
        from ttt_tui.ui.screens.key import KeyScreen

        self.app.push_screen(KeyScreen(self.session))

    def _entries_for(self, progress: Progress) -> Iterator[_Entry]:
        suggestion = progress.next
        label = Content.styled(f"▸ {printable(suggestion.label)}\n", "bold")
        act = practise = partial(self._practise, TaskRequest(rules=self._rules))
        if suggestion.action == "play" and suggestion.shape and suggestion.level:
            act = partial(self._play, Shape.parse(suggestion.shape), suggestion.level)
        yield label + printable(suggestion.comment), act
        if suggestion.action == "play":
            yield Content("  More practice"), practise
        yield Content.styled("\nLessons", "bold $accent"), None
        for lesson in progress.lessons:
            yield _lesson(lesson), partial(self._practise, TaskRequest(lesson=lesson.name))

    def _practise(self, asked: TaskRequest) -> None:
        self._list.highlighted = 0  # where the next thing to do is, on coming back
        self.app.push_screen(TaskScreen(self.session, asked))

    def _play(self, shape: Shape, level: int) -> None:
        chosen = Choices(Mode.COMPUTER, shape=shape, level=level, rules=self._rules)
        match = self.session.match
        if not (match.counts and chosen.allow(match)) or match.is_over or match.assisted:
            self.session.new_game(chosen)
        self.action_back()

    @work(exclusive=True)
    async def _load(self) -> None:
        self.failure = None
        try:
            self._show(progress := await fetch_progress(self.session, self._rules))
            while progress.unexamined_games:
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                self._show(progress := await fetch_progress(self.session, self._rules))
        except ServiceError as error:
            self.failure = f"Study is unavailable. {error}"
            self.draw()

    def _show(self, progress: Progress) -> None:
        if progress != self._progress:
            self._progress, self._entries = progress, list(self._entries_for(progress))
            place = self._list.highlighted or 0
            self._list.set_options(Option(words, disabled=not act) for words, act in self._entries)
            self._list.highlighted = place
        self.draw()


def _lesson(lesson: LessonProgress) -> Content:
    begun = f"{lesson.solved} of {lesson.positions}" if lesson.solved and not lesson.is_done else ""
    return Content.assemble(
        ("✓ ", "$text-success") if lesson.is_done else "  ",
        printable(lesson.title).ljust(_TITLE_WIDTH),
        (f"{board_size(Shape.parse(lesson.shape)):<7}{begun}", MUTED),
    )


def _rating(progress: Progress) -> Content:
    lines = [Content(printable(progress.comment)), Content(f"Next: level {progress.next_level}")]
    if progress.rating is not None:
        rest = f" ± {progress.deviation}"
        lines.insert(0, Content.assemble((str(progress.rating), "bold $mark-x"), (rest, MUTED)))
    return Content("\n").join(lines)


def _themes(progress: Progress) -> Content:
    titles = {lesson.name: lesson.title for lesson in progress.lessons}
    lines = [
        Content.assemble(
            printable(f"{theme.name.capitalize()}: {plural(theme.mistakes, 'mistake')}"),
            (f"\n  Lesson: {printable(titles.get(theme.lesson, theme.lesson))}", MUTED),
        )
        for theme in progress.themes
    ]
    if progress.unexamined_games:
        games = plural(progress.unexamined_games, "game")
        lines.append(Content.styled(f"Looking through {games}...", MUTED))
    nothing = Content.styled("Your mistakes against the computer will show here.", MUTED)
    return Content("\n").join(lines or [nothing])
