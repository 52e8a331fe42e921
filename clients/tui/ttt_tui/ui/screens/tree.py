"""Watching the computer think on 3×3: the alpha-beta search, as a tree to open and step through."""

from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static, Tree
from textual.widgets.tree import TreeNode as Branch

from ttt_shared import Position, Shape
from ttt_shared.game import Game
from ttt_shared.wire.learning import TreeNode
from ttt_shared.wire.play import Nodes
from ttt_tui.phrases import tree as phrases
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.screens.base import BaseScreen
from ttt_tui.ui.screens.board_screen import BACK
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.board import BoardView, Picture
from ttt_tui.ui.widgets.square import Label

_SKIPPED = Label("skipped", "-", "loss")


class _Place(NamedTuple):
    position: Position
    node: TreeNode


class TreeScreen(BaseScreen):
    CSS_PATH = "tree.tcss"
    HELP_SECTIONS = ("The search tree",)
    AUTO_FOCUS = "Tree"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("full_stop", "step(1)", "Next", tooltip="Next position that it visited"),
        Binding("comma", "step(-1)", "Previous", tooltip="Previous position that it visited"),
        Binding("c", "next_cutoff", "Next cut-off", tooltip="Next cut-off"),
        Binding("right,l", "open(True)", "Open", key_display="→"),
        Binding("left,h", "open(False)", "Close", key_display="←"),
    ]

    def __init__(self, session: Session, game: Game) -> None:
        super().__init__(session)
        self._start = game.position
        self._totals: Nodes | None = None
        self._top, self._words = Bar("top"), Static("Searching...", id="lesson", markup=False)
        self._board = BoardView(self._start, takes_moves=False)
        self._tree: Tree[_Place] = Tree("")
        self._tree.guide_depth = 2

    @property
    def help_shape(self) -> Shape:
        return self._start.shape

    def compose_page(self) -> ComposeResult:
        yield self._top
        with Horizontal(id="middle"):
            yield self._tree
            yield self._board
        yield self._words
        yield self._failure

    def on_mount(self) -> None:
        self._search()

    def try_again(self) -> None:
        self._search()

    def draw(self) -> None:
        title = Item("Watch it think", is_strong=True)
        counts = phrases.totals(self._totals) if self._totals else [""]
        self._top.show([title, Item(counts[0])], *([Item(each)] for each in counts))
        if (branch := self._tree.cursor_node) and branch.data:
            position, node = branch.data
            skipped = dict.fromkeys(node.skipped, _SKIPPED)
            self._board.show(Picture(position, node.index, labels=skipped))
            self._words.update(phrases.explanation(position, node))

    def on_tree_node_highlighted(self) -> None:
        self.draw()

    def on_tree_node_expanded(self, expanded: Tree.NodeExpanded[_Place]) -> None:
        _grow(expanded.node)

    def action_open(self, is_open: bool) -> None:
        if (branch := self._tree.cursor_node) and is_open:
            branch.expand()
        elif branch:
            closing = branch if branch.is_expanded and branch.children else branch.parent or branch
            self._go_to(closing.collapse())

    def action_step(self, direction: int) -> None:
        if branch := self._tree.cursor_node:
            self._go_to(_after(branch) if direction > 0 else _before(branch))

    def action_next_cutoff(self) -> None:
        branch = self._tree.cursor_node
        while branch and (branch := _after(branch)):
            if branch.data and branch.data.node.skipped:
                break
        self._go_to(branch)

    def _go_to(self, branch: Branch[_Place] | None) -> None:
        above = branch
        while above and (above := above.parent):
            above.expand()
        if branch:
            self._tree.get_node_at_line(0)  # makes Textual number the newly opened lines
            self._tree.move_cursor(branch)

    @work(exclusive=True)
    async def _search(self) -> None:
        self.failure = None
        try:
            found = await (await self.session.connection.client()).tree(self._start)
            self._totals = (await self.session.analyse(self._start)).nodes or None
        except ServiceError as error:
            self.failure = f"The search is unavailable. {error}"
            return
        self._tree.reset(
            Text(phrases.label(self._start, found.root)), _Place(self._start, found.root)
        )
        _grow(self._tree.root.expand())
        self._tree.cursor_line = 0
        self.draw()


def _grow(branch: Branch[_Place]) -> list[Branch[_Place]]:
    """A branch's children. They are made when first wanted: there are thousands in all."""
    if branch.data and not branch.children:
        position, node = branch.data
        for child in node.children:
            assert child.index is not None
            after = position.play(child.index)
            label = Text(phrases.label(after, child))
            branch.add(label, _Place(after, child), allow_expand=bool(child.children))
    return list(branch.children)


def _after(branch: Branch[_Place]) -> Branch[_Place] | None:
    """The position that the search visited next."""
    if children := _grow(branch):
        return children[0]
    while branch.parent and not branch.next_sibling:
        branch = branch.parent
    return branch.next_sibling


def _before(branch: Branch[_Place]) -> Branch[_Place] | None:
    if (last := branch.previous_sibling) is None:
        return branch.parent
    while children := _grow(last):
        last = children[-1]
    return last
