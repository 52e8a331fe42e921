"""Watching the computer think on 3×3: its search, as a tree to open and step through."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static, Tree
from textual.widgets.tree import TreeNode as Branch

from ttt_shared import CLASSIC, Position
from ttt_shared.game import Game
from ttt_shared.wire.learning import MIN_MARKS_UNPRUNED, TreeNode
from ttt_shared.wire.play import Nodes
from ttt_tui.phrases import tree as phrases
from ttt_tui.service.errors import ServiceError
from ttt_tui.session import Session
from ttt_tui.ui.screens.base import BACK, BaseScreen
from ttt_tui.ui.widgets.bar import Bar, Item
from ttt_tui.ui.widgets.board import BoardView, Picture
from ttt_tui.ui.widgets.square import Label

_SKIPPED = Label("skipped", "-", "loss")


class _Place(NamedTuple):
    position: Position
    node: TreeNode
    pruned: TreeNode | None  # the same visit in alpha-beta's search, if it makes it
    path: tuple[int, ...] = ()  # from the root: which child, at each step down


class _Moment(NamedTuple):
    """The search is at `branch`, and so many of its children have returned."""

    branch: Branch[_Place]
    returned: int

    @property
    def is_cutoff(self) -> bool:
        node = _place(self.branch).node
        return bool(node.skipped) and self.returned == len(node.children)

    def returned_at(self, place: _Place) -> int | None:
        """How many of another node's children have returned. None if it is still to come."""
        now = (*_place(self.branch).path, self.returned)
        if now[: len(place.path)] == place.path and len(place.path) < len(now):
            return now[len(place.path)]
        return len(place.node.children) if place.path < now else None

    def next(self) -> "_Moment | None":
        if self.returned < len(children := _grow(self.branch)):
            return _Moment(children[self.returned], 0)
        parent = self.branch.parent
        return _Moment(parent, _place(self.branch).path[-1] + 1) if parent else None

    def previous(self) -> "_Moment | None":
        if self.returned:
            return _end_of(_grow(self.branch)[self.returned - 1])
        parent = self.branch.parent
        return _Moment(parent, _place(self.branch).path[-1]) if parent else None


