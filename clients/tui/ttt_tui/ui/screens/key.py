"""Carrying the player's key to a phone, or taking a phone's."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from ttt_tui.phrases import history as phrases
from ttt_tui.service.address import Address
from ttt_tui.service.errors import ServiceError
from ttt_tui.service.key_link import KeyLink, seen_from_outside
from ttt_tui.session import Session
from ttt_tui.ui.screens.ask import AskDialog
from ttt_tui.ui.screens.base import BACK, BaseScreen
from ttt_tui.ui.widgets.invitation import Invitation

_TAKING = (
    "Paste the link from your other device. Its key replaces this one. Your games are copied to "
    "it, but not the lessons done here."
)


class KeyScreen(BaseScreen):
    HELP_SECTIONS = ("Study",)
    BINDINGS: ClassVar[list[BindingType]] = [
        BACK,
        Binding("c", "copy_link", "Copy link", tooltip="Copy the link"),
        Binding("p", "take_key", "Paste a link", tooltip="Take the key of another device"),
        Binding("o", "next_address", "Other address", tooltip="Link by another address"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._invitation = Invitation()
        self._service: Address | None = None
        self._links: list[KeyLink] | None = None  # the first is shown

    def compose_page(self) -> ComposeResult:
        yield from (self._invitation, self._failure)

    def on_mount(self) -> None:
        self._load()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        offered = {
            "copy_link": bool(self._links),
            "take_key": self._service is not None,
            "next_address": len(self._links or ()) > 1,
        }
        return offered.get(action, super().check_action(action, parameters))

    def draw(self) -> None:
        heading = Content.styled("Your games and Study, on a phone", "bold")
        if self._links:
            is_here = self._service and self._service.is_loopback
            notes = ["Scan the code, or open the link there.", phrases.KEY_WARNING]
            notes += [phrases.ON_THIS_MACHINE] if is_here else []
            self._invitation.show(str(self._links[0]), heading, notes)
        elif self._links is not None:
            why = "No network was found." if self._service else phrases.NEEDS_A_SERVICE
            self._invitation.show("", heading, [why], has_qr=False)

    def try_again(self) -> None:
        self._load()

    def action_copy_link(self) -> None:
        if self._links:
            self.app.copy_to_clipboard(str(self._links[0]))
            self.tell("Copied the link.")

    def action_next_address(self) -> None:
        if self._links:
            self._links.append(self._links.pop(0))
            self.draw()

    def action_take_key(self) -> None:
        def read(text: str) -> KeyLink:
            link = KeyLink.parse(text)
            if not (self._service and link.is_for(self._service)):
                raise ValueError(f"That is for another service. Use --url {link.address.url}")
            return link

        def take(link: KeyLink | None) -> None:
            if link:  # the worker is the app's, so that leaving this screen does not cancel it
                self.app.run_worker(self._take(link))

        self.app.push_screen(AskDialog(_TAKING, "Take its key", read), take)

    async def _take(self, link: KeyLink) -> None:
        try:
            self.tell(phrases.key_taken(await self.session.history.take_key(link.key)))
        except ServiceError as error:
            self.tell(f"Your key is as it was. {error}")
        else:
            self.action_back()

    @work(exclusive=True)
    async def _load(self) -> None:
        self.failure = None
        try:
            self._service = service = await self.session.connection.address()
            key = await self.session.history.key()
        except ServiceError as error:
            self.failure = str(error)
        else:
            self._links = [KeyLink(at, key) for at in seen_from_outside(service)] if service else []
            self.refresh_bindings()
            self.draw()
