"""Find a better move: the position before an error, in which the user tries squares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared.game import Game, place_name, square_in_words
from ttt_shared.terms import Grade, Result
from ttt_shared.wire.play import JudgedMove, Move
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.text import printable
from ttt_tui.ui.labels import in_colour, legend
from ttt_tui.ui.screens.base import BACK
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.imagined_line import ImaginedLineScreen, Line
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture

_ANSWER = Item("Answer", "answer", "i", gap=1)


@dataclass(frozen=True)
class _Judgement:
    is_correct: bool
    words: str
    theme_cells: Sequence[int] = ()
    steps: Sequence[Move] = ()


class BetterMoveScreen(ImaginedLineScreen):
    """It lies exactly over the review, which has the answer."""

    HELP_SECTIONS = ("Find a better move", "Signs on the board", "The coach's words")
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("u,f", "take_back", show=False, key_display="u", tooltip="Try again"),
        Binding("s", "show_line", show=False, tooltip="Show what punishes the try"),
        Binding("i", "answer", "Answer", tooltip="Show the answer"),
        Binding("n", "go_on", "Next moment", tooltip="Next key moment"),
    ]

    def __init__(
        self, session: Session, before: Game, played: JudgedMove, go_on: Callable[[], None]
    ) -> None:
        super().__init__(session, before)
        self._before, self._played, self._go_on = before, played, go_on
        self._judgement: _Judgement | None = None

    @property
    def line(self) -> Line | None:
        steps = self._judgement.steps if self._judgement else ()
        return Line("What follows", self.position, steps, played=self._tried)

    @property
    def _tried(self) -> int | None:
        return None if self.game == self._before else self.game.last_move

    def on_mount(self) -> None:
        self.board.point_at(self._played.index)

    def scene(self) -> Scene:
        side, title = self._played.player, Item("Find a better move", is_strong=True)
        played = square_in_words(self.shape, self._played.index)
        scene = Scene(
            Picture(self.position, self.game.last_move, is_open=True),
            [[title, self.board_title], [title]],
            in_colour(f"Find a better move for {side}", side),
            legend=Content(),
            words=f"The move in the game was {played}. Try another square.",
            next_steps=[_ANSWER._replace(label="Show the answer", gap=0)],
        )
        if (tried := self._tried) is None:
            return scene
        if (judgement := self._judgement) is None:
            return scene._replace(status=Content("Checking..."), words="")
        picture = scene.picture._replace(lit=judgement.theme_cells)
        name, again = place_name(self.shape, tried), Item("Try again", "take_back", "u", gap=1)
        if judgement.is_correct:
            status, result = f"Yes, {name} is better", Result.WON
            steps = [Item("Next moment", "go_on", "n"), Item("Review", "back", "esc", gap=1)]
        else:
            picture = picture._replace(played=tried)
            status, result = f"No, {name} is not the answer", Result.LOST
            steps = [Item("Show why", "show_line", "s")] if judgement.steps else []
            steps += [again, _ANSWER]
        scene = scene._replace(
            picture=picture,
            status=Content.styled(status, "bold"),
            legend=legend(picture, side),
            words=judgement.words,
            result=result,
            next_steps=steps,
        )
        return self.with_line(scene, side)

    def choose(self, square: int) -> None:
        """Another square is another try, with no need to take this one back."""
        if square == self._tried or self.is_in_line:
            self.action_take_back()
        elif self.allows(self._before.position, square):
            self._judge(square)

    def try_again(self) -> None:
        self.failure = None

    def action_go_to(self, step: int) -> None:
        """Stepping through the game is off: this screen is about a single position."""

    def action_take_back(self) -> None:
        self.workers.cancel_node(self)
        self._show(None)

    def action_answer(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_go_on(self) -> None:
        self.action_answer()
        self._go_on()

    def _show(self, square: int | None, judgement: _Judgement | None = None) -> None:
        self._judgement, self.failure = judgement, None
        self.put(self._before if square is None else self._before.play(square))

    @work(exclusive=True)
    async def _judge(self, square: int) -> None:
        if square == self._played.index:
            self._show(square, _as_played(self._played))
            return
        self._show(square)
        try:
            client = await self.session.connection.client()
            reply = await client.review_move(self._before.position, self._played, square)
        except ServiceError as error:
            self._show(None)
            self.failure = f"The move could not be checked, and is taken back. {error}"
        else:
            words, cells = printable(reply.move.comment or ""), reply.move.theme_cells
            self._show(square, _Judgement(reply.correct, words, cells, reply.steps))


def _as_played(move: JudgedMove) -> _Judgement:
    """Its comment would give the answer away, and so would the line of a missed win."""
    words = "That is the move that was played."
    if move.grade == Grade.MISSED_WIN:
        return _Judgement(False, f"{words} It lets a win go.")
    return _Judgement(False, words, move.theme_cells, move.steps)
