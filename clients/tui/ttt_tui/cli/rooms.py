"""`host` and `join`: the commands that lead to a room."""

from dataclasses import replace

import click

from ttt_shared import Shape
from ttt_shared.wire.rooms import MAX_NAME_LENGTH
from ttt_tui.cli import launch, options
from ttt_tui.session import Session
from ttt_tui.text import printable


def _name(text: str) -> str:
    if len(text) > MAX_NAME_LENGTH or printable(text) != " ".join(text.split()):
        raise ValueError(f"it must be at most {MAX_NAME_LENGTH} characters, all printable")
    return printable(text)


_name_option = click.option("--name", type=_name, metavar="NAME", help="As your friend sees it.")


@click.command("host")
@options.board
@_name_option
@options.url
@click.option("--lan", is_flag=True, help="Let others on this network reach the room.")
def host_room(board: Shape | None, name: str | None, lan: bool, **_: object) -> None:
    """Make a room for a friend to join, or reopen your unfinished one."""
    if lan and launch.option("url"):
        raise click.UsageError("--lan opens a service of its own: leave out --url and TTT_URL")
    launch.require_terminal()
    from ttt_tui.room import Host
    from ttt_tui.ui.screens.room import RoomScreen

    session = launch.new_session()
    entry = Host(_player_name(session, name), board, lan)
    launch.open_screen(session, lambda session: RoomScreen(session, entry))


@click.command("join")
@click.argument("link", metavar="LINK|CODE", nargs=-1, required=True)
@_name_option
@options.url
def join_room(link: tuple[str, ...], name: str | None, **_: object) -> None:
    """Join a friend's room, or take back your seat in it."""
    from ttt_tui.room import Join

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
