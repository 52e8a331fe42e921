"""A whole game: a replay, which becomes a review when the coach is asked."""

import os
import time
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_shared import Mark
from ttt_shared.game import Game, place_name
from ttt_shared.terms import ERRORS, Grade
from ttt_shared.vocabulary import Theme, name_of
from ttt_shared.wire.play import JudgedMove, ReviewReply
from ttt_shared.wire.study import TaskRequest
from ttt_tui.local.files import SaveError, game_file, write_game_file
from ttt_tui.phrases import review
from ttt_tui.phrases.places import has_coordinates
from ttt_tui.phrases.play import neutral_status
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import REVIEW_MS, Session
from ttt_tui.text import printable
from ttt_tui.ui.labels import in_colour, legend, players, side_of
from ttt_tui.ui.screens.ask import AskDialog
from ttt_tui.ui.screens.base import BACK
from ttt_tui.ui.screens.better_move import BetterMoveScreen
from ttt_tui.ui.screens.board_screen import Scene
from ttt_tui.ui.screens.explore import ExploreScreen
from ttt_tui.ui.screens.imagined_line import ImaginedLineScreen, Line
from ttt_tui.ui.widgets.bar import Item
from ttt_tui.ui.widgets.board import Picture
from ttt_tui.ui.widgets.chances import ChanceGraph
from ttt_tui.ui.widgets.square import STAR

_PROGRESS_WIDTH = 16
_LONGEST_HEADING = 80