class TreeScreen(BaseScreen):
    CSS_PATH = "tree.tcss"
    HELP_SECTIONS = ("The search tree",)
    AUTO_FOCUS = "Tree"
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("full_stop", "step(1)", "Next", tooltip="Next step of the search"),
        Binding("comma", "step(-1)", "Previous", tooltip="Previous step of the search"),
        Binding("c", "next_cutoff", "Cut-off", tooltip="Next cut-off"),
        Binding("p", "switch_pruning", "Pruning", tooltip="Turn pruning off or on"),
        Binding("right,l", "open(True)", "Open", key_display="→"),
        Binding("left,h", "open(False)", "Close", key_display="←"),
    ]

    def __init__(self, session: Session, game: Game) -> None:
        super().__init__(session)
        self._start = game.position
        self._totals: Nodes | None = None
        self._prunes = True
        self._pruned: TreeNode | None = None
        self._now: _Moment | None = None
        self._top, self._words = Bar("top"), Static("Searching...", id="lesson", markup=False)
        self._board = BoardView(self._start, takes_moves=False)
        self._tree: Tree[_Place] = Tree("")
        self._tree.guide_depth = 2

    def compose_page(self) -> ComposeResult:
        yield self._top
        with Horizontal(id="middle"):
            yield self._tree
            yield self._board
        yield self._words
        yield self._failure

    def on_mount(self) -> None:
        self.try_again()

    def try_again(self) -> None:
        self._search(prune=self._now is None or not self._prunes)

    def draw(self) -> None:
        title = Item("Watch it think", is_strong=True)
        counts = phrases.totals(self._totals, prune=self._prunes) if self._totals else [""]
        self._top.show([title, Item(counts[0])], *([Item(each)] for each in counts))
        if not (now := self._now):
            return
        for branch in _in_view(self._tree.root):
            place = _place(branch)
            returned = now.returned_at(place)
            words = phrases.label(place.position, place.node, returned, is_saved=not place.pruned)
            words = words if branch.allow_expand else f"· {words}"  # in place of the arrow
            if str(branch.label) != words:
                branch.set_label(Text(words, "dim" if returned is None else ""))
        position, node, pruned, _ = _place(now.branch)
        skipped = dict.fromkeys(node.skipped if now.is_cutoff else (), _SKIPPED)
        self._board.show(Picture(position, node.index, labels=skipped))
        words = phrases.explanation(position, node, now.returned, prune=self._prunes)
        self._words.update(words if pruned else f"{words} {phrases.SAVED}")

    def on_tree_node_highlighted(self) -> None:
        """Moving to a row steps over its search."""
        if (branch := self._tree.cursor_node) and self._now and branch is not self._now.branch:
            self._now = _end_of(branch)
            self.draw()

    def on_tree_node_expanded(self, expanded: Tree.NodeExpanded[_Place]) -> None:
        _grow(expanded.node)
        self.draw()

    def action_open(self, is_open: bool) -> None:
        if (branch := self._tree.cursor_node) and is_open:
            branch.expand()
        elif branch:
            closing = branch if branch.is_expanded and branch.children else branch.parent or branch
            self._go_to(_end_of(closing))
            closing.collapse()

    def action_step(self, direction: int) -> None:
        if self._now:
            self._go_to(self._now.next() if direction > 0 else self._now.previous())

    def action_next_cutoff(self) -> None:
        moment, passed = self._now, set()
        while self._prunes and moment and (moment := moment.next()):
            passed.add(moment.branch)
            if moment.is_cutoff:
                for branch in passed:
                    branch.expand()
                self._go_to(moment)
                return
        self.tell("No cut-off is left." if self._prunes else "Pruning is off: press p.")

    def action_switch_pruning(self) -> None:
        if CLASSIC.size - len(self._start.legal_moves) < MIN_MARKS_UNPRUNED:
            self.tell(phrases.TOO_LARGE)
        elif self._now:
            self._search(prune=not self._prunes)

    def _go_to(self, moment: _Moment | None) -> None:
        if moment is None:
            return
        self._now = moment
        _grow(moment.branch)
        above: Branch[_Place] | None = moment.branch
        while above:
            if not above.is_expanded:
                above.expand()
            above = above.parent
        self._tree.get_node_at_line(0)  # makes Textual number the newly opened lines
        self._tree.move_cursor(moment.branch)
        self.draw()

    @work(exclusive=True)
    async def _search(self, *, prune: bool) -> None:
        self.failure = None
        try:
            found = await (await self.session.connection.client()).tree(self._start, prune=prune)
            self._totals = self._totals or (await self.session.analyse(self._start)).nodes or None
        except ServiceError as error:
            self.failure = f"The search is unavailable. {error}"
            return
        self._prunes, self._pruned = prune, found.root if prune else self._pruned
        path = (*_place(self._now.branch).path, self._now.returned) if self._now else (0,)
        self._tree.reset("", _Place(self._start, found.root, self._pruned))
        self._go_to(_nearest(self._tree.root, path))


def _place(branch: Branch[_Place]) -> _Place:
    assert branch.data
    return branch.data


def _end_of(branch: Branch[_Place]) -> _Moment:
    return _Moment(branch, len(_place(branch).node.children))


def _nearest(branch: Branch[_Place], path: tuple[int, ...]) -> _Moment:
    """The same moment in the other search, or the cut-off that keeps it from coming."""
    step, *rest = path
    if step >= len(children := _grow(branch)):
        return _end_of(branch)
    return _nearest(children[step], tuple(rest)) if rest else _Moment(branch, step)


def _in_view(branch: Branch[_Place]) -> Iterator[Branch[_Place]]:
    yield branch
    for child in branch.children if branch.is_expanded else ():
        yield from _in_view(child)


def _grow(branch: Branch[_Place]) -> list[Branch[_Place]]:
    """A branch's children. They are made when first wanted: there are thousands in all."""
    if branch.data and not branch.children:
        position, node, pruned, path = branch.data
        tried = {child.index: child for child in pruned.children} if pruned else {}
        for number, child in enumerate(node.children):
            assert child.index is not None
            place = _Place(
                position.play(child.index), child, tried.get(child.index), (*path, number)
            )
            branch.add("", place, allow_expand=bool(child.children))
    return list(branch.children)
