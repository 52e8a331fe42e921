"""One line of clickable words: the settings, the steps of a game, or the keys."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget


class Item(NamedTuple):
    """`action` is run on the screen. Without one, the item is only words."""

    label: str
    action: str = ""
    key: str = ""
    is_selected: bool = False
    is_strong: bool = False
    is_urgent: bool = False
    gap: int = 0

    @property
    def parts(self) -> tuple[str, str]:
        return f" {self.key}" if self.key else "", f" {self.label} " if self.label else ""

    @property
    def kind(self) -> str:
        if self.is_urgent:
            return "urgent"
        if self.is_selected:
            return "selected"
        return "strong" if self.is_strong else "label" if self.action else "words"

    @property
    def width(self) -> int:
        return self.gap + sum(map(cell_len, self.parts))


class Bar(Widget):
    """Shows the first of its wordings that fits, so that nothing is ever cut off."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"bar--{part}"
        for part in ("key", "label", "words", "strong", "selected", "urgent", "hover")
    }

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._wordings: Sequence[Sequence[Item]] = [[]]
        self._asides: Sequence[str] = ()
        self._hovered: Item | None = None

    def show(self, *wordings: Sequence[Item], asides: Sequence[str] = ()) -> None:
        """The items are centred. The first of `asides` that fits goes at the right."""
        if (wordings, asides) != (self._wordings, self._asides):
            self._wordings, self._asides = wordings, asides
            self.refresh()

    def render_line(self, y: int) -> Strip:
        ground = self.rich_style
        items, indent = self._arrange()
        segments = [Segment(" " * indent, ground)]
        for item in items:
            key, label = item.parts
            style = self.get_component_rich_style(f"bar--{item.kind}")
            if item.action and item == self._hovered and not item.is_selected:
                style += self.get_component_rich_style("bar--hover")
            segments += [
                Segment(" " * item.gap, ground),
                Segment(key, self.get_component_rich_style("bar--key")),
                Segment(label, style),
            ]
        return Strip(segments).adjust_cell_length(self.size.width, ground)

    def on_click(self, event: events.Click) -> None:
        if (item := self._item_at(event.x)) and item.action:
            # Queued on the screen, so that clicks and keys are handled in their order.
            self.screen.call_later(self._run, self.screen, item.action)

    @staticmethod
    async def _run(screen: Screen[object], action: str) -> None:
        if screen.is_active:  # an earlier click may have opened another
            await screen.run_action(action)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._item_at(event.x))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, item: Item | None) -> None:
        if item != self._hovered:
            self._hovered = item
            self.refresh()

    def _arrange(self) -> tuple[Sequence[Item], int]:
        for items in self._wordings:
            spare = self.size.width - sum(item.width for item in items)
            if spare >= 0:
                break
        indent = max(spare, 0) // 2
        for aside in map(Item, self._asides):
            if aside.width <= spare:
                indent = min(indent, spare - aside.width)
                return [*items, aside._replace(gap=spare - indent - aside.width)], indent
        return items, indent

    def _item_at(self, x: int) -> Item | None:
        items, start = self._arrange()
        for item in items:
            if start + item.gap <= x < start + item.width:
                return item
            start += item.width
        return None