class ReviewScreen(ImaginedLineScreen):
    HELP_SECTIONS = ("Review", "Signs on the board", "The coach's words")
    CSS_PATH = "review.tcss"
    AUTO_FOCUS = ""
    TAKES_MOVES = False
    FACTS_TITLE = "How each side played"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("up,k", "step(-1)", show=False),
        Binding("down,j", "step(1)", show=False),
        Binding("r", "review", "Review", tooltip="Review this game"),
        Binding("n", "key_moment(1)", "Next moment", tooltip="Next key moment"),
        Binding("b", "key_moment(-1)", show=False, tooltip="Previous key moment"),
        Binding("i", "lesson", "Lesson", tooltip="The lesson on this mistake"),
        Binding("g", "turning_point", "Turning point", tooltip="Go to the turning point"),
        Binding("s", "show_line", show=False, tooltip="Show why, a stone at a time"),
        Binding("f", "find_better", show=False, tooltip="Find a better move"),
        Binding("p", "practise", "Play on", tooltip="Play from before this move, against Hard"),
        Binding("w", "save", "Save", tooltip="Save the game as SGF or PSQ"),
        Binding("left_square_bracket", "mistake(-1)", show=False, tooltip="Previous mistake"),
        Binding("right_square_bracket", "mistake(1)", show=False, tooltip="Next mistake"),
        Binding("e", "explore", "Explore", tooltip="Explore from here"),
    ]

    def __init__(
        self,
        session: Session,
        game: Game,
        you: Mark | None = None,
        *,
        is_replay: bool = False,
        in_room: bool = False,
        names: Mapping[Mark, str] | None = None,
        notes: Sequence[str] = (),
        save_to: Path | None = None,
    ) -> None:
        super().__init__(session, game)
        self._you = you
        self._is_replay = is_replay
        self._in_room = in_room
        self._names = names or {}
        self._notes = notes
        self._save_to = save_to
        self._review: ReviewReply | None = None
        self._asked_at = time.monotonic()
        self._graph = ChanceGraph()
        self._graph.display = False

    @property
    def line(self) -> Line | None:
        if (move := self._move) is None:
            return None
        if move.grade == Grade.MISSED_WIN:
            before = self.game.positions[self.step - 1]
            return Line("The win that was there", before, move.steps)
        return Line("What follows", self.position, move.steps, move.index)

    @property
    def _move(self) -> JudgedMove | None:
        """The one on the board, once it has been judged."""
        return self._review.moves[self.step - 1] if self._review and self.step else None

    @property
    def _theme(self) -> Theme | None:
        """The idea that the move on the board overlooked."""
        move = self._move
        if move and move.theme in set(Theme) and (move.better or move.grade in ERRORS):
            return Theme(str(move.theme))
        return None

    @property
    def _moments(self) -> list[int]:
        """The user's key moments or, if they have none, the other side's."""
        if (judged := self._review) is None:
            return []
        return review.key_moments(judged, self._you) or review.key_moments(judged, None)

    def compose_panel(self) -> ComposeResult:
        yield self._graph

    def on_mount(self) -> None:
        for note in self._notes:
            self.tell(printable(note))
        self._save_as_asked()  # now too, in case the player leaves before the comments come
        if not self._is_replay:
            self._ask_the_coach()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        judged = self._review
        offered = {
            "review": self._is_replay,
            "lesson": self._theme is not None,
            "key_moment": bool(self._moments),
            "turning_point": judged is not None and judged.turning_point is not None,
            "practise": not self._in_room,  # it would leave the room
        } | dict.fromkeys(("mistake", "show_line", "find_better"), judged is not None)
        return offered.get(action, super().check_action(action, parameters))

    def scene(self) -> Scene:
        position, step, judged = self.position, self.step, self._review
        scene = Scene(
            Picture(position, self.shown.last_move),
            self._top_wordings(),
            in_colour(neutral_status(position), side_of(position)),
            legend=Content(),
            note=review.narration(self.game, step) if step else "The start.",
        )
        names = {mark: printable(name) for mark, name in sorted(self._names.items(), reverse=True)}
        facts = [players(self.shape, names)] if names and not self._you else []
        scene = scene._replace(facts=facts[0] if facts else None)
        if judged is None:
            return scene if self._is_replay else scene._replace(note="", words=self._progress())
        facts += [Content(printable(words)) for words in judged.summary.values()]
        scene = scene._replace(facts=Content("\n").join(facts) or None, signs=review.signs(judged))
        if (move := self._move) is None:
            return scene
        return self.with_line(self._with_the_move(scene, move), self._you or move.player)

    def draw(self) -> None:
        super().draw()
        if judged := self._review:
            chances = review.chances_of(judged, self._you or Mark.X)
            self._graph.border_title = review.graph_title(self._you, self._move)
            self._graph.show(chances, review.signs(judged), self.step)

    def put(self, game: Game, step: int | None = None) -> None:
        had_lesson = self._theme is not None
        super().put(game, step)
        if had_lesson != (self._theme is not None):
            self.refresh_bindings()

    def try_again(self) -> None:
        self._ask_the_coach()

    def action_review(self) -> None:
        self._is_replay = False
        self.refresh_bindings()
        self._ask_the_coach()

    def action_key_moment(self, direction: int) -> None:
        """They go round, from the most instructive to the least."""
        moments = self._moments
        if moments == [self.step] and not self.is_in_line:
            self.aside = "This is the only key moment."
        elif self.step in moments:
            self.action_go_to(moments[(moments.index(self.step) + direction) % len(moments)])
        elif moments:
            self.action_go_to(moments[0 if direction > 0 else -1])

    def action_turning_point(self) -> None:
        if self._review and (place := self._review.turning_point) is not None:
            self.action_go_to(place + 1)

    def action_find_better(self) -> None:
        if (move := self._move) and move.better:
            self.action_go_to(self.step)
            before, go_on = self.game.until(self.step - 1), partial(self.action_key_moment, 1)
            self.app.push_screen(BetterMoveScreen(self.session, before, move, go_on))
        else:
            self.aside = "The coach has no better move here."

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

    def action_save(self) -> None:
        warned_of: set[Path] = set()

        def save(name: str) -> None:
            path = game_file(name)
            if os.path.exists(path) and path not in warned_of:  # noqa: PTH110
                warned_of.add(path)
                raise ValueError("That file is there already. Save again to replace it.")
            self._save(path)

        question = "Save the game as .sgf, with the coach's comments, or as .psq:"
        name = f"ttt-{datetime.now().astimezone():%Y%m%d-%H%M%S}.sgf"
        self.app.push_screen(AskDialog(question, "Save", save, name))

    def action_lesson(self) -> None:
        from ttt_tui.ui.screens.task import TaskScreen

        if theme := self._theme:
            asked = TaskRequest(theme=theme, shape=str(self.shape))
            self.app.push_screen(TaskScreen(self.session, asked))

    def _save(self, path: Path) -> None:
        write_game_file(path, self.game, self._names, self._review, self.session.row_1)
        if self._review or path != self._save_to:
            self.tell(printable(f"Saved {path.absolute()}"))

    def _save_as_asked(self) -> None:
        try:
            if self._save_to:
                self._save(self._save_to)
        except SaveError as error:
            self._save_to = None
            self.tell(f"{error} Press w to save it elsewhere.")

    def _top_wordings(self) -> list[list[Item]]:
        plain = self.step_wordings("Replay" if self._is_replay else "Review")
        if not (moments := self._moments):
            return plain
        count = f"{moments.index(self.step) + 1 if self.step in moments else '-'}/{len(moments)}"
        label = Item(f"Key moment {count}", is_strong=self.step in moments)
        tour = [Item("‹", "key_moment(-1)", gap=1), label, Item("›", "key_moment(1)")]
        return [*([*steps, *tour, board] for *steps, board in plain), *plain]

    def _with_the_move(self, scene: Scene, move: JudgedMove) -> Scene:
        picture = scene.picture._replace(starred=move.better, lit=move.theme_cells)
        if move.better or move.grade in ERRORS:
            picture = picture._replace(played=move.index)
        is_too_late = move.grade in (Grade.LOST, Grade.HOPELESS)
        heading = in_colour(printable(move.heading, _LONGEST_HEADING), move.player)
        better = ", ".join(place_name(self.shape, at) for at in move.better)
        steps = []
        if move.steps:
            steps.append(Item("Show why", "show_line", "s"))
        if better:
            steps.append(Item("Find a better move", "find_better", "f", gap=1))
        if len(self._moments) > (self.step in self._moments):
            steps.append(Item("Next" if steps else "Key moment", "key_moment(1)", "n", gap=1))
        hints = [f"{STAR} {better}"] if better and has_coordinates(self.shape) else []
        if theme := self._theme:
            hints.append(f"Lesson (i): {name_of(theme, self.shape.k)}")
        return scene._replace(
            picture=picture,
            status=scene.status + Content(". ") + heading if self.position.is_over else heading,
            legend=legend(picture, self._you or move.player, "block" if is_too_late else "better"),
            note="",
            words=printable(move.comment or ""),
            small_print="\n".join(hints),
            next_steps=steps,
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
            self._review = judged = await self.session.review(self.game, self._you)
        except ServiceError as error:
            self.failure = f"The review is unavailable. {error}"
        else:
            self._graph.display = True
            self._save_as_asked()
            self.refresh_bindings()
            turn = [] if judged.turning_point is None else [judged.turning_point + 1]
            openings = [*review.key_moments(judged, self._you), *turn, self.step]
            self.action_go_to(openings[0] if self.step == step else self.step)
        finally:
            ticking.stop()
