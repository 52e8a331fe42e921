"""A game that is being played, in which the player may look back at earlier moves."""

from textual.content import Content

from ttt_tui.ui.screens.board_screen import BoardScreen, Scene
from ttt_tui.ui.widgets.board import Picture


class LiveGameScreen(BoardScreen):
    """While an earlier position is on the board, a click or Esc only returns to the game."""

    def live_scene(self) -> Scene:
        raise NotImplementedError

    def play(self, square: int) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        super().action_back()

    @property
    def is_looking_back(self) -> bool:
        return self.step < len(self.game.moves)

    def scene(self) -> Scene:
        live = self.live_scene()
        if not self.is_looking_back:
            return live
        return Scene(
            Picture(self.position, self.shown.last_move),
            live.top,
            Content.styled(f"Looking back at move {self.step}", "bold"),
            legend=None if live.legend is None else Content(),
            note="Step with , and . or press Esc to return.",
            facts=live.facts,
        )

    def choose(self, square: int) -> None:
        if self.is_looking_back:
            self.action_go_to_end()
        else:
            self.play(square)

    def action_back(self) -> None:
        if self.is_looking_back:
            self.action_go_to_end()
        else:
            self.leave()
