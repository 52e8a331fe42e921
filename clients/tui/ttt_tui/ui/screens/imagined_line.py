"""A board on which the coach can play out a line that never happened, a stone at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttt_shared import Mark, Position
from ttt_shared.game import Game, replay
from ttt_shared.wire.play import Move
from ttt_tui.text import printable
from ttt_tui.ui.labels import in_colour, legend
from ttt_tui.ui.screens.board_screen import BoardScreen, Scene
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture


@dataclass(frozen=True)
class Line:
    """Imagined play from `start`."""

    title: str
    start: Position
    steps: Sequence[Move]
    played: int | None = None  # the move that it punishes


class ImaginedLineScreen(BoardScreen):
    """While a line is on the board, the keys that step through the game step through the line."""

    _stones = 0  # how many of the line's are on the board

    @property
    def line(self) -> Line | None:
        """The one that goes with what is on the board."""
        raise NotImplementedError

    @property
    def is_in_line(self) -> bool:
        return self._stones > 0

    def with_line(self, scene: Scene, side: Mark) -> Scene:
        """`scene`, unless a line is being shown in its place. `side` is the learner's."""
        if not (self.is_in_line and (line := self.line)):
            return scene
        count, step = self._stones, line.steps[self._stones - 1]
        moves = [each.index for each in line.steps[:count]]
        *_, before, after = replay(line.start, moves)
        picture = Picture(after, lit=step.theme_cells, played=line.played, imagined=moves)
        onward = Item("Next stone" if count < len(line.steps) else "Done", "show_line", "s")
        return scene._replace(
            picture=picture,
            status=in_colour(f"{line.title}: {count} of {len(line.steps)}", before.to_move),
            legend=legend(picture, side),
            words=printable(step.comment or ""),
            small_print="",
            result=None,
            next_steps=[
                onward,
                Item("Previous", "step(-1)", ",", gap=1),
                Item("Back", "back", "esc", gap=1),
            ],
        )

    def put(self, game: Game, step: int | None = None) -> None:
        self._stones = 0
        super().put(game, step)

    def action_show_line(self) -> None:
        """Its next stone. After the last, the real board returns."""
        if (line := self.line) and line.steps:
            self._show_stones((self._stones + 1) % (len(line.steps) + 1))
        else:
            self.aside = "There is no line to show here."

    def action_step(self, change: int) -> None:
        if self.is_in_line and (line := self.line):
            self._show_stones(min(self._stones + change, len(line.steps)))
        else:
            super().action_step(change)

    def action_back(self) -> None:
        if self.is_in_line:
            self._show_stones(0)
        else:
            super().action_back()

    def _show_stones(self, count: int) -> None:
        self._stones = count
        self.set_reactive(BoardScreen.aside, "")
        self.draw()
