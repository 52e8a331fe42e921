"""From a command's flags to a session, on the full screen or in lines."""

import gc
import io
import os
import sys
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import click

from ttt_shared import Rules
from ttt_shared.data_folder import data_folder
from ttt_shared.game import RowOne
from ttt_shared.wire.records import KEY, KEY_RULE
from ttt_tui.choices import Choices
from ttt_tui.local.store import Store
from ttt_tui.match import OpeningRule, Setup
from ttt_tui.service.connection import Connection
from ttt_tui.session import Session

if TYPE_CHECKING:
    from ttt_tui.ui.app import FirstScreen


def option(name: str) -> Any:
    """As given after the command's name, or else before it."""
    context = click.get_current_context()
    return context.params.get(name) or context.find_root().params[name]


def board_flags() -> Choices:
    return Choices(shape=option("board"), rules=option("rules"))


def open_store() -> Store:
    key = os.environ.get("TTT_PLAYER_KEY", "").strip()
    if key and not KEY.fullmatch(key):
        raise click.ClickException(f"TTT_PLAYER_KEY must be {KEY_RULE}")
    return Store(data_folder(), key or None)


def new_session() -> Session:
    store = open_store()
    saved = store.preferences.get("row_1") if has_full_screen() else None
    return Session(
        store,
        Connection(option("url"), store.folder, store.keys),
        pause=option("pause"),
        seed=option("seed"),
        row_1=option("row_1") or (RowOne.BOTTOM if saved == RowOne.BOTTOM else RowOne.TOP),
    )


def asked_setup(session: Session, flags: Choices) -> Setup:
    """The flags over the saved preferences. A flag that the board cannot obey is refused."""
    saved = session.store.preferences.choices() if has_full_screen() else Choices()
    setup = flags.over(saved.over(Setup()))
    if flags.rules is Rules.RENJU and setup.rules is not Rules.RENJU:
        raise click.UsageError(f"renju is five in a row, not {setup.shape}: give --board 15x15:5")
    if flags.opening is OpeningRule.SWAP2 and setup.opening is not OpeningRule.SWAP2:
        raise click.UsageError(
            "swap2 opens five in a row, and not renju: give --board 15x15:5 --rules exact"
        )
    return setup


def has_full_screen() -> bool:
    streams = (sys.stdin, sys.stdout, sys.stderr)  # Textual draws on standard error
    is_terminal = all(stream and stream.isatty() for stream in streams)
    return is_terminal and os.getenv("TERM") != "dumb" and not option("plain")


def require_terminal() -> None:
    if not has_full_screen():
        command = click.get_current_context().command_path
        raise click.ClickException(f"{command} needs a terminal, and line mode cannot serve it")


def open_screen(
    session: Session, first_screen: "FirstScreen | None" = None, flags: Choices | None = None
) -> NoReturn:
    """Without `flags`, the play screen takes those that were given before the command's name."""
    gc.disable()  # until the first frame: nearly all that is made before it is kept for good
    from ttt_tui.ui.app import play_full_screen

    context = click.get_current_context()
    root = context.find_root().params
    flags = flags or Choices(shape=root["board"], rules=root["rules"])
    context.exit(play_full_screen(session, flags, first_screen))


def replace_unencodable(*streams: TextIO) -> None:
    """A character that the locale lacks becomes a stand-in, and not an error."""
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
