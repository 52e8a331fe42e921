"""A whole game: a replay, which becomes a review when the coach is asked."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Mark
from ttt_shared.game import Game, place_name
from ttt_shared.terms import Grade
from ttt_shared.wire.play import ReviewReply
from ttt_tui.phrases import review
from ttt_tui.phrases.play import neutral_status
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import REVIEW_MS, Session
from ttt_tui.text import printable
from ttt_tui.ui.labels import LONGEST_LINE, in_colour, line_labels, side_of
from ttt_tui.ui.screens.board_screen import BACK, BoardScreen, Scene
from ttt_tui.ui.screens.explore import ExploreScreen
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.moves import ChanceGraph

_PROGRESS_WIDTH = 16


class ReviewScreen(BoardScreen):
    CSS_PATH = "review.tcss"
    AUTO_FOCUS = ""
    TAKES_MOVES = False
    FACTS_TITLE = "How each side played"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("r", "review", "Review", tooltip="Review this game"),
        Binding("p", "practise", "Retry from here", tooltip="Retry from here, against Hard"),
        Binding("left_square_bracket", "mistake(-1)", "Previous", tooltip="Previous mistake"),
        Binding("right_square_bracket", "mistake(1)", "Next mistake", tooltip="Next mistake"),
        Binding("e", "explore", "Explore", tooltip="Explore from here"),
    ]

    def __init__(
        self,
        session: Session,
        game: Game,
        *,
        is_replay: bool = False,
        in_room: bool = False,
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__(session, game)
        self._is_replay = is_replay
        self._in_room = in_room
        self._notes = notes
        self._review: ReviewReply | None = None
        self._asked_at = time.monotonic()
        self._graph = ChanceGraph()
        self._graph.display = False

    def compose_panel(self) -> ComposeResult:
        yield self._graph

    def on_mount(self) -> None:
        for note in self._notes:
            self.tell(note)
        if not self._is_replay:
            self._ask_the_coach()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {
            "review": self._is_replay,
            "mistake": not self._is_replay,
            "practise": not self._in_room,  # it would leave the room
        }
        return offered.get(action, super().check_action(action, parameters))

    def scene(self) -> Scene:
        position, step, judged = self.position, self.step, self._review
        scene = Scene(
            Picture(position, self.shown.last_move),
            self.step_wordings("Replay" if self._is_replay else "Review"),
            in_colour(neutral_status(position), side_of(position)),
            note=review.narration(self.game, step) if step else "The start.",
        )
        if judged is None:
            return scene if self._is_replay else replace(scene, note="", words=self._progress())
        summaries = [Content(review.summary(judged, side)) for side in Mark]
        scene = replace(scene, facts=Content("\n").join(summaries), signs=review.signs(judged))
        return self._with_the_move(scene, judged) if step else scene

    def draw(self) -> None:
        super().draw()
        if judged := self._review:
            self._graph.show(review.chances_of_x(judged), review.signs(judged), self.step)

    def try_again(self) -> None:
        self._ask_the_coach()

    def action_review(self) -> None:
        self._is_replay = False
        self.refresh_bindings()
        self._ask_the_coach()

    def action_mistake(self, direction: int) -> None:
        numbers = review.mistakes(self._review) if self._review else []
        if beyond := [each for each in numbers if (each - self.step) * direction > 0]:
            self.action_go_to(beyond[0 if direction > 0 else -1])
        else:
            self.aside = f"There is no {'later' if direction > 0 else 'earlier'} mistake."

    def action_practise(self) -> None:
        """From just before the move on the board."""
        self.session.practise(self.game.until(max(self.step - 1, 0)))
        while len(self.app.screen_stack) > 1:
            self.app.pop_screen()

    def action_explore(self) -> None:
        self.app.push_screen(ExploreScreen(self.session, self.game, self.step))

    def _with_the_move(self, scene: Scene, judged: ReviewReply) -> Scene:
        move, keys = judged.moves[self.step - 1], []
        picture = replace(scene.picture, starred=move.better)
        show = "show" if len(move.line) <= LONGEST_LINE else "show the start of"
        if move.better:
            keys.append(f"Better: {', '.join(place_name(self.shape, at) for at in move.better)}.")
        if move.grade == Grade.MISSED_WIN:  # its line starts from the position before
            before = self.game.positions[self.step - 1]
            picture = Picture(before, labels=line_labels(before, move.line), starred=move.better)
            keys.append(f"The numbers {show} the win that was there.")
        elif move.line and move.grade in (*review.SIGNS, Grade.LOST):
            picture = replace(picture, labels=line_labels(self.position, move.line))
            keys.append(f"The numbers {show} what follows.")
        heading = in_colour(review.heading(self.game, judged, self.step), move.player)
        return replace(
            scene,
            picture=picture,
            status=scene.status + Content(". ") + heading if self.position.is_over else heading,
            note="",
            words=printable(move.comment or ""),
            small_print=" ".join(keys),
        )

    def _progress(self) -> str:
        share = min((time.monotonic() - self._asked_at) / (REVIEW_MS / 1000), 1)
        return f"Reviewing... {'━' * round(share * _PROGRESS_WIDTH):┄<{_PROGRESS_WIDTH}}"

    @work(exclusive=True)
    async def _ask_the_coach(self) -> None:
        self.failure, self._asked_at, step = None, time.monotonic(), self.step
        ticking = self.set_interval(0.2, self.draw)
        self.draw()
        try:
            self._review = judged = review.graded(self.game, await self.session.review(self.game))
        except ServiceError as error:
            self.failure = f"The review is unavailable. {error}"
        else:
            self._graph.display = True
            turn, has_stayed = judged.turning_point, self.step == step
            self.action_go_to(turn + 1 if has_stayed and turn is not None else self.step)
        finally:
            ticking.stop()
