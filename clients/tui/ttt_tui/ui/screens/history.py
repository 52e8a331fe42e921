"""Past games and their statistics."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from ttt_shared import CLASSIC, Rules, Shape
from ttt_shared.terms import Difficulty, Result, plural
from ttt_shared.wire.records import Record, Stats
from ttt_tui.match import Strength
from ttt_tui.phrases.history import absences
from ttt_tui.phrases.play import opponent_name
from ttt_tui.service.address import service_name
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.history import Absent, Filters
from ttt_tui.session import SEND_SECONDS, Session
from ttt_tui.ui.cycling import after
from ttt_tui.ui.labels import board_code
from ttt_tui.ui.screens.base import BACK, BaseScreen
from ttt_tui.ui.screens.review import ReviewScreen
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.games_table import GamesTable
from ttt_tui.ui.widgets.stats import results_chart, stats_table

Step = Callable[[], Awaitable[None]]


class HistoryScreen(BaseScreen):
    HELP_SECTIONS = ("Past games",)
    CSS_PATH = "history.tcss"
    AUTO_FOCUS = "GamesTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("c", "copy", "Copy in", tooltip="Copy in the built-in service's games"),
        Binding("enter", "open(False)", "Replay", key_display="⏎", tooltip="Replay this game"),
        Binding("r", "open(True)", "Review", tooltip="Review this game"),
        Binding("x,delete", "delete", "Delete", key_display="x", tooltip="Delete this game"),
        Binding("X", "delete_all", "Delete all", tooltip="Delete all games"),
        Binding("d", "filter_level", show=False, tooltip="Filter by level"),
        Binding("o", "filter_result", show=False, tooltip="Filter by result"),
        Binding("b", "filter_board", show=False, tooltip="Filter by board"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._history = session.history
        self._table = GamesTable()
        self._title, self._filter_bar = Bar("top"), Bar("filters")
        self._summary, self._empty = Static(id="stats"), Static(id="empty")
        self._notes = Static(id="absent")
        self._filters = Filters()
        self._in_play = session.match.setup.shape, session.match.setup.rules
        self._boards: set[tuple[Shape, Rules]] = {(CLASSIC, Rules.FREESTYLE), self._in_play}
        self._levels: set[int] = set()
        self._next_page: str | None = None
        self._cursors: set[str] = set()
        self._is_loading = True
        self._stats: tuple[str, Stats, list[Result]] | None = None
        self._absent: Absent | None = None

    def compose_page(self) -> ComposeResult:
        yield from (self._title, self._summary, self._filter_bar)
        yield from (Vertical(self._table, id="games"), self._empty, self._notes)
        yield self._failure

    def on_mount(self) -> None:
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...] = ()) -> bool:
        if action.startswith(("open", "delete")):
            return self._table.current is not None
        if action == "copy":
            return bool(self._absent and self._absent.can_copy)
        return super().check_action(action, parameters)

    def draw(self) -> None:
        whose = service_name(self.session.connection.name or "...")
        self._title.show(
            [Item(f"Your games on {whose}", is_strong=True)], [Item(whose, is_strong=True)]
        )
        self._draw_filters()
        self.refresh_bindings()
        self._table.set_narrow(self.is_narrow)
        self.set_class(self._table.current is None, "-empty")
        self._empty.update(self._why_empty())
        notes = absences(self._absent) if self._absent else []
        if self._absent and self._absent.waiting and not self.session.store.is_saving_games:
            notes.append("Nothing can be saved here, so they will be lost when you quit.")
        if self.check_action("copy"):
            notes.append("Press c to copy in the built-in service's games.")
        self._notes.update(Content(" ".join(notes)))
        self.set_class(bool(notes), "-absent")
        if self._stats:
            title, stats, recent = self._stats
            table = stats_table(title, stats, narrow=self.is_narrow)
            chart = results_chart(recent, table.get_optimal_width({}, self.size.width))
            self._summary.update(table + "\n" + chart if recent else table)

    def on_games_table_near_end(self) -> None:
        # A page may have arrived since the table asked.
        if self._table.is_near_end and self._next_page and not self._is_loading:
            self._is_loading = True
            self._load_more()

    def on_data_table_row_selected(self) -> None:
        self.action_open(False)

    def action_open(self, with_verdicts: bool) -> None:
        if (record := self._table.current) and self.is_active:
            game, you = record.replay(), record.human
            computer = f"Computer, {opponent_name(record.level or record.difficulty)}"
            names = {you: "You", you.other: computer}
            self.app.push_screen(
                ReviewScreen(self.session, game, you, is_replay=not with_verdicts, names=names)
            )

    def action_filter_level(self) -> None:
        """Through the difficulties, and then the levels that there are games at."""
        strengths: list[Strength | None] = [None, *Difficulty, *sorted(self._levels)]
        self._filter(replace(self._filters, strength=after(self._filters.strength, strengths)))

    def action_filter_result(self) -> None:
        self._filter(replace(self._filters, result=after(self._filters.result, [None, *Result])))

    def action_filter_board(self) -> None:
        boards = sorted(self._boards, key=lambda each: (each[0].size, str(each[0]), each[1]))
        self._filter(replace(self._filters, board=after(self._filters.board, [None, *boards])))

    def action_delete(self) -> None:
        if record := self._table.current:
            self._ask(
                "Delete this game? It cannot be brought back.",
                partial(self._history.delete, record.id),
                partial(self._forget, record),
            )

    def action_delete_all(self) -> None:
        whose = service_name(self.session.connection.name or "this service")
        question = f"Delete all your games on {whose}, on every board and level?"
        self._ask(f"{question} They cannot be brought back.", self._history.delete_all, self._load)

    def action_copy(self) -> None:
        async def copy() -> None:
            self.tell(f"Copied in {plural(await self._history.copy_built_in(), 'game')}.")

        self._change(copy, self._load)

    def try_again(self) -> None:
        self._load()

    def _draw_filters(self) -> None:
        level, result, board = vars(self._filters).values()
        filters = [
            ("d", "filter_level", "Level", level and opponent_name(level)),
            ("o", "filter_result", "Result", result and result.title()),
            ("b", "filter_board", "Board", board and board_code(*board)),
        ]
        self._filter_bar.show(
            [
                Item(f"{name}: {value or 'all'}", action, key, is_selected=bool(value), gap=1)
                for key, action, name, value in filters
            ],
            [
                Item(value or name, action, key, is_selected=bool(value))
                for key, action, name, value in filters
            ],
        )

    def _why_empty(self) -> str:
        if self.failure or self._is_loading:
            return "" if self.failure else "Loading..."
        if self._filters != Filters():
            return "No games match these filters."
        return "No games here yet. Finish one against the computer, and it will be here to replay."

    def _filter(self, filters: Filters) -> None:
        self._filters, before = filters, self._filters
        self._load(with_summary=filters.board != before.board or not self._stats)

    def _ask(self, question: str, change: Step, then: Callable[[], object]) -> None:
        self.if_sure(question, "Delete", partial(self._change, change, then))

    def _change(self, change: Step, then: Callable[[], object]) -> None:
        async def carry_out() -> None:
            try:
                await change()
            except ServiceError as error:
                self.tell(f"That did not go through. {error}")
            else:
                if self.is_running:
                    then()

        # The worker belongs to the app, so that leaving this screen does not cancel it.
        self.app.run_worker(carry_out())

    @work(group="forget")
    async def _forget(self, record: Record) -> None:
        self._table.remove_record(record)
        await self._fetch(self._fetch_summary)

    @work(group="load", exclusive=True)
    async def _load(self, *, with_summary: bool = True) -> None:
        self.workers.cancel_group(self, "more")
        self._is_loading, self.failure, self._next_page = True, None, None
        self._cursors.clear()
        if with_summary:
            self._stats = None
        self._table.clear_records()
        self.draw()
        await self.session.send_games(SEND_SECONDS)
        self._absent = await self._history.absent()
        steps = [self._fetch_page, self._fetch_summary] if with_summary else [self._fetch_page]
        await self._fetch(*steps)

    @work(group="more", exclusive=True)
    async def _load_more(self) -> None:
        await self._fetch(self._fetch_page)

    async def _fetch(self, *steps: Step) -> None:
        try:
            for step in steps:
                await step()
                self.draw()
        except ServiceError as error:
            self.failure, self._is_loading = str(error), False
            self.draw()

    async def _fetch_page(self) -> None:
        page = await self._history.page(self._filters, self._next_page)
        if page.next in self._cursors:
            raise ServiceError("The service gave a wrong answer: its list of games has no end.")
        self._cursors.update([page.next] if page.next else [])
        self._next_page, self._is_loading = page.next, False
        self._levels.update(record.level for record in page.games if record.level)
        self._boards.update((record.shape, record.rules) for record in page.games)
        self._table.add_records(page.games)

    async def _fetch_summary(self) -> None:
        """For the board in the filter, else the one in play, else that of the latest game."""
        board = self._filters.board or self._in_play
        recent = await self._history.page(Filters(board=board))
        if not (recent.games or self._filters.board) and (latest := self._table.current):
            board = latest.shape, latest.rules
            recent = await self._history.page(Filters(board=board))
        stats = await self._history.stats(*board)
        self._stats = (board_code(*board), stats, [record.result for record in recent.games])
