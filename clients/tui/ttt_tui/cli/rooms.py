"""`host` and `join`: the commands that lead to a room."""

import unicodedata
from dataclasses import replace

import click

from ttt_shared.wire.rooms import MAX_NAME_LENGTH, Clock
from ttt_tui.cli import launch, options
from ttt_tui.session import Session
from ttt_tui.text import printable


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH or "Cc" in map(unicodedata.category, " ".join(text.split())):
        raise ValueError(f"it must be at most {MAX_NAME_LENGTH} characters, all printable")
    return printable(text)


def _clock(text: str) -> Clock:
    from ttt_tui.service.entries import read_clock

    return read_clock(text)


_name_option = click.option("--name", type=_name, metavar="NAME", help="As your friend sees it.")


@click.command("host")
@options.board
@options.rules
@click.option(
    "--clock", type=_clock, metavar="M+S", help="Minutes each, and seconds added by a move."
)
@_name_option
@options.url
@click.option("--lan", is_flag=True, help="Let others on this network reach the room.")
def host_room(clock: Clock | None, name: str | None, lan: bool, **_: object) -> None:
    """Make a room for a friend to join, or reopen your unfinished one."""
    if lan and launch.option("url"):
        raise click.UsageError("--lan opens a service of its own: leave out --url and TTT_URL")
    session = launch.new_session()
    flags = launch.board_flags()
    setup = launch.asked_setup(session, flags)
    launch.require_terminal()
    from ttt_tui.service.entries import Host
    from ttt_tui.ui.screens.room import RoomScreen

    has_terms = flags.shape or flags.rules or clock
    name = _player_name(session, name)
    entry = Host(name, setup.shape if has_terms else None, lan, setup.rules, clock)
    launch.open_screen(session, lambda session: RoomScreen(session, entry))


@click.command("join")
@click.argument("link", metavar="LINK|CODE", nargs=-1, required=True)
@_name_option
@options.url
def join_room(link: tuple[str, ...], name: str | None, **_: object) -> None:
    """Join a friend's room, or take back your seat in it."""
    from ttt_tui.service.entries import Join

    try:
        entry = Join.parse(" ".join(link))
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="LINK|CODE") from None
    launch.require_terminal()
    from ttt_tui.ui.screens.room import RoomScreen

    session = launch.new_session()
    entry = replace(entry, name=_player_name(session, name))
    launch.open_screen(session, lambda session: RoomScreen(session, entry))


def _player_name(session: Session, name: str | None) -> str | None:
    return name or session.store.preferences.get("name") or None
